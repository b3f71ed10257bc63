#include "stream/area_tiles.h"

namespace talus {
namespace {

/// More than any budget holds, and few enough to list in a moment.
constexpr std::size_t mostAreaTiles = std::size_t{1} << 21U;

/// What lies within the radius is due within so many seconds, before anything that a view wants.
constexpr double areaDueIn = 0.2;

Result<> checkInterest(const Interest& area) {
    if (!isFinite(area.position) || !isFinite(area.velocity))
        return invalid("an interest's position and velocity must be finite");
    if (!(area.radius >= 0 && area.lead >= 0 && std::isfinite(area.lead)))
        return invalid("an interest's radius and lead must not be negative, but they are ",
                       area.radius, " and ", area.lead);
    return {};
}

/// An interest as seen from a terrain's own up, in metres from its top-left sample.
class Path {
public:
    Path(const TerrainState& terrain, const Interest& area)
        : step_(terrain.grid.step.x, terrain.grid.step.z),
          // Normals and brushes read a little past their place.
          radius_(area.radius + 4 * glm::length(step_)),
          lead_(area.lead) {
        const auto flat = [&](const DVec3& world) {
            const DVec3 grid = terrain.grid.toGrid(world);
            return DVec2(grid.x, grid.z) * step_;
        };
        start_ = flat(area.position);
        way_ = flat(area.position + area.velocity * area.lead) - start_;
    }

    /// The tiles of level 0 that it may reach.
    Rect tilesIn(const Levels& levels) const {
        const DVec2 tiles(levels.tilesAt(0));
        const auto tileAt = [&](const DVec2& meters) {
            return IVec2(
                glm::clamp(glm::floor(meters / step_ / double{tileCells}), DVec2(-1), tiles));
        };
        if (!isFinite(start_ + way_))
            return {};
        return intersection(spanning(tileAt(glm::min(start_, start_ + way_) - radius_),
                                     tileAt(glm::max(start_, start_ + way_) + radius_)),
                            {IVec2(0), IVec2(tiles)});
    }

    /// Seconds until one is needed. Nothing if it lies off the path.
    std::optional<float> dueIn(IVec2 tile) const {
        const DVec2 half = step_ * (tileCells / 2.0);
        const DVec2 offset = (2.0 * DVec2(tile) + 1.0) * half - start_;
        const double reach = radius_ + glm::length(half);
        const double distance = glm::length(offset);
        if (distance <= reach)
            return static_cast<float>(areaDueIn * distance / reach);
        const double length = glm::length(way_);
        const double share =
            length > 0 ? std::clamp(glm::dot(offset, way_) / length / length, 0.0, 1.0) : 0;
        if (!(glm::distance(offset, way_ * share) <= reach))
            return std::nullopt;
        return static_cast<float>(areaDueIn + lead_ * (distance - reach) / length);
    }

private:
    DVec2 step_;
    double radius_;
    double lead_;
    DVec2 start_{0};
    DVec2 way_{0};
};

/// The texels of a map that filtering reads over some samples.
Rect texelsOver(const MapGrid& grid, const Rect& samples, const HeightMapData& map) {
    const auto texelAt = [&](IVec2 sample) {
        return grid.toTexel(DVec2(sample) / DVec2(map.cells()));
    };
    return intersection(spanning(IVec2(glm::floor(texelAt(samples.corner))) - 1,
                                 IVec2(glm::ceil(texelAt(lastOf(samples)))) + 1),
                        {IVec2(0), grid.size()});
}

void fetchShape(const HeightMapData& map, const Rect& samples, Fetcher& fetcher) {
    map.heights.fetch(0, samples, fetcher);
    map.missing.fetch(0, samples, fetcher);
    for (int level = blockShift; level < map.heights.rootLevel(); level += blockShift)
        map.heights.fetch(level, {samples.corner >> level, IVec2(1)}, fetcher);
}

void fetchPaint(const TerrainState& terrain, const Rect& samples, Fetcher& fetcher) {
    const auto texelsOf = [&](const MapGrid& grid) {
        return grid.onSamples ? Rect{samples.corner + 1, glm::max(samples.size - 2, 1)}
                              : texelsOver(grid, samples, terrain.map());
    };
    const MapGrid& paint = terrain.surface->paintGrid;
    fetchWeights(terrain.painted(), paint, 0, texelsOf(paint), fetcher);
    terrain.foliage->forEachRaster([&](const Raster& densities) {
        densities.fetch(0, texelsOf({densities.size(), terrain.map().samples()}), fetcher);
    });
}

/// An edit filters all the levels above it again.
void fetchForEdits(const TerrainState& terrain, const Rect& samples, Fetcher& fetcher) {
    const auto texelsOf = [&](IVec2 size) {
        return texelsOver({size, terrain.map().samples()}, samples, terrain.map());
    };
    const auto fetchRaster = [&](const Raster& raster) {
        constexpr int filterReach = 4;
        for (int level = 0; raster.stored() != nullptr && level < raster.levelCount(); ++level) {
            const Rect texels = reachAt(raster.levels(), level, texelsOf(raster.size()));
            raster.fetch(level, {texels.corner - filterReach, texels.size + 2 * filterReach},
                         fetcher);
        }
    };
    fetchShape(terrain.base(), samples, fetcher);
    for (const BitGrid* part : {&terrain.cutHoles, &terrain.controlHoles, &terrain.map().voids})
        part->fetch(0, samples, fetcher);
    terrain.surface->forEachRaster(fetchRaster);
    terrain.foliage->forEachRaster(fetchRaster);
    if (terrain.colorMap)
        std::ranges::for_each(terrain.colorMap->channels, fetchRaster);
    if (const WordGrid& words = terrain.surface->controlMap; words.stored() != nullptr)
        words.fetch(texelsOf(words.size()), fetcher);
}

Result<> wishForArea(const TerrainState& terrain, const Interest& area, Wishes& wishes) {
    bool isStreamed = false;
    terrain.forEachStoredMap([&](const StoredMap&) { isStreamed = true; });
    if (!isStreamed)
        return {};
    const Path path(terrain, area);
    const Levels& levels = terrain.map().heights.levels();
    const Rect tiles = path.tilesIn(levels);
    if (talus::area(tiles.size) > mostAreaTiles)
        return overLimit("an interest may reach over ", mostAreaTiles,
                         " tiles, but this one reaches over ", tiles.size);

    forEachIn(tiles, [&](IVec2 tile) {
        const std::optional<float> dueIn = path.dueIn(tile);
        if (!dueIn)
            return;
        Fetcher fetcher(wishes, *dueIn);
        const Rect samples = levels.samplesUnder(0, tile);
        fetchShape(terrain.map(), samples, fetcher);
        terrain.holes.fetch(0, samples, fetcher);
        if (area.use >= Interest::Use::Paint)
            fetchPaint(terrain, samples, fetcher);
        if (area.use >= Interest::Use::Edit)
            fetchForEdits(terrain, samples, fetcher);
    });
    return {};
}

} // namespace

Result<> wishForArea(std::span<const Terrain> terrains, const Interest& area, Wishes& wishes) {
    TALUS_TRY(checkInterest(area));
    for (const Terrain& terrain : terrains)
        TALUS_TRY(wishForArea(*Internals::of(terrain), area, wishes));
    return {};
}

} // namespace talus
