// How a terrain's heights come from its samples, its modifiers and its roads.

#include "heights/height_edit.h"
#include "heights/stand_ins.h"
#include "terrain/terrain_state.h"

namespace talus {
namespace {

HeightMap withHeights(const HeightMap& map, HeightTree heights) {
    auto data = std::make_shared<HeightMapData>(dataOf(map));
    data->heights = std::move(heights);
    return Internals::wrap<HeightMap>(std::move(data));
}

/// `heights`, in which each missing sample follows the nearest one that is not. If all are missing,
/// they stay as they were.
std::vector<float> withFreshStandIns(const HeightMapData& map, const Rect& samples,
                                     std::span<const float> heights) {
    std::vector<float> filled(heights.begin(), heights.end());
    std::vector<std::uint32_t> distances;
    distances.reserve(filled.size());
    forEachIn(samples, [&](IVec2 at) { distances.push_back(map.missing[at] ? unreached : 0); });
    spreadStandIns<float>(filled, distances, static_cast<std::size_t>(samples.size.x));
    if (distances[0] == unreached)
        map.heights.read(0, samples, filled);
    return filled;
}

} // namespace

void TerrainState::readGround(const Rect& samples, std::span<float> heights) const {
    base().heights.read(0, samples, heights);
    modifierSums.apply(samples, heights);
}

Result<> TerrainState::writeGround(const Rect& samples, std::span<float> heights) {
    if (!modifierSums.empty()) {
        // Taking the modifiers off again rounds, so samples that were left alone are kept apart.
        std::vector<float> stored(heights.size());
        base().heights.read(0, samples, stored);
        std::vector<float> seen = stored;
        modifierSums.apply(samples, seen);
        for (std::size_t i = 0; i < heights.size(); ++i)
            seen[i] = heights[i] == seen[i] ? 0.0f : 1.0f;
        modifierSums.apply(samples, heights, -1);
        for (std::size_t i = 0; i < heights.size(); ++i)
            heights[i] = seen[i] == 0 ? stored[i] : heights[i];
    }
    return writeBase(samples, heights);
}

Result<> TerrainState::writeBase(const Rect& samples, std::span<const float> heights) {
    if (!areHeights(heights))
        return overLimit("heights must be finite, and within ", longestLength, " m of zero");

    std::vector<float> filled;
    if (base().missing.anyNear(samples))
        heights = filled = withFreshStandIns(base(), samples, heights);

    HeightTree changed = base().heights;
    remakeTiles(changed, samples, *hooks, [&](IVec2 tile) {
        return patchedTile(base().heights, tile, samples, heights, *hooks);
    });
    if (changed.root() != base().heights.root()) {
        baseMap = withHeights(baseMap, std::move(changed));
        compose(samples);
    }
    return {};
}

void TerrainState::compose(const Rect& samples) {
    if (modifierSums.empty() && roads.empty()) {
        heightMap = baseMap;
        return;
    }
    roads.layOver(base());
    const Rect inside = intersection(samples, {IVec2(0), base().samples()});
    HeightTree changed = map().heights;
    const HeightTree& plain = base().heights;
    remakeTiles(changed, inside, *hooks, [&](IVec2 tile) {
        if (!modifierSums.touches(tile) && !roads.touches(base(), samplesOfTile(tile)))
            return changed.isKinOf(plain) && changed.tile(0, tile) == plain.tile(0, tile)
                       ? SharedTile{}
                       : plain.share(tile);
        const Rect part = intersection(inside, samplesOfTile(tile));
        std::array<float, tileSamples> room;
        const std::span<float> heights(room.data(), area(part.size));
        readGround(part, heights);
        roads.level(base(), part, heights);
        return patchedTile(map().heights, tile, part, heights, *hooks);
    });
    if (changed.root() != map().heights.root())
        heightMap = withHeights(baseMap, std::move(changed));
}

void TerrainState::uniteAllHoles() {
    holes = map().voids;
    for (const BitGrid* part : {&cutHoles, &controlHoles})
        part->forEachOccupied([&](IVec2 tile) { uniteHoles({tile * tileCells, IVec2(1)}); });
}

} // namespace talus
