#pragma once

#include "foliage/foliage.h"
#include "heights/height_reader.h"
#include "road/roads.h"
#include "surface/weights.h"

#include <functional>

namespace talus {

/// All that foliage depends on, besides its layer.
struct Soil {
    Painted painted; ///< It has roads.
    const BitGrid& holes;
    const Hooks& hooks;

    const HeightMapData& map() const { return painted.map; }
    DVec2 flatScale() const { return {painted.scale.x, painted.scale.z}; }
    /// The map in scaled space.
    FlatBox box() const {
        const DVec2 half = map().extent() * flatScale() / 2.0;
        return {-half, half};
    }
};

/// An instance in scaled space.
struct Plant {
    InstanceId id{};
    DVec3 foot{0}; ///< On the ground. The layer's offset is not in it.
    Vec3 up{0};
    float yaw = 0; ///< Degrees from the terrain's heading.
    float scale = 1;
    /// From 0 to 1: the share of the density at which it would go. Those below any one value are
    /// evenly spread. 0 for one that was placed.
    float share = 0;
};

/// Works out the instances of one foliage layer. As with Pattern, what it gives is part of the file
/// format. It is for one thread, and keeps its memory from call to call.
class Grower {
public:
    using Visit = std::function<void(std::span<const Plant>)>;

    /// What both refer to must outlive it.
    Grower(const Soil& soil, const FoliageEntry& entry);

    /// Hands over, some thousands at a time, those in `area` of scaled space. If the fetcher misses
    /// a tile, some are left out, but it is still asked for all the others.
    void grow(const FlatBox& area, Fetcher& fetcher, const Visit& visit);

private:
    using Spots = std::span<Spot>;

    void growBlock(const FlatBox& block, Fetcher& fetcher);
    /// For those that lie in a rectangle of the height map's tiles.
    void growByTile(Spots spots, const Rect& tiles, Fetcher& fetcher);
    void growOnTile(Spots spots, IVec2 tile, Fetcher& fetcher);
    void addPlaced(const FlatBox& area, Fetcher& fetcher);

    /// For so many more plants.
    Plant* makeRoom(std::size_t count);

    /// At least the highest density in `area`.
    double densityBound(const FlatBox& area) const;
    Spots withoutRemoved(Spots spots, const FlatBox& area) const;
    Spots offRoads(Spots spots, const FlatBox& area) const;

    /// Multiplies what is offered by a map, and keeps those for which that is still enough.
    /// read(texels, scratch) gives its values, or none for zeros.
    template <class Read>
    Spots thinned(Spots spots, const MapGrid& grid, const Read& read) const;

    DVec2 toGrid(const DVec2& place) const;
    IVec2 cellAt(const DVec2& grid) const { return glm::min(IVec2(grid), lastCell_); }
    DVec2 toTexel(const MapGrid& grid, const DVec2& sample) const;
    /// Those that filtering reads between two columns and rows.
    Rect texelsOver(const MapGrid& grid, const FlatBox& samples) const;
    static FlatBox samplesAround(Spots spots);

    /// In scaled space.
    struct Foothold {
        double height;
        DVec2 slope; ///< The rise along x and along z.
    };
    Foothold footholdAt(TileRef tile, const DVec2& grid) const;
    Vec3 leaning(const DVec2& slope, std::uint32_t chance) const;

    Soil soil_;
    const FoliageEntry& entry_;
    const FoliageLayer& layer_;
    const Raster* densityMap_;       ///< May be null.
    std::optional<std::size_t> bed_; ///< The index of the layer that it grows on.
    Encoding encoding_;
    DVec2 cellsPerMeter_;
    IVec2 lastCell_;
    DVec2 steepness_; ///< The squared tangents of the least and the greatest slope.
    bool leans_;
    float tilt_ = 0; ///< The tangent of the tilt jitter.

    Pattern pattern_;
    std::vector<Plant> plants_;
    std::size_t plantCount_ = 0; ///< Of those, the ones that are yet to be handed over.
};

} // namespace talus
