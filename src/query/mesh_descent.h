#pragma once

#include "query/search.h"

namespace talus {

void descendFrom(const MeshTerrainState& terrain, Search auto& search, Hierarchy::Link link) {
    const DVec3& scale = terrain.placement.scale;
    if (Hierarchy::isLeaf(link)) {
        const Hierarchy::Leaf& leaf = terrain.hierarchy->leaf(link);
        for (std::size_t lane = 0; lane < Hierarchy::width && !leaf.isSpare(lane); ++lane)
            search.consider(scaledTriangle(leaf, lane, scale), leaf.idOf(lane));
        return;
    }
    const Hierarchy::Node& node = terrain.hierarchy->nodes[link];
    visitPromising(
        search, node.count,
        [&](std::size_t lane) {
            return Box{pointIn(node.sides[0], lane) * scale, pointIn(node.sides[1], lane) * scale};
        },
        [&](std::size_t lane) { descendFrom(terrain, search, node.children[lane]); });
}

/// As for a height map. A mesh is always loaded.
std::optional<double> descend(const MeshTerrainState& terrain, Search auto& search,
                              Loading /*loading*/) {
    descendFrom(terrain, search, Hierarchy::root);
    return std::nullopt;
}

} // namespace talus
