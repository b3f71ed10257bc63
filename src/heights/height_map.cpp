#include "heights/height_map_data.h"
#include "heights/stand_ins.h"
#include "heights/tiling.h"

namespace talus {
namespace {

constexpr double shortestSpacing = 1e-6;

Result<> check(const Image& image, const HeightMapDesc& desc) {
    if (image.size().x < 2 || image.size().y < 2)
        return invalid("a height map needs at least 2x2 samples, but the image is ", image.size());
    for (const double spacing : {desc.spacing.x, desc.spacing.y})
        if (!(spacing >= shortestSpacing && spacing <= longestLength))
            return invalid("the spacing must be above zero and finite (", shortestSpacing, " to ",
                           longestLength, " m), but it is ", spacing);
    if (desc.range && !isFinite(DVec2(desc.range->low, desc.range->high)))
        return invalid("the height range must be finite, but it is ", desc.range->low, " to ",
                       desc.range->high);
    if (!isGrey(image))
        return invalid("heights need a grey image, but this one is in colour");
    return {};
}

template <class Sample>
Encoding encodingFor(const HeightMapDesc& desc, const DVec2& extent) {
    const double defaultTop = std::is_unsigned_v<Sample> ? std::max(extent.x, extent.y) / 8 : 1;
    const HeightRange range = desc.range.value_or(HeightRange{0, defaultTop});
    return {range.low, range.high - range.low};
}

/// Keeps 8 and 16 bits as they are, and turns the rest to metres.
template <class Sample>
Result<HeightTree> tileHeights(const Plane<Sample>& plane, const Encoding& encoding,
                               const Hooks& hooks) {
    if constexpr (std::is_same_v<Sample, std::int16_t>) {
        const Encoding shifted{encoding.low - 32768 * encoding.span, 65535 * encoding.span};
        return buildHeightTree(
            plane, shifted, [](Sample s) { return static_cast<std::uint16_t>(s + 32768); }, hooks);
    } else if constexpr (sizeof(Sample) <= 2) {
        return buildHeightTree(plane, encoding, [](Sample s) { return s; }, hooks);
    } else {
        const auto toMeters = [&](Sample s) {
            return static_cast<float>(encoding.low + encoding.span * (s * unitOf<Sample>));
        };
        return buildHeightTree(plane, {}, toMeters, hooks);
    }
}

template <class Sample>
Result<> fill(HeightMapData& data, Plane<Sample> plane, const HeightMapDesc& desc,
              const Hooks& hooks) {
    const double nodata = desc.nodata.value_or(infinity);
    const auto isMissing = [nodata](Sample sample) {
        if constexpr (std::is_integral_v<Sample>)
            return sample == nodata;
        else // A float's nodata is written down with whatever digits came to hand.
            return !std::isfinite(sample) || sample == static_cast<float>(nodata);
    };

    const Rect all{IVec2(0), plane.size};
    data.missing = BitGrid(plane.size);
    data.voids = BitGrid(plane.size - 1);
    if (desc.nodata || !std::is_integral_v<Sample>)
        data.missing.assign(all, [&](IVec2 sample) { return isMissing(plane[sample]); }, hooks);

    std::vector<Sample> whole;
    if (!data.missing.empty()) {
        const auto touchesMissing = [&](IVec2 cell) {
            return isMissing(plane[cell]) || isMissing(plane[cell + IVec2(1, 0)]) ||
                   isMissing(plane[cell + IVec2(0, 1)]) || isMissing(plane[cell + 1]);
        };
        data.voids.assign(all, touchesMissing, hooks);
        whole = withStandIns(plane, isMissing);
        if (isMissing(whole[0]))
            return invalid("every sample of the height map is missing");
        plane = {whole.data(), plane.size};
    }

    const DVec2 extent = DVec2(plane.size - 1) * desc.spacing;
    Result<HeightTree> heights = tileHeights(plane, encodingFor<Sample>(desc, extent), hooks);
    if (!heights)
        return heights.error();
    const Interval bounds = heights->bounds();
    if (!(bounds.low >= -longestLength && bounds.high <= longestLength))
        return overLimit("the heights run from ", bounds.low, " to ", bounds.high,
                         " m, past the limit of ", longestLength,
                         "; if that value marks missing samples, give it as nodata");
    data.heights = *std::move(heights);
    data.relief = bounds.high - bounds.low;
    return {};
}

} // namespace

Result<HeightMap> HeightMap::create(const Image& image, const HeightMapDesc& desc,
                                    const Hooks& hooks) {
    TALUS_TRY(check(image, desc));
    auto data = std::make_shared<HeightMapData>();
    data->spacing = desc.spacing;
    TALUS_TRY(visitPlane(image, 0, [&](auto plane) { return fill(*data, plane, desc, hooks); }));
    return Internals::wrap<HeightMap>(std::move(data));
}

IVec2 HeightMap::samples() const {
    return data_->samples();
}

DVec2 HeightMap::spacing() const {
    return data_->spacing;
}

std::optional<float> HeightMap::sample(IVec2 position) const {
    if (!contains(samples(), position) || data_->missing[position])
        return std::nullopt;
    return data_->heights.at(position);
}

HeightRange HeightMap::bounds() const {
    const Interval bounds = data_->heights.bounds();
    return {bounds.low, bounds.high};
}

HeightStatistics HeightMap::statistics() const {
    // Stand-ins are copies of real samples, so they leave the bounds as they are.
    const Interval bounds = data_->heights.bounds();
    HeightStatistics result{.lowest = bounds.low, .highest = bounds.high};
    std::vector<float> row(static_cast<std::size_t>(samples().x));
    for (int y = 0; y < samples().y; ++y) {
        data_->heights.read(0, {{0, y}, {samples().x, 1}}, row);
        double sum = 0;
        for (std::size_t x = 0; x < row.size(); ++x) {
            if (data_->missing[{static_cast<int>(x), y}])
                ++result.missing;
            else
                sum += row[x];
        }
        result.mean += sum;
    }
    result.mean /= static_cast<double>(area(samples()) - result.missing);
    return result;
}

} // namespace talus
