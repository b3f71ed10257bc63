#pragma once

#include "render/gpu_store.h"
#include "render/paged_map.h"

namespace talus {

/// The pages of a height map, which terrains that share the map also share.
class ResidentHeights {
public:
    ResidentHeights(GpuStore& store, const TerrainState& terrain);
    /// It starts with the pages of `other`, and from then on neither changes the other.
    ResidentHeights(const ResidentHeights& other);
    ResidentHeights& operator=(const ResidentHeights&) = delete;
    ~ResidentHeights() = default;

    bool suits(const TerrainState& terrain) const {
        return &dataOf(source_) == &terrain.map() && stretch_ == terrain.placement.stretch();
    }

    /// Takes a map with the same count of samples, and keeps the pages that it leaves as they are.
    void follow(const TerrainState& terrain);

    PagedMap heights;
    PagedMap normals;

private:
    PagedMap::Source heightSource() const;
    PagedMap::Source normalSource() const;

    HeightMap source_;
    Vec2 stretch_; ///< The normals are those of the scaled ground.
};

} // namespace talus
