// Reading and writing a terrain's paint texel by texel.

#include "surface/brushed_paint.h"
#include "terrain/terrain_state.h"

#include <utility>

namespace talus {
namespace {

/// The index of the layer, if it exists and there are as many values as texels.
Result<std::size_t> checkAccess(const Surface& surface, LayerId layer, const Rect& texels,
                                std::size_t values) {
    if (texels.size.x < 0 || texels.size.y < 0)
        return invalid("a rectangle's size must not be negative, but it is ", texels.size);
    if (const auto count = std::int64_t{texels.size.x} * texels.size.y;
        std::cmp_not_equal(count, values))
        return invalid("a rectangle of ", texels.size, " takes ", count,
                       " values, but the span has ", values);
    return surface.indexOf(layer);
}

Rect partInside(const Surface& surface, const Rect& texels) {
    return intersection(texels, {IVec2(0), surface.paintGrid.size()});
}

/// Copies `part` between two arrays that hold a rectangle each, row by row.
void copyPart(const Rect& part, std::span<const float> from, const Rect& fromRect,
              std::span<float> to, const Rect& toRect) {
    for (IVec2 first = part.corner; first.y <= lastOf(part).y; ++first.y)
        std::copy_n(&from[offsetOf(first - fromRect.corner, fromRect.size.x)], part.size.x,
                    &to[offsetOf(first - toRect.corner, toRect.size.x)]);
}

/// Fills `values` tile by tile. Where `read` gives nothing, and outside the grid, they are 0.
void readInTiles(const Surface& surface, const Rect& texels, std::span<float> values,
                 const ReadTexels& read) {
    std::ranges::fill(values, 0.0f);
    const Rect inside = partInside(surface, texels);
    if (isEmpty(inside))
        return;
    forEachIn(spanning(inside.corner >> tileShift, lastOf(inside) >> tileShift), [&](IVec2 tile) {
        const Rect part = intersection(inside, {tile * tileCells, IVec2(tileCells)});
        Scratch scratch;
        if (const std::span<const float> found = read(part, scratch); !found.empty())
            copyPart(part, found, part, values, texels);
    });
}

} // namespace

DVec2 Terrain::toPaintTexel(const DVec3& world) const {
    const DVec3 place = toGrid(world);
    const MapGrid& grid = data_->surface->paintGrid;
    const DVec2 samples(place.x, place.z);
    return grid.onSamples ? samples : grid.toTexel(samples / DVec2(data_->map().cells()));
}

DVec3 Terrain::fromPaintTexel(const DVec2& texel) const {
    const MapGrid& grid = data_->surface->paintGrid;
    const DVec2 samples = grid.onSamples ? texel : grid.toUv(texel) * DVec2(data_->map().cells());
    return toWorld({samples.x, 0, samples.y});
}

Result<> Terrain::readWeights(LayerId layer, const Rect& texels, std::span<float> weights) const {
    const Surface& surface = *data_->surface;
    const Result<std::size_t> index = checkAccess(surface, layer, texels, weights.size());
    TALUS_TRY(index);
    const LoadWatch watch;
    readInTiles(surface, texels, weights, [&](const Rect& part, Scratch& scratch) {
        const std::span<LayerWeights> present =
            computeWeights(data_->painted(), surface.paintGrid, 0, part, scratch);
        const auto found = std::ranges::find(present, *index, &LayerWeights::layer);
        return found != present.end() ? found->values : std::span<float>();
    });
    return watch.check(*data_);
}

Result<> Terrain::readPaint(LayerId layer, const Rect& texels, std::span<float> paint) const {
    const Surface& surface = *data_->surface;
    const Result<std::size_t> index = checkAccess(surface, layer, texels, paint.size());
    TALUS_TRY(index);
    const Mask& brushed = surface.layers[*index].brushed;
    const LoadWatch watch;
    readInTiles(surface, texels, paint, [&](const Rect& part, Scratch& scratch) {
        if (brushed.empty())
            return std::span<float>();
        const std::span<float> values = scratch.take<float>(area(part.size));
        Internals::of(brushed)->read(0, part, values);
        return values;
    });
    return watch.check(*data_);
}

Result<> Terrain::writePaint(LayerId layer, const Rect& texels, std::span<const float> paint) {
    const Result<std::size_t> index = checkAccess(*data_->surface, layer, texels, paint.size());
    TALUS_TRY(index);
    for (std::size_t i = 0; i < paint.size(); ++i)
        if (!(paint[i] >= 0 && paint[i] <= 1))
            return invalid("paint must be from 0 to 1, but value ", i, " is ", paint[i]);
    const Rect inside = partInside(*data_->surface, texels);
    if (isEmpty(inside))
        return {};

    const auto given = [&](const Rect& part, Scratch& scratch) {
        const std::span<float> values = scratch.take<float>(area(part.size));
        copyPart(part, paint, texels, values, part);
        std::ranges::transform(values, values.begin(), saturate); // Turns -0 to 0.
        return values;
    };
    return editState(data_, [&](TerrainState& state) {
        if (Surface surface = *state.surface;
            overwritePaint(surface, *index, inside, given, *state.hooks))
            state.surface = std::make_shared<Surface>(std::move(surface));
        return Result<>();
    });
}

} // namespace talus
