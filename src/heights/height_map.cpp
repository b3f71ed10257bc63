#include "heights/bands.h"
#include "heights/height_edit.h"
#include "heights/height_map_data.h"
#include "heights/tiling.h"

namespace talus {
namespace {

constexpr double shortestSpacing = 1e-6;

Result<> check(const HeightMapDesc& desc) {
    TALUS_TRY(checkSpacing(desc.spacing));
    if (desc.range && !isFinite(DVec2(desc.range->low, desc.range->high)))
        return invalid("the height range must be finite, but it is ", desc.range->low, " to ",
                       desc.range->high);
    if (desc.elevation && !isFinite(DVec2(desc.elevation->scale, desc.elevation->offset)))
        return invalid("the scale and the offset of elevation data must be finite");
    return {};
}

Result<> check(const ImageRows& rows) {
    if (rows.desc.size.x < 2 || rows.desc.size.y < 2)
        return invalid("a height map needs at least 2x2 samples, but the image is ",
                       rows.desc.size);
    if (!rows.read)
        return invalid("the image's rows have no function to read them");
    return checkImageDesc(rows.desc);
}

Result<> checkBounds(const HeightTree& heights, std::string_view advice) {
    const Interval bounds = heights.bounds();
    if (!(bounds.low >= -longestLength && bounds.high <= longestLength))
        return overLimit("the heights run from ", bounds.low, " to ", bounds.high,
                         " m, past the limit of ", longestLength, advice);
    return {};
}

template <class Sample>
void markMissing(HeightMapData& data, const Bands<Sample>& bands, const Hooks& hooks) {
    const auto isMissing = [&](IVec2 sample) { return bands.isMissing(sample); };
    const auto touchesMissing = [&](IVec2 cell) {
        return isMissing(cell) || isMissing(cell + IVec2(1, 0)) || isMissing(cell + IVec2(0, 1)) ||
               isMissing(cell + 1);
    };
    const Rect band = bands.rect();
    for (int left = 0; left < band.size.x - 1; left += tileCells) {
        const Rect tile = intersection({{left, band.corner.y}, IVec2(tileSide)}, band);
        if (bands.anyMissingIn(tile)) {
            data.missing.assign(tile, isMissing, hooks);
            data.voids.assign({tile.corner, tile.size - 1}, touchesMissing, hooks);
        }
    }
}

template <class Sample, class Convert>
Result<> tileBands(HeightMapData& data, Bands<Sample>& bands, const Convert& convert,
                   const Hooks& hooks, const RowAdded& rowAdded) {
    constexpr std::string_view task = "Reading heights";
    Tiler<Sample, Convert> tiler(data.heights, convert, hooks);
    const int rows = data.heights.levels().tilesAt(0).y;
    int tiled = 0;
    for (int row = 0; row < rows; ++row) {
        TALUS_TRY(reportProgress(hooks, task, static_cast<float>(row) / static_cast<float>(rows)));
        TALUS_TRY(bands.advance());
        if (bands.hasMissing())
            markMissing(data, bands, hooks);
        if (bands.isBlank())
            continue;
        // Above the first real samples, the top row of their band stands in for all.
        for (; tiled <= row; ++tiled) {
            const Plane<Sample> band = bands.plane();
            tiler.addRow(tiled, {band.samples, {band.size.x, tiled < row ? 1 : band.size.y}});
            if (rowAdded)
                TALUS_TRY(rowAdded(data.heights, tiled));
        }
    }
    if (tiled == 0)
        return invalid("every sample of the height map is missing");
    return reportProgress(hooks, task, 1);
}

template <class Sample>
Encoding encodingOf(const HeightRange& range, const std::optional<ElevationScale>& elevation) {
    const double span = range.high - range.low;
    if (!elevation)
        return {range.low, span};
    const double largest = std::is_unsigned_v<Sample> ? std::numeric_limits<Sample>::max() : 1;
    return {range.low + span * elevation->offset, span * elevation->scale * largest};
}

/// Keeps 8 and 16 bits as they are, and turns the rest to metres.
template <class Sample>
Result<> fill(HeightMapData& data, const ImageRows& rows, const HeightMapDesc& desc,
              const Hooks& hooks, const RowAdded& rowAdded) {
    const IVec2 size = rows.desc.size;
    const DVec2 extent = DVec2(size - 1) * desc.spacing;
    const bool holdsMetres = desc.elevation || !std::is_unsigned_v<Sample>;
    data.range =
        desc.range.value_or(HeightRange{0, holdsMetres ? 1 : std::max(extent.x, extent.y) / 8});
    data.missing = BitGrid(size, BitLevels::All);
    data.voids = BitGrid(size - 1);

    Bands<Sample> bands(rows, desc.nodata);
    const auto tile = [&](const Encoding& ofTiles, const auto& convert) {
        data.heights = HeightTree(size, ofTiles);
        return tileBands(data, bands, convert, hooks, rowAdded);
    };
    const Encoding encoding = encodingOf<Sample>(data.range, desc.elevation);
    if constexpr (std::is_same_v<Sample, std::int16_t>)
        return tile({encoding.low - 32768 * encoding.span, 65535 * encoding.span},
                    [](Sample s) { return static_cast<std::uint16_t>(s + 32768); });
    else if constexpr (sizeof(Sample) <= 2)
        return tile(encoding, [](Sample s) { return s; });
    else
        return tile({}, [encoding](Sample s) {
            return static_cast<float>(encoding.low + encoding.span * (s * unitOf<Sample>));
        });
}

} // namespace

Result<> checkSpacing(const DVec2& spacing) {
    for (const double step : {spacing.x, spacing.y})
        if (!(step >= shortestSpacing && step <= longestLength))
            return invalid("the spacing must be above zero and finite (", shortestSpacing, " to ",
                           longestLength, " m), but it is ", step);
    return {};
}

Result<HeightMapData> tileHeights(const ImageRows& rows, const HeightMapDesc& desc,
                                  const Hooks& hooks, const RowAdded& rowAdded) {
    TALUS_TRY(check(rows));
    TALUS_TRY(check(desc));
    HeightMapData data{.spacing = desc.spacing};
    TALUS_TRY(visitSampleType(rows.desc.type, [&](auto zero) {
        return fill<decltype(zero)>(data, rows, desc, hooks, rowAdded);
    }));
    TALUS_TRY(
        checkBounds(data.heights, "; if that value marks missing samples, give it as nodata"));
    data.relief = data.heights.bounds().high - data.heights.bounds().low;
    return data;
}

Result<HeightMap> HeightMap::create(const Image& image, const HeightMapDesc& desc,
                                    const Hooks& hooks) {
    return fromRows(image.rows(), desc, hooks);
}

Result<HeightMap> HeightMap::fromRows(const ImageRows& rows, const HeightMapDesc& desc,
                                      const Hooks& hooks) {
    Result<HeightMapData> data = tileHeights(rows, desc, hooks);
    TALUS_TRY(data);
    return Internals::wrap<HeightMap>(std::make_shared<HeightMapData>(*std::move(data)));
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
        const LoadWatch watch;
        data->heights = stretchedHeights(data_->heights, old, range, hooks);
        TALUS_TRY(watch.check(*data_));
        data->relief *= std::abs((range.high - range.low) / (old.high - old.low));
        TALUS_TRY(checkBounds(data->heights, ""));
    }
    return Internals::wrap<HeightMap>(std::move(data));
}

} // namespace talus
