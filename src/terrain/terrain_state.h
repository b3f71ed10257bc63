#pragma once

#include "foliage/grower.h"
#include "grid/handle_map.h"
#include "heights/modifier_sums.h"
#include "lod/select.h"
#include "road/roads.h"
#include "simd/query_kernels.h"
#include "surface/paint_import.h"
#include "surface/weights.h"

#include <talus/terrain.h>

namespace talus {

/// One moment of a terrain. It never changes: a change makes a new state that shares the rest, so
/// comparing pointers tells what has changed.
struct TerrainState {
    /// Made once for each terrain, so it also tells which states descend from one another.
    std::shared_ptr<const Hooks> hooks;
    const QueryKernels* kernels = nullptr;

    HeightMap baseMap;   ///< The samples.
    HeightMap heightMap; ///< With modifiers and roads. It shares the tiles that have neither.
    HandleMap<HeightModifier> modifiers{};
    ModifierSums modifierSums{};
    Roads roads{};

    TerrainDesc desc{}; ///< As it was asked for.
    Placement placement{};
    GridPlacement grid{};
    Quadtree tree{};

    std::shared_ptr<const Surface> surface{};
    std::shared_ptr<const ColorMap> colorMap{}; ///< May be null.
    std::shared_ptr<const Foliage> foliage = std::make_shared<Foliage>();

    BitGrid cutHoles{};
    BitGrid controlHoles{};
    BitGrid holes{}; ///< Those two and the height map's voids.

    const HeightMapData& base() const { return dataOf(baseMap); }
    const HeightMapData& map() const { return dataOf(heightMap); }
    /// Whether finding the surface may take a stored tile.
    bool isShapeStreamed() const {
        return map().heights.stored() != nullptr || holes.stored() != nullptr;
    }
    Painted painted() const { return {*surface, map(), placement.scale, &roads}; }
    Soil soil() const { return {painted(), holes, *hooks}; }
    Selectable selectable() const { return {map(), placement, tree, surface->displacement()}; }

    template <class Visit>
    void forEachStoredMap(const Visit& visit) const {
        const auto visitOne = [&](const auto& one) { talus::forEachStoredMap(one, visit); };
        visitOne(base());
        visitOne(map());
        for (const BitGrid* bits : {&cutHoles, &controlHoles, &holes})
            visitOne(*bits);
        visitOne(surface->controlMap);
        surface->forEachRaster(visitOne);
        foliage->forEachRaster(visitOne);
        for (const Mask& spare : surface->spareChannels)
            if (!spare.empty())
                visitOne(*Internals::of(spare));
        if (colorMap)
            std::ranges::for_each(colorMap->channels, visitOne);
    }

    Result<> layOutQuadtree();

    // These take rectangles that lie within the map, and heights row by row.

    /// The ground as brushes see it: with modifiers, and without roads. It may run within jobs.
    void readGround(const Rect& samples, std::span<float> heights) const;
    /// Changes the samples so that this ground has `heights`, which it uses up.
    Result<> writeGround(const Rect& samples, std::span<float> heights);
    Result<> writeBase(const Rect& samples, std::span<const float> heights);

    /// Brings `heightMap` up to date in any rectangle.
    void compose(const Rect& samples);

    void uniteHoles(const Rect& cells) {
        holes.unite(cells, {&cutHoles, &controlHoles, &map().voids}, *hooks);
    }
    /// The same everywhere, in the time that the holes take.
    void uniteAllHoles();

    /// Applies `change` to a copy of the surface, and takes that if all went well.
    template <class Change>
    Result<> changeSurface(const Change& change) {
        auto changed = std::make_shared<Surface>(*surface);
        TALUS_TRY(change(*changed));
        TALUS_TRY(changed->finish(map().samples(), map().extent(), *hooks));
        surface = std::move(changed);
        return {};
    }

    /// The same for one foliage layer. If that leaves it as it was, `foliage` stays the same
    /// object.
    template <class Change>
    Result<> changeFoliage(FoliageId id, const Change& change) {
        const Result<std::size_t> index = foliage->indexOf(id);
        TALUS_TRY(index);
        FoliageEntry entry = foliage->entries[*index];
        TALUS_TRY(change(entry));
        if (entry != foliage->entries[*index]) {
            auto changed = std::make_shared<Foliage>(*foliage);
            changed->entries[*index] = std::move(entry);
            foliage = std::move(changed);
        }
        return {};
    }
};

/// Applies `change` to a copy of the state, and takes that if all went well.
template <class Change>
Result<> changeState(std::shared_ptr<const TerrainState>& state, const Change& change) {
    const LoadWatch watch;
    auto changed = std::make_shared<TerrainState>(*state);
    const Result<> outcome = change(*changed);
    TALUS_TRY(watch.check(*state));
    TALUS_TRY(watch.check(*changed));
    TALUS_TRY(outcome);
    state = std::move(changed);
    return {};
}

/// The same for an edit of samples, paint, holes or foliage. If it has no effect the state stays
/// the same object, so undo has no step to make of it.
template <class Change>
Result<> editState(std::shared_ptr<const TerrainState>& state, const Change& change) {
    std::shared_ptr<const TerrainState> changed = state;
    TALUS_TRY(changeState(changed, change));
    if (&changed->base() != &state->base() || changed->surface != state->surface ||
        changed->colorMap != state->colorMap || changed->foliage != state->foliage ||
        changed->cutHoles.tree() != state->cutHoles.tree() ||
        changed->controlHoles.tree() != state->controlHoles.tree())
        state = std::move(changed);
    return {};
}

template <class Change>
Result<> changeSurface(std::shared_ptr<const TerrainState>& state, const Change& change) {
    return changeState(state, [&](TerrainState& changed) { return changed.changeSurface(change); });
}

} // namespace talus
