#include "heights/height_edit.h"
#include "heights/height_map_data.h"
#include "heights/stand_ins.h"
#include "heights/tiling.h"

namespace talus {
namespace {

constexpr double shortestSpacing = 1e-6;

Result<> check(const HeightMapDesc& desc) {
    for (const double spacing : {desc.spacing.x, desc.spacing.y})
        if (!(spacing >= shortestSpacing && spacing <= longestLength))
            return invalid("the spacing must be above zero and finite (", shortestSpacing, " to ",
                           longestLength, " m), but it is ", spacing);
    if (desc.range && !isFinite(DVec2(desc.range->low, desc.range->high)))
        return invalid("the height range must be finite, but it is ", desc.range->low, " to ",
                       desc.range->high);
    return {};
}

Result<> check(const Image& image) {
    if (image.size().x < 2 || image.size().y < 2)
        return invalid("a height map needs at least 2x2 samples, but the image is ", image.size());
    if (!isGrey(image))
        return invalid("heights need a grey image, but this one is in colour");
    return {};
}

Result<> checkBounds(const HeightTree& heights, std::string_view advice) {
    const Interval bounds = heights.bounds();
    if (!(bounds.low >= -longestLength && bounds.high <= longestLength))
        return overLimit("the heights run from ", bounds.low, " to ", bounds.high,
                         " m, past the limit of ", longestLength, advice);
    return {};
}

template <class Sample>
HeightRange defaultRange(const DVec2& extent) {
    return {0, std::is_unsigned_v<Sample> ? std::max(extent.x, extent.y) / 8 : 1};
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

    data.range = desc.range.value_or(defaultRange<Sample>(DVec2(plane.size - 1) * desc.spacing));
    Result<HeightTree> heights =
        tileHeights(plane, {data.range.low, data.range.high - data.range.low}, hooks);
    if (!heights)
        return heights.error();
    TALUS_TRY(checkBounds(*heights, "; if that value marks missing samples, give it as nodata"));
    data.heights = *std::move(heights);
    data.relief = data.heights.bounds().high - data.heights.bounds().low;
    return {};
}

} // namespace

Result<HeightMap> HeightMap::create(const Image& image, const HeightMapDesc& desc,
                                    const Hooks& hooks) {
    TALUS_TRY(check(image));
    TALUS_TRY(check(desc));
    auto data = std::make_shared<HeightMapData>();
    data->spacing = desc.spacing;
    TALUS_TRY(visitPlane(image, 0, [&](auto plane) { return fill(*data, plane, desc, hooks); }));
    return Internals::wrap<HeightMap>(std::move(data));
}

Result<HeightMap> HeightMap::rescaled(const DVec2& spacing, const HeightRange& range,
                                      const Hooks& hooks) const {
    TALUS_TRY(check({spacing, range}));
    auto data = std::make_shared<HeightMapData>(*data_);
    data->spacing = spacing;
    if (const HeightRange old = std::exchange(data->range, range);
        old.low != range.low || old.high != range.high) {
        if (old.low == old.high)
            return invalid("the height range is ", old.low, " to ", old.high,
                           ", which cannot be stretched");
        data->heights = stretchedHeights(data_->heights, old, range, hooks);
        data->relief *= std::abs((range.high - range.low) / (old.high - old.low));
        TALUS_TRY(checkBounds(data->heights, ""));
    }
    return Internals::wrap<HeightMap>(std::move(data));
}

} // namespace talus
