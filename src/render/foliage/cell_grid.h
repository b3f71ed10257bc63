#pragma once

#include "grid/differences.h"
#include "query/heights_over.h"
#include "render/foliage/packed_plants.h"
#include "terrain/terrain_state.h"

#include <unordered_map>

namespace talus {

struct FoliageCell {
    IVec2 position{0};
    PackedPlants plants{}; ///< They are drawn until others take their place.
    bool isCurrent = false;
    std::optional<DVec2> heights{}; ///< Of the ground.
    std::uint64_t lastNear = 0;
    std::uint64_t lastWanted = 0;
    double distance = 0; ///< When it was last wanted.
};

/// The cells of one foliage layer that are in range, or only just out of it. They are squares of
/// scaled space, so moving the terrain leaves them as they are.
class CellGrid {
public:
    CellGrid() = default;
    // Never copied. MSVC's maps may throw as they move, so its vectors would otherwise try to.
    CellGrid(CellGrid&&) noexcept = default;
    CellGrid& operator=(CellGrid&&) noexcept = default;

    /// Drops all cells unless their width and the map's extent stay the same.
    void layOut(const TerrainState& terrain, const FoliageLayer& layer, double range);

    /// `region` is in the map's cells.
    void invalidate(const TerrainState& terrain, const Region& region);

    /// Drops the cells that are far from all eyes, and lists those in range that are not current.
    void want(const TerrainState& terrain, std::span<const DVec3> eyes, double range);
    std::span<FoliageCell* const> missing() const { return missing_; }

    double width() const { return width_; }
    FlatBox boxOf(IVec2 position) const {
        return {DVec2(position) * width_, DVec2(position + 1) * width_};
    }

    template <class Visit>
    void forEachCell(const Visit& visit) const {
        for (const auto& [position, cell] : cells_)
            visit(cell);
    }

private:
    struct Hash {
        std::size_t operator()(IVec2 at) const {
            return static_cast<std::size_t>(at.y) * 65599U + static_cast<std::size_t>(at.x);
        }
    };

    /// Those that touch the area and the map.
    Rect cellsOver(const FlatBox& area) const;
    void wantAround(const TerrainState& terrain, const DVec3& eye, double range);

    double width_ = 0;
    DVec2 halfExtent_{0};
    std::unordered_map<IVec2, FoliageCell, Hash> cells_;
    std::vector<FoliageCell*> missing_;
    std::uint64_t round_ = 0;
};

} // namespace talus
