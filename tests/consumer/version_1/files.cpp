// All of talus::io. It writes into the working folder.

#include "host.h"

#include <talus/io/compress.h>
#include <talus/io/file.h>
#include <talus/io/height_file.h>
#include <talus/io/image_file.h>
#include <talus/io/material_folder.h>
#include <talus/io/model_file.h>
#include <talus/io/scene.h>
#include <talus/io/tile_set.h>
#include <talus/io/world.h>

#include <algorithm>
#include <filesystem>

namespace host {
namespace {

static_assert(countsUp({io::TileRows::TopFirst, io::TileRows::BottomFirst}));
static_assert(countsUp({io::HeightEncoding::TerrainRgb, io::HeightEncoding::Terrarium}));

void useAnArchive() {
    const std::vector content(8, std::byte{1});
    const io::OpenFile whole = io::OpenFile::holding(content);
    std::vector<std::string> opened;
    const io::ReadOptions options{
        .hooks = {},
        .openFile = [&](std::string_view path) -> Result<io::OpenFile> {
            if (path != "packed.raw")
                return Error{ErrorCode::FileAccess, "not in the archive"};
            return io::OpenFile{.size = whole.size, .read = whole.read};
        },
        .beforeOpening = [&](std::string_view path) { opened.emplace_back(path); },
        .limits = io::Limits{.pixels = 100, .bytes = 1000, .triangles = 10, .nesting = 8},
        .tiles = {},
        .streamer = std::nullopt,
        .spillFolder = {}};
    const io::HeightFileDesc desc{.spacing = std::nullopt,
                                  .size = DVec2(10, 20),
                                  .range = HeightRange{0, 65535},
                                  .nodata = 0,
                                  .fillVoids = true,
                                  .encoding = std::nullopt,
                                  .rawSize = IVec2(2, 2),
                                  .rawType = SampleType::UInt16,
                                  .bigEndian = true};
    const HeightMap map = take(io::loadHeightMap("packed.raw", desc, options));
    REQUIRE(map.sample({1, 1}) == 257 && map.spacing() == DVec2(10, 20));
    REQUIRE(std::ranges::count(opened, "packed.raw") > 0);

    const io::Source inMemory(content, "held.raw");
    REQUIRE(inMemory.path == "held.raw" && inMemory.content->size() == 8);
    take(io::saveFile("loose.r16", content));
    REQUIRE(take(io::loadImage(std::string("loose.r16"))) != Image());
}

void useImagesAndHeights() {
    const HeightRange range = take(io::saveHeightMap("ramp.r32", ramp().heightMap(), Hooks{}));
    REQUIRE(range.low == 0 && range.high == 16);

    std::filesystem::create_directories("stone");
    take(io::savePng("stone/stone_color.png", evenImage(51, 3)));
    REQUIRE(take(io::loadImage("stone/stone_color.png", {})) == evenImage(51, 3));
    REQUIRE(take(io::loadMask("stone/stone_color.png", Channel::Blue, {})).size() == IVec2(4));
    REQUIRE(take(io::loadMaterialFolder("stone", {})).color == evenImage(51, 3));
}

void useTileSets() {
    std::filesystem::create_directories("tiles");
    for (const char* name : {"height_x0_y0", "height_x1_y0", "splat_x0_y0", "splat_x1_y0"})
        take(io::savePng("tiles/" + std::string(name) + ".png", evenImage(9)));
    const io::TileFolder folder = take(io::listTileFolder("tiles"));
    const io::TileSet& heights = folder.heights;
    REQUIRE(heights.name == "height" && folder.others.size() == 1);
    REQUIRE(io::isTileSet(heights.pattern, {}));

    const io::TileLayout layout{.overlap = 1, .rows = io::TileRows::TopFirst, .tileSize = IVec2(4)};
    REQUIRE(take(io::findTileLayout(heights.pattern, {}, {.tiles = layout})) == layout);
    REQUIRE(take(io::loadHeightMap("tiles", {}, {.tiles = layout})).samples() == IVec2(7, 4));
}

void useModels() {
    REQUIRE(io::checkModelEnding("roof.glb") && !io::checkModelEnding("roof.png"));
    take(io::saveModel("roof.glb", std::array{take(MeshTerrain::create(triangle()))},
                       Tag{.name = "roof"}));
    REQUIRE(io::isModelFile("roof.glb", {}));
    const io::Model model =
        take(io::loadModel("roof.glb", io::ModelFileDesc{.creaseAngle = 45}, {}));
    REQUIRE(model.mesh.desc().faces.size() == 1 && model.layers.size() == 1);
}

io::Scene sceneOfBothKinds() {
    return {.terrains = {grassyRamp()},
            .meshTerrains = {take(MeshTerrain::create(triangle()))},
            .order = {TerrainKind::Mesh, TerrainKind::HeightMap}};
}

void useScenes() {
    io::Scene scene = sceneOfBothKinds();
    take(io::saveScene("scene.toml", scene, Hooks{}));
    const io::SceneOptions options{.space = Space::LeftHandedZUp, .read = {}};
    const io::Scene loaded = take(io::loadScene("scene.toml", options));
    REQUIRE(loaded.order == scene.order && heightAt(loaded.terrains.at(0), {4, 0, 0}).value == 10);

    take(scene.terrains[0].setLayerColor(0, evenImage(51, 3)));
    take(io::compressLayerMaps(scene, 2048, Hooks{}));
    REQUIRE(scene.terrains[0].layer(0).material.packedColor.desc().compression == Compression::Bc3);

    const PackedSliceDesc desc{.kind = SliceKind::Finish, .size = IVec2(4)};
    const PackedSlice plain =
        take(PackedSlice::create(desc, std::vector(desc.totalBytes(), std::byte{})));
    REQUIRE(take(io::compressSlice(plain, Hooks{})).desc().compression == Compression::Bc1);
}

void useWorlds() {
    const std::uint64_t first = take(io::saveWorld("isle.talus", sceneOfBothKinds()));
    const io::SaveWorldOptions options{.tag = {.name = "isle"}, .replaces = first, .hooks = {}};
    const std::uint64_t id = take(io::saveWorld("isle.talus", sceneOfBothKinds(), options));
    REQUIRE(io::isWorldFile("isle.talus", {}));
    const io::World world = take(io::loadWorld("isle.talus", {}));
    REQUIRE(world.id == id && world.tag.name == "isle");

    io::Scene played = world.scene;
    take(played.terrains.at(0).cutHoles({{1, 1}, {1, 1}}));
    const std::vector<std::byte> saveGame = take(io::packChanges(played, world, Hooks{}));
    REQUIRE(take(io::loadChanges(std::span(saveGame), world, {})).terrains.at(0).isHole({1, 1}));
}

} // namespace

void useFiles() {
    useAnArchive();
    useImagesAndHeights();
    useTileSets();
    useModels();
    useScenes();
    useWorlds();
}

} // namespace host
