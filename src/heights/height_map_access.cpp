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
    const LoadWatch watch;
    if (!contains(samples(), position) || data_->missing[position])
        return std::nullopt;
    const float height = data_->heights.at(position);
    return watch.check(*data_) ? std::optional(height) : std::nullopt;
}

Result<> HeightMap::read(const Rect& samples, std::span<float> heights) const {
    TALUS_TRY(checkCount(samples, heights.size()));
    const LoadWatch watch;
    constexpr float nothing = std::numeric_limits<float>::quiet_NaN();
    const Rect inside = intersection(samples, {IVec2(0), data_->samples()});
    if (inside != samples)
        std::ranges::fill(heights, nothing);
    // By bands where it can, so that each tile is looked up once.
    const int band = inside.size.x == samples.size.x ? tileCells : 1;
    for (int y = 0; y < inside.size.y && inside.size.x > 0; y += band) {
        const Rect rows{inside.corner + IVec2(0, y),
                        {inside.size.x, std::min(band, inside.size.y - y)}};
        float* next = &heights[offsetOf(rows.corner - samples.corner, samples.size.x)];
        data_->heights.read(0, rows, {next, area(rows.size)});
        if (!data_->missing.anyNear(rows))
            continue;
        const auto missing = std::make_unique<bool[]>(area(rows.size));
        data_->missing.read(0, rows, {missing.get(), area(rows.size)});
        for (std::size_t i = 0; i < area(rows.size); ++i)
            next[i] = missing[i] ? nothing : next[i];
    }
    return watch.check(*data_);
}

Result<HeightStatistics> HeightMap::statistics() const {
    HeightStatistics result;
    Interval extremes;
    std::array<float, tileSamples> room;
    const IVec2 tiles = shiftUp(samples(), tileShift);
    for (IVec2 tile(0); tile.y < tiles.y; ++tile.y)
        for (tile.x = 0; tile.x < tiles.x; ++tile.x) {
            const Rect part =
                intersection({tile * tileCells, IVec2(tileCells)}, {IVec2(0), samples()});
            const std::span<float> heights(room.data(), area(part.size));
            TALUS_TRY(read(part, heights));
            double sum = 0;
            for (const float height : heights) {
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
