#include "world/records.h"

#include "base/spaces.h"

#include <unordered_set>

namespace talus {
namespace {

TerrainRecord recordOf(const Terrain& terrain) {
    const TerrainState& state = *Internals::of(terrain);
    TerrainRecord record{.space = state.desc.space,
                         .transform = state.desc.transform,
                         .samples = Internals::of(state.baseMap),
                         .ground = Internals::of(state.heightMap),
                         .lod = state.desc.lod,
                         .surface = *state.surface,
                         .colors = state.colorMap ? std::optional(*state.colorMap) : std::nullopt,
                         .cutHoles = state.cutHoles,
                         .controlHoles = state.controlHoles,
                         .holes = state.holes,
                         .foliage = foliageRecordOf(*state.foliage)};
    state.modifiers.forEach([&](const auto& entry) { record.modifiers.push_back(entry.value); });
    for (const RoadId& id : state.roads.ids())
        record.roads.push_back(state.roads.find(id)->road());
    return record;
}

TerrainRecord recordOf(const MeshTerrain& terrain) {
    return {.kind = TerrainKind::Mesh,
            .space = terrain.space(),
            .transform = terrain.transform(),
            .mesh = terrain.mesh(),
            .meshLayers = {terrain.layers().begin(), terrain.layers().end()}};
}

Result<> checkSurface(const Surface& surface) {
    const IVec2 size = surface.paintGrid.size();
    TALUS_TRY(checkImageDesc({size}));
    if (surface.layers.size() > Terrain::layerLimit || !(surface.paintDensity >= 0) ||
        !(surface.heightBlend >= 0 && surface.heightBlend <= 1))
        return damaged("its surface makes no sense");
    std::unordered_set<LayerId> ids;
    for (const SurfaceLayer& entry : surface.layers) {
        TALUS_TRY(checkLayer(*entry.layer));
        if (static_cast<std::uint32_t>(entry.id) >= surface.nextId || !ids.insert(entry.id).second)
            return damaged("its layers' ids make no sense");
        if (!entry.brushed.empty() &&
            (entry.brushed.size() != size || Internals::of(entry.brushed)->blankValue() != 0))
            return damaged("its brushed paint does not fit its paint grid");
    }
    return {};
}

bool areHoles(const BitGrid& bits, IVec2 cells) {
    return bits.size() == cells && bits.levels() == BitLevels::Finest;
}

Result<> checkMaps(const TerrainRecord& record) {
    if (!record.samples || !record.ground)
        return damaged("it has no heights");
    const IVec2 cells = record.samples->cells();
    if (record.ground->cells() != cells || record.ground->spacing != record.samples->spacing ||
        !areHoles(record.cutHoles, cells) || !areHoles(record.controlHoles, cells) ||
        !areHoles(record.holes, cells))
        return damaged("its maps differ in size");
    if (record.colors)
        for (const Raster& channel : record.colors->channels)
            if (channel.levelCount() == 0 || channel.size() != record.colors->channels[0].size())
                return damaged("its colour map's channels differ in size");
    return checkSurface(record.surface);
}

Result<Terrain> terrainOf(TerrainRecord record, const Hooks& hooks, Allowance& allowance) {
    TALUS_TRY(checkMaps(record));
    // The warnings of its LOD settings were heard when they were set.
    Hooks quiet = hooks;
    quiet.log = nullptr;
    const Result<Terrain> bare =
        Terrain::create(Internals::wrap<HeightMap>(record.samples),
                        {record.space, record.transform, record.lod}, quiet);
    TALUS_TRY(bare);
    const auto state = std::make_shared<TerrainState>(*Internals::of(*bare));
    state->hooks = std::make_shared<Hooks>(hooks);
    state->heightMap = Internals::wrap<HeightMap>(record.ground);
    for (const HeightModifier& modifier : record.modifiers) {
        TALUS_TRY(checkModifier(modifier));
        state->modifiers.add(modifier);
        state->modifierSums.add(modifier, hooks);
    }
    for (const Road& road : record.roads) {
        Result<Course> course = Course::create(road, record.space);
        TALUS_TRY(course);
        state->roads.add(state->base(), *std::move(course));
    }

    record.surface.paintGrid = {record.surface.paintGrid.size(), record.samples->samples()};
    TALUS_TRY(record.surface.checkOneStart());
    state->surface = std::make_shared<Surface>(std::move(record.surface));
    if (record.colors)
        state->colorMap = std::make_shared<ColorMap>(*std::move(record.colors));
    state->cutHoles = record.cutHoles;
    state->controlHoles = record.controlHoles;
    state->holes = record.holes;
    TALUS_TRY(restoreFoliage(std::move(record.foliage), *state, allowance));
    return Internals::wrap<Terrain>(state);
}

void moveTo(Space space, TerrainRecord& record) {
    const Space from = std::exchange(record.space, space);
    if (from == space)
        return;
    record.transform = inSpace(fromSpace(record.transform, from), space);
    for (Road& road : record.roads)
        for (RoadPoint& point : road.points)
            point.position = inSpace(fromSpace(point.position, from), space);
}

} // namespace

Result<Description> describeWorld(const WorldContent& world, Assets& assets) {
    std::vector<TerrainKind> order = world.order;
    if (order.empty()) {
        order.assign(world.terrains.size(), TerrainKind::HeightMap);
        order.insert(order.end(), world.meshTerrains.size(), TerrainKind::Mesh);
    }
    if (order.empty())
        return invalid("a world needs at least one terrain");
    if (order.size() != world.terrains.size() + world.meshTerrains.size() ||
        std::cmp_not_equal(std::ranges::count(order, TerrainKind::Mesh), world.meshTerrains.size()))
        return invalid("the scene's order does not match its lists of terrains");

    const std::size_t known = assets.heightMaps.size();
    ByteWriter terrains{.assets = &assets};
    terrains(static_cast<std::uint32_t>(order.size()));
    auto terrain = world.terrains.begin();
    auto mesh = world.meshTerrains.begin();
    for (const TerrainKind kind : order)
        terrains(kind == TerrainKind::Mesh ? recordOf(*mesh++) : recordOf(*terrain++));

    ByteWriter heightMaps{.assets = &assets};
    heightMaps(static_cast<std::uint32_t>(assets.heightMaps.size() - known));
    for (const SharedHeights& map : std::span(assets.heightMaps).subspan(known))
        heightMaps(*map);
    return Description{std::move(terrains.bytes), std::move(heightMaps.bytes)};
}

Result<> checkHeightMap(const HeightMapData& map) {
    TALUS_TRY(checkSpacing(map.spacing));
    if (!map.heights.root() || map.missing.size() != map.samples() ||
        !areHoles(map.voids, map.cells()) ||
        (!map.missing.empty() && map.missing.levels() != BitLevels::All))
        return damaged("its maps differ in size");
    if (!isFinite(DVec2(map.range.low, map.range.high)) ||
        !(map.relief >= 0 && map.relief <= 1e9 * longestLength))
        return damaged("its range makes no sense");
    return {};
}

Result<> addTerrain(TerrainRecord record, Space space, const Hooks& hooks, Allowance& allowance,
                    WorldContent& world) {
    moveTo(space, record);
    world.order.push_back(record.kind);
    if (record.kind == TerrainKind::HeightMap) {
        const Result<Terrain> terrain = terrainOf(std::move(record), hooks, allowance);
        TALUS_TRY(terrain);
        world.terrains.push_back(*terrain);
        return {};
    }
    if (!record.mesh)
        return damaged("it has no mesh");
    const Result<MeshTerrain> terrain =
        MeshTerrain::create(*record.mesh, {space, record.transform, std::move(record.meshLayers)});
    TALUS_TRY(terrain);
    world.meshTerrains.push_back(*terrain);
    return {};
}

} // namespace talus
