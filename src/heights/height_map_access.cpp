// What a height map tells of its samples.

#include "heights/height_map_data.h"

namespace talus {

IVec2 HeightMap::samples() const {
    return data_->samples();
}

DVec2 HeightMap::spacing() const {
    return data_->spacing;
}

HeightRange HeightMap::range() const {
    return data_->range;
}

HeightRange HeightMap::bounds() const {
    const Interval bounds = data_->heights.bounds();
    return {bounds.low, bounds.high};
}

std::optional<float> HeightMap::sample(IVec2 position) const {
    if (!contains(samples(), position) || data_->missing[position])
        return std::nullopt;
    return data_->heights.at(position);
}

Result<> HeightMap::read(const Rect& samples, std::span<float> heights) const {
    TALUS_TRY(checkCount(samples, heights.size()));
    constexpr float nothing = std::numeric_limits<float>::quiet_NaN();
    const Rect inside = intersection(samples, {IVec2(0), data_->samples()});
    if (inside != samples)
        std::ranges::fill(heights, nothing);
    for (int y = 0; y < inside.size.y && inside.size.x > 0; ++y) {
        const Rect row{inside.corner + IVec2(0, y), {inside.size.x, 1}};
        const std::span<float> values =
            heights.subspan(offsetOf(row.corner - samples.corner, samples.size.x), area(row.size));
        data_->heights.read(0, row, values);
        if (data_->missing.anyNear(row))
            for (std::size_t x = 0; x < values.size(); ++x)
                values[x] = data_->missing[row.corner + IVec2(x, 0)] ? nothing : values[x];
    }
    return {};
}

HeightStatistics HeightMap::statistics() const {
    HeightStatistics result;
    Interval extremes;
    std::vector<float> row(static_cast<std::size_t>(samples().x));
    for (int y = 0; y < samples().y; ++y) {
        (void)read({{0, y}, {samples().x, 1}}, row);
        double sum = 0;
        for (const float height : row) {
            if (std::isnan(height)) {
                ++result.missing;
            } else {
                sum += height;
                extremes.include({height, height});
            }
        }
        result.mean += sum;
    }
    result.lowest = extremes.low;
    result.highest = extremes.high;
    result.mean /= static_cast<double>(area(samples()) - result.missing);
    return result;
}

} // namespace talus
