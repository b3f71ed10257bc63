// A terrain's samples, replaced in part or in whole.

#include "terrain/foliage_layers.h"

namespace talus {
namespace {

BitGrid stretched(const BitGrid& holes, IVec2 from, IVec2 to, const Hooks& hooks) {
    if (from == to)
        return holes;
    BitGrid result(to);
    const auto sourceOf = [&](IVec2 cell) {
        return IVec2((DVec2(cell) + 0.5) * DVec2(from) / DVec2(to));
    };
    forEachIn({IVec2(0), result.tiles()}, [&](IVec2 tile) {
        const Rect part = intersection({tile * tileCells, IVec2(tileCells)}, {IVec2(0), to});
        if (holes.anyNear(spanning(sourceOf(part.corner), sourceOf(lastOf(part)))))
            result.assign(part, [&](IVec2 cell) { return holes[sourceOf(cell)]; }, hooks);
    });
    return result;
}

bool hasNaN(std::span<const float> values) {
    int found = 0;
    for (const float value : values)
        found |= int{std::isnan(value)};
    return found != 0;
}

} // namespace

const HeightMap& Terrain::heightMap() const {
    return data_->heightMap;
}

const HeightMap& Terrain::baseHeightMap() const {
    return data_->baseMap;
}

Result<> Terrain::setHeightMap(const HeightMap& heights) {
    const IVec2 oldCells = data_->map().cells();
    return changeState(data_, [&](TerrainState& state) -> Result<> {
        state.baseMap = state.heightMap = heights;
        TALUS_TRY(checkAllFoliage(state));
        const HeightMapData& map = state.base();
        const Hooks& hooks = *state.hooks;
        if (map.cells() != oldCells) {
            state.modifierSums = ModifierSums(map.heights.levels());
            state.modifiers.forEach(
                [&](const auto& entry) { state.modifierSums.add(entry.value, hooks); });
        }
        state.compose({IVec2(0), map.samples()});

        state.cutHoles = stretched(state.cutHoles, oldCells, map.cells(), hooks);
        state.controlHoles = stretched(state.controlHoles, oldCells, map.cells(), hooks);
        state.uniteAllHoles();

        state.grid = {state.placement, map};
        TALUS_TRY(state.layOutQuadtree());
        return state.changeSurface([](Surface&) { return Result<>(); });
    });
}

Result<> Terrain::writeHeights(const Rect& samples, std::span<const float> heights) {
    TALUS_TRY(checkCount(samples, heights.size()));
    const HeightMapData& map = data_->base();
    const Rect inside = intersection(samples, {IVec2(0), map.samples()});
    if (isEmpty(inside))
        return {};

    std::vector<float> merged;
    if (inside != samples || hasNaN(heights)) {
        merged.resize(area(inside.size));
        const LoadWatch watch;
        map.heights.read(0, inside, merged);
        TALUS_TRY(watch.check(map));
        forEachIn(inside, [&](IVec2 sample) {
            if (const float height = heights[offsetOf(sample - samples.corner, samples.size.x)];
                !std::isnan(height))
                merged[offsetOf(sample - inside.corner, inside.size.x)] = height;
        });
        heights = merged;
    }
    return editState(data_, [&](TerrainState& state) { return state.writeBase(inside, heights); });
}

} // namespace talus
