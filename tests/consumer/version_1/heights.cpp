// Height maps, modifiers, roads and levels of detail.

#include "host.h"

#include <talus/height_map.h>
#include <talus/lod.h>
#include <talus/modifier.h>
#include <talus/ribbon.h>
#include <talus/road.h>
#include <talus/terrain.h>

namespace host {
namespace {

void useHeightMaps() {
    const HeightMapDesc desc{.spacing = {2, 4},
                             .range = HeightRange{.low = 0, .high = 1},
                             .nodata = 16,
                             .elevation = ElevationScale{.scale = 2, .offset = 100}};
    const HeightMap map = take(HeightMap::create(rampImage(), desc, Hooks{}));
    REQUIRE(map.samples() == IVec2(33, 17) && map.spacing() == DVec2(2, 4));
    REQUIRE(map.sample({3, 0}) == 103 && !map.sample({32, 0}));
    REQUIRE(map.bounds().low == 100 && map.bounds().high >= 131);

    const HeightStatistics statistics = take(map.statistics());
    REQUIRE(statistics.lowest == 100 && statistics.highest == 131);
    REQUIRE(isNear(statistics.mean, 115.5) && statistics.missing == 17);
    REQUIRE(take(map.withVoidsFilled(Hooks{})).sample({32, 0}));

    const HeightMap plain = take(HeightMap::fromRows(rampImage().rows(), {}, Hooks{}));
    std::array<float, 2> heights{};
    take(plain.read({{4, 4}, {2, 1}}, heights));
    REQUIRE(heights == std::array{2.0f, 2.5f} && plain.range().high == 1);
    REQUIRE(take(plain.resampled({3, 3}, Hooks{})).sample({2, 2}) == 16);
    REQUIRE(take(plain.rescaled(DVec2(1), HeightRange::centered(4), Hooks{})).sample({2, 0}) == 2);

    Terrain terrain = ramp();
    take(terrain.setHeightMap(map));
    take(terrain.writeHeights({{0, 0}, {2, 1}}, heights));
    REQUIRE(terrain.heightMap().sample({1, 0}) == 2.5f &&
            terrain.heightMap().sample({2, 0}) == 102);
}

void useModifiers() {
    Terrain terrain = ramp();
    HeightModifier modifier{.image = evenImage(255), .position = {2, 2}, .scale = 10};
    const ModifierId id = take(terrain.addModifier(modifier));
    modifier.scale = 20;
    take(terrain.setModifier(id, modifier));
    REQUIRE(terrain.modifier(id) == modifier && terrain.modifiers() == std::vector{id});
    REQUIRE(terrain.heightMap().sample({2, 2}) == 11 &&
            terrain.baseHeightMap().sample({2, 2}) == 1);
    take(terrain.removeModifier(id));
    REQUIRE(!terrain.modifier(id) && id != ModifierId());
}

void useRoads() {
    Terrain terrain = grassyRamp();
    const RoadPoint start{.position = {0, 3, -6}, .banking = 0};
    Road road{
        .points = {start, {{0, 3, 6}}}, .width = 2, .falloff = 1, .layer = terrain.layerId(1)};
    const RoadId id = take(terrain.addRoad(road));
    road.width = 4;
    take(terrain.setRoad(id, road));
    REQUIRE(terrain.road(id) == road && road.points[0] == start);
    REQUIRE(terrain.roads() == std::vector{id} && terrain.heightMap().sample({17, 8}) == 3);

    const RibbonDesc desc{
        .step = 1, .columns = 2, .lift = 0.5, .repeatLength = 4, .origin = {0, 1, 0}};
    const Ribbon ribbon = take(makeRibbon(terrain, id, desc));
    REQUIRE(isNear(ribbon.positions.at(1), {0, 2.5, -6}) && ribbon.normals.at(1).y > 0.9f);
    REQUIRE(isNear(ribbon.uvs.back().y, 3) && !ribbon.triangles.empty());
    take(terrain.removeRoad(id));
    REQUIRE(terrain.roads().empty());
}

void useLevelsOfDetail() {
    Terrain terrain = ramp();
    const LodSettings settings{
        .resolution = 8, .rootGridSize = 1, .levels = 3, .ranges = {500}, .nodeBudget = 1000};
    take(terrain.setLod(settings));
    REQUIRE(terrain.lod().resolution == 8 && take(sourcesOf(terrain)).lod == settings);

    Selection selection;
    take(terrain.select({.camera = cameraAbove()}, DVec3(0), selection));
    REQUIRE(selection.whole.size() == 8 && selection.quarters.empty());
    REQUIRE(selection.triangles == 2 * 32 * 16 && selection.cellSize == DVec2(1));
    REQUIRE(selection.eye.x >= 0 && selection.nearest >= 0);
    const Patch patch = selection.whole[0];
    REQUIRE(patch.level == 0 && patch.lowest <= patch.corner.x / 2.0 &&
            patch.highest >= patch.corner.x / 2.0 + 4);
    const Morph morph = selection.morphs.at(0);
    REQUIRE(morph.start < morph.end && morph.end <= 500);
}

} // namespace

void useHeights() {
    useHeightMaps();
    useModifiers();
    useRoads();
    useLevelsOfDetail();
}

} // namespace host
