#include "support/cameras.h"
#include "support/recording_backend.h"
#include "support/slices.h"
#include "worlds.h"

#include <talus/io/compress.h>
#include <talus/io/height_file.h>
#include <talus/io/image_file.h>
#include <talus/map_edit.h>

#include <set>

#ifndef _WIN32
#include <csignal>
#include <sys/resource.h>
#endif

namespace talus::test {
namespace {

using enum ErrorCode;
using ::testing::ElementsAre;

TEST_F(Worlds, ASceneWithEveryFeatureComesBackToTheBit) {
    const io::Scene scene = everyFeature();
    const Tag tag{"isle", "a studio", "2", {{"", "\n"}, {"ключ", std::string(3, '\0')}}};
    const std::uint64_t id = unwrap(io::saveWorld(path, scene, {.tag = tag}));
    for (const io::SceneOptions& options : {io::SceneOptions{}, streamingWith()}) {
        const io::World world = unwrap(io::loadWorld(path, options));
        expectSame(scene, world.scene);
        EXPECT_TRUE(world.tag == tag);
        EXPECT_EQ(world.id, id);
    }
}

// The file is never made again. If a correction changes what `everyFeature` builds, compare what
// that touches with fixed numbers.
TEST_F(Worlds, TheFilesOfVersionOneOpen) {
    const std::string kept = std::filesystem::path(TALUS_KEPT_FILES).string() + "/version1";
    for (const io::SceneOptions& options : {io::SceneOptions{}, streamingWith()}) {
        const io::World world = unwrap(io::loadWorld(kept + ".talus", options));
        const io::Scene expected = everyFeature();
        expectSame(expected, world.scene);
        const Terrain& wooded = world.scene.terrains[0];
        EXPECT_GT(instancesOf(wooded, wooded.foliageId(0)).size(), 50); // So many were compared.
        EXPECT_EQ(world.tag.name, "version 1");
        expectSame(withKeptChanges(expected), unwrap(io::loadChanges(kept + ".changes", world)));
    }
}

TEST_F(Worlds, WhatWasOpenedGoesOnBeingEditedAsTheOriginalDoes) {
    for (const io::SceneOptions& options : {io::SceneOptions{}, streamingWith()}) {
        io::Scene scene = everyFeature();
        io::Scene opened = reopened(scene, options).scene;
        for (io::Scene* one : {&scene, &opened}) {
            Terrain& terrain = one->terrains[0];
            Dice dice;
            for (int kind = static_cast<int>(EditKind::Count); kind-- > 0;) {
                editNear(terrain, {64, 40}, static_cast<EditKind>(kind), dice);
            }
            unwrap(terrain.removeModifier(terrain.modifiers()[0]));
            unwrap(terrain.removeRoad(terrain.roads()[0]));
            tendFoliage(terrain, terrain.foliageId(1), {64, 40});
            unwrap(terrain.setPaintDensity(1.25));
            unwrap(writeMap(one->terrains[1], {into::ControlMap{}, IVec2(62, 62)},
                            makeImage<std::uint32_t>({4, 4}, [](int, int) { return 2; })));
        }
        expectSame(scene, opened);
        expectSame(scene, reopened(opened, options).scene);
    }
}

TEST_F(Worlds, EveryKindOfSampleAndSizeIsLossless) {
    const auto check = [&]<class Sample>(Sample largest, IVec2 size) {
        const Image image = makeImage<Sample>(size, [&](int x, int y) {
            return largest * (std::is_signed_v<Sample> ? 2 * noise(x, y) - 1 : noise(x, y));
        });
        const io::Scene scene = sceneOf(unwrap(Terrain::create(unwrap(HeightMap::create(image)))));
        expectSame(scene, reopened(scene).scene);
        expectSame(scene, reopened(scene, streamingWith()).scene);
    };
    for (const IVec2 size : {IVec2(2, 2), IVec2(65, 66), IVec2(514, 3), IVec2(2, 4099)}) {
        check(std::uint8_t{255}, size);
        check(std::uint16_t{65535}, size);
        check(std::int16_t{32767}, size);
        check(1e-40f, size);
        check(1e11f, size);
    }
}

TEST_F(Worlds, LayerMapsOfUnlikeSizesComeBackPlainAndCompressed) {
    Terrain terrain = flatField({3, 3}).terrain();
    for (const IVec2 size : {IVec2(512, 512), IVec2(800, 600), IVec2(512, 512)}) {
        const auto phase = static_cast<double>(terrain.layerCount());
        unwrap(terrain.addLayer({.material = {.color = wavyMaterial(size, phase).color}}));
    }
    io::Scene compressed = sceneOf(terrain);
    unwrap(io::compressLayerMaps(compressed));
    ASSERT_EQ(compressed.terrains[0].layer(1).material.packedColor.desc().compression,
              Compression::Bc3);
    for (const io::SceneOptions& options : {io::SceneOptions{}, streamingWith()}) {
        const io::Scene plain = reopened(sceneOf(terrain), options).scene;
        EXPECT_EQ(plain.terrains.at(0).layer(1).material.color.size(), IVec2(800, 600));
        expectSame(sceneOf(terrain), plain);
        expectSame(compressed, reopened(compressed, options).scene);
    }
}

TEST_F(Worlds, ControlWordsOfEveryLayerComeBackToTheBit) {
    constexpr std::uint32_t blends[] = {0, 1, 254, 255};
    // As floats, the upper rows are denormal and the lower ones NaN.
    const Image words = makeImage<std::uint32_t>({32, 8}, [&](unsigned x, unsigned y) {
        return x | (31 - x) << 5U | blends[y % 4] << 10U | (x == 0 ? 1U << 18U : 0) |
               (y < 4 ? 0 : 0x7FC00000U);
    });
    Terrain terrain = flatField({32, 8}).terrain();
    unwrap(terrain.setLayer(31, {}));
    unwrap(terrain.setControlMap(words));
    for (const io::SceneOptions& options : {io::SceneOptions{}, streamingWith()}) {
        const io::Scene opened = reopened(sceneOf(terrain), options).scene;
        EXPECT_TRUE(unwrap(opened.terrains.at(0).controlMap()) == words);
    }
}

TEST_F(Worlds, ControlWordsComeBackWhereWholeTilesAreLeftOut) {
    const Image words =
        makeImage<std::uint32_t>({200, 3}, [](int x, int) { return x == 150 ? 1 : 0; });
    Terrain terrain = flatField({200, 3}).terrain();
    unwrap(terrain.setLayer(1, {}));
    unwrap(writeMap(terrain, {into::ControlMap{}, IVec2(150, 0)},
                    makeImage<std::uint32_t>({1, 3}, [](int, int) { return 1; })));
    for (const io::SceneOptions& options : {io::SceneOptions{}, streamingWith()}) {
        const io::Scene opened = reopened(sceneOf(terrain), options).scene;
        EXPECT_TRUE(unwrap(opened.terrains.at(0).controlMap()) == words);
    }
}

TEST_F(Worlds, AMapWithMoreIndexPagesThanAreKeptComesBack) {
    const auto steps = [](int x, int) { return x / 512; };
    const HeightMap map = unwrap(HeightMap::create(makeImage({50 * 512, 2}, steps)));
    const Terrain back = reopened(sceneOf(unwrap(Terrain::create(map)))).scene.terrains.at(0);
    for (int x = 100; x < 50 * 512; x += 512) {
        EXPECT_EQ(back.heightMap().sample({x, 1}), map.sample({x, 1}));
    }
}

TEST_F(Worlds, TheOrderOfTerrainsMustMatchTheirLists) {
    using enum TerrainKind;
    for (const auto& order : {std::vector{Mesh}, std::vector{HeightMap, HeightMap}}) {
        EXPECT_THAT(io::saveWorld(path, {{wideTerraces({3, 3})}, {}, order}),
                    FailsWith(InvalidArgument, "order does not match"));
    }
    EXPECT_THAT(folder.names(), ElementsAre());
}

TEST_F(Worlds, ImagesAreHeldToTheLimitOnPixels) {
    Terrain terrain = flatField({3, 3}).terrain();
    unwrap(terrain.addLayer({.material = {.color = makeImage({5, 4}, std::plus{})}}));
    const Bytes file = bytesOf(sceneOf(terrain));
    EXPECT_OK(io::loadWorld(asSpan(file), {.read = {.limits = {.pixels = 20}}}));
    EXPECT_THAT(io::loadWorld(asSpan(file), {.read = {.limits = {.pixels = 19}}}),
                FailsWith(LimitExceeded, "image 1: its 5x4 pixels are past the limit of 19"));
}

TEST_F(Worlds, WhatIsSharedIsStoredOnceAndSharedAgain) {
    io::Scene scene = everyFeature();
    const std::size_t once = bytesOf(scene).size();
    scene.terrains.resize(30, scene.terrains[0]);
    scene.meshTerrains.resize(30, scene.meshTerrains[0]);
    scene.order.clear();
    EXPECT_LT(bytesOf(scene).size(), once + 1000);
    const io::Scene opened = reopened(scene).scene;
    EXPECT_TRUE(opened.meshTerrains[0].mesh() == opened.meshTerrains[29].mesh());
    EXPECT_TRUE(opened.meshTerrains[0].mesh() == opened.terrains[29].foliage(0).meshes[0].mesh);
    EXPECT_TRUE(opened.terrains[0].layer(0).mask == opened.terrains[29].layer(0).mask);

    Terrain wide = wideTerraces();
    const std::size_t bare = bytesOf(sceneOf(wide)).size();
    unwrap(wide.addModifier({evenImage(255), {9, 9}}));
    EXPECT_LT(bytesOf(sceneOf(wide)).size(), bare * 2);
    EXPECT_EQ(bytesOf(reopened(sceneOf(wide), streamingWith()).scene), bytesOf(sceneOf(wide)));
}

TEST_F(Worlds, TheSameSceneGivesTheSameBytesHoweverItWasHeld) {
    const Bytes first = bytesOf(everyFeature());
    EXPECT_TRUE(bytesOf(everyFeature()) == first);
    EXPECT_TRUE(bytesOf(reopened(everyFeature()).scene) == first);
    EXPECT_TRUE(bytesOf(reopened(everyFeature(), streamingWith()).scene) == first);

    const auto backwards = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        while (count-- > 0) {
            job(count);
        }
    };
    unwrap(io::saveWorld(path, everyFeature(), {.hooks = {.parallelFor = backwards}}));
    EXPECT_TRUE(contentOf(path) == first);
}

TEST_F(Worlds, AnEditLeavesMostOfTheFileAsItWas) {
    const Field rough({1100, 500}, hills);
    const io::SceneOptions options = streamingWith();
    io::Scene scene = reopened(sceneOf(rough.terrain()), options).scene;
    const Bytes before = contentOf(path);
    unwrap(dab(scene.terrains[0], {.radius = 5}, tool::Raise{3}, {-400, 0, -200}));
    const std::uint64_t loads = options.read.streamer->statistics().loads;
    unwrap(io::saveWorld(path, scene));
    EXPECT_LT(options.read.streamer->statistics().loads, loads + 6);

    const Bytes after = contentOf(path);
    std::size_t found = 0;
    for (std::size_t at = 0, from = 0; at + 20000 < before.size(); at += 20000) {
        const std::size_t place = after.find(before.substr(at, 64), from);
        found += place != Bytes::npos ? 20000 : 0;
        from = place != Bytes::npos ? place : from;
    }
    EXPECT_GT(found, before.size() * 9 / 10);
    expectSame(scene, unwrap(io::loadWorld(path)).scene); // `scene` still reads the earlier file.
}

TEST_F(Worlds, AWorldLooksTheSameInEverySpace) {
    const io::Scene scene = everyFeature();
    const io::Scene zUp = reopened(scene, {.space = Space::LeftHandedZUp}).scene;
    for (std::size_t i = 0; i < 2; ++i) {
        const DVec3 point = scene.terrains[i].toWorld({45.5, 7, 29.5});
        const DVec3 expected(point.x, point.z, point.y);
        EXPECT_THAT(zUp.terrains[i].toWorld({45.5, 7, 29.5}), IsNear(expected, 1e-6));
    }
    expectSame(scene, reopened(zUp).scene);
}

TEST_F(Worlds, ASceneFilePlacesAWholeWorld) {
    const io::Scene scene = everyFeature();
    Archive archive{{"isle.talus", bytesOf(scene)}};
    const std::string entry = "[[terrain]]\nworld = 'isle.talus'\n";
    expectSame(scene, unwrap(archive.loadScene(entry)));

    const io::Scene moved = unwrap(archive.loadScene(
        entry + "position = [5, 6, 7]\nrotation = [0, 90, 0]\nscale = [2, -3, 2]"));
    const DVec3 point = scene.terrains[1].toWorld({4, 5, 6}) * DVec3(2, -3, 2);
    EXPECT_THAT(moved.terrains[1].toWorld({4, 5, 6}),
                IsNear(DVec3(point.z + 5, point.y + 6, 7 - point.x), 1e-6));
    EXPECT_THAT(archive.loadScene(entry + "scale = [1, 1, 2]"),
                FailsWith(InvalidArgument, "shear"));
    EXPECT_THAT(archive.loadScene(entry + "spacing = 2"), FailsWith(InvalidArgument, "spacing"));
}

TEST_F(Worlds, MapsThatAreSpilledGiveTheSameWorldAndLeaveNoFile) {
    const Folder spills;
    for (const IVec2 size : {IVec2(130, 1300), IVec2(600, 513), IVec2(2, 2), IVec2(3, 4200)}) {
        const std::string file = folder.path("map.png");
        ASSERT_OK(io::savePng(file, makeImage<std::uint16_t>(size, [&](int x, int y) {
                                  return size.y > 600 && (y < 150 || x + y == 700) ? 0
                                                                                   : terraces(x, y);
                              })));
        const auto sceneWith = [&](const io::ReadOptions& options) {
            Terrain terrain =
                unwrap(Terrain::create(unwrap(io::loadHeightMap(file, {.nodata = 0}, options))));
            unwrap(terrain.setLayer(1, {.mask = unwrap(io::loadMask(file, {}, options))}));
            return sceneOf(terrain);
        };
        io::ReadOptions spilling = streamingWith(2 * mebibyte).read;
        spilling.spillFolder = spills.path("");
        EXPECT_TRUE(bytesOf(sceneWith(spilling)) == bytesOf(sceneWith({}))) << size.y;
    }
    EXPECT_THAT(spills.names(), ElementsAre());
}

TEST_F(Worlds, SpillingNeedsAStreamerAndAFolderWithRoom) {
    const std::string file = folder.write("map.r8", Bytes(9, 'a'));
    EXPECT_THAT(io::loadHeightMap(file, {}, {.spillFolder = folder.path("")}),
                FailsWith(InvalidArgument, "only with a streamer"));
    io::ReadOptions options = streamingWith().read;
    options.spillFolder = folder.path("gone");
    EXPECT_THAT(io::loadHeightMap(file, {}, options),
                FailsWith(FileAccess, "a temporary file cannot be made in " + options.spillFolder));
#ifndef _WIN32
    options.spillFolder = folder.path("");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit none{0, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &none);
    const Result<HeightMap> map = io::loadHeightMap(file, {}, options);
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);
    EXPECT_THAT(map, FailsWith(FileAccess, "a temporary file cannot be written"));
#endif
    EXPECT_THAT(folder.names(), ElementsAre("map.r8"));
}

TEST_F(Worlds, AStreamedWorldSendsThePagesOfTheOriginalAndNeverWaitsForOne) {
    io::Scene scene = everyFeature({300, 140});
    unwrap(scene.terrains[0].setLayerMaterial(2, {})); // Packed slices are read in the upload.
    unwrap(scene.terrains[1].setTransform({}));
    unwrap(scene.terrains[1].setPaintDensity(0));
    const io::SceneOptions options = streamingWith(2 * mebibyte);
    const Streamer& streamer = *options.read.streamer;
    const auto pagesOf = [&](const io::Scene& drawn) {
        RecordingBackend backend;
        Planner planner(backend, {.layerMapSize = 16}, {});
        const View view{.camera = lookDown(160, 400), .cellPixels = 0};
        std::set<std::vector<std::byte>> pages;
        do {
            backend.writes.clear();
            const std::uint64_t loads = streamer.statistics().loads;
            unwrap(planner.upload({.terrains = drawn.terrains, .views = {&view, 1}}));
            EXPECT_EQ(streamer.statistics().loads, loads);
            for (const RecordingBackend::Write& write : backend.writes) {
                if (write.region.rect.size == IVec2(65)) {
                    pages.insert(write.texels);
                }
            }
        } while (serve(streamer) + planner.statistics().pendingUploads > 0);
        return pages;
    };
    const auto expected = pagesOf(scene);
    EXPECT_GT(expected.size(), 60);
    EXPECT_TRUE(std::ranges::includes(pagesOf(reopened(scene, options).scene), expected));
}

TEST_F(Worlds, AGeneratedWorldCanBeSaved) {
    FieldSource source{Field({600, 130}, hills)};
    const io::Scene scene = sceneOf(source.terrain(unwrap(Streamer::create(2 * mebibyte))));
    EXPECT_TRUE(bitsOf(reopened(scene).scene.terrains[0].heightMap()) ==
                bitsOf(source.field.terrain().heightMap()));
}

TEST_F(Worlds, AGeneratedWorldWhoseSourceFailsIsNotSaved) {
    FieldSource source{Field({600, 3}, hills)};
    const io::Scene scene = sceneOf(source.terrain(unwrap(Streamer::create(2 * mebibyte))));
    source.fails = [](const SourceTile& tile) { return tile.level == 0 && tile.position.x == 4; };
    EXPECT_THAT(io::saveWorld(path, scene), FailsWith(FileAccess, "the disc is scratched"));
    EXPECT_THAT(folder.names(), ElementsAre());
}

TEST_F(Worlds, AWorldThatCanNoLongerBeReadIsNotSavedAsAScene) {
    Terrain terrain = flatField({3, 3}).terrain();
    unwrap(terrain.setColorMap(makeImage({600, 3}, [](int x, int) { return x % 200; })));
    const Bytes file = bytesOf(sceneOf(terrain));
    bool unplugged = false;
    io::SceneOptions options = streamingWith();
    options.read.openFile = [&](std::string_view) {
        return Result(io::OpenFile{
            file.size(), [&](std::uint64_t offset, std::span<std::byte> into) {
                std::ranges::copy(asSpan(file).subspan(offset, into.size()), into.begin());
                return unplugged ? Error{FileAccess, "the drive is gone"} : Result<>();
            }});
    };
    const io::Scene scene = unwrap(io::loadWorld("isle.talus", options)).scene;
    unplugged = true;
    EXPECT_THAT(io::saveScene(folder.path("isle.toml"), scene),
                FailsWith(FileAccess, "the drive is gone"));
    EXPECT_THAT(folder.names(), ElementsAre());
}

TEST_F(Worlds, RealElevationTakesLittleMoreRoomThanItsPng) {
    if (std::string_view(TALUS_TEST_DATA).empty()) {
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    }
    for (const std::string name : {"fuji", "puget"}) {
        const std::string png = TALUS_TEST_DATA "/dem/" + name + "_1025_u16.png";
        const Bytes world =
            bytesOf(sceneOf(unwrap(Terrain::create(unwrap(io::loadHeightMap(png))))));
        EXPECT_LE(world.size(), contentOf(png).size() * 5 / 4) << name;
        RecordProperty(name,
                       std::to_string(static_cast<double>(world.size()) / contentOf(png).size()));
    }
}

using SaveGames = Worlds;

io::Scene played(io::Scene scene) {
    Dice dice;
    for (int kind = 0; kind < static_cast<int>(EditKind::Count); ++kind) {
        editNear(scene.terrains[0], {60, 40}, static_cast<EditKind>(kind), dice);
    }
    unwrap(scene.terrains[0].removeModifier(scene.terrains[0].modifiers()[0]));
    unwrap(scene.terrains[0].closeHoles({{0, 0}, {100, 60}}));
    unwrap(scene.terrains[0].setLayerColor(2, speckled(77)));
    unwrap(writeMap(scene.terrains[1], {into::ControlMap{}, IVec2(9, 9)},
                    makeImage<std::uint32_t>({4, 4}, [](int, int) { return 2; })));
    tendFoliage(scene.terrains[0], scene.terrains[0].foliageId(0), {60, 40});
    unwrap(
        scene.terrains[2].addFoliage({.seed = 0, .meshes = {unwrap(foliageCards(leafImage()))}}));
    scene.meshTerrains[1] = block({.position = {1, 2, 3}});
    return scene;
}

TEST_F(SaveGames, HoldOnlyWhatChangedAndGiveItBackHoweverTheWorldIsHeld) {
    const io::World whole = reopened(everyFeature({600, 140}));
    const io::World streamed = unwrap(io::loadWorld(path, streamingWith()));
    const io::Scene expected = played(whole.scene);
    for (const io::World* saver : {&whole, &streamed}) {
        EXPECT_LT(unwrap(io::packChanges(saver->scene, *saver)).size(), 1500);
        const std::vector<std::byte> changes =
            unwrap(io::packChanges(played(saver->scene), *saver));
        const io::World& loader = saver == &whole ? streamed : whole;
        const io::Scene resumed = unwrap(io::loadChanges({changes}, loader));
        expectSame(expected, resumed);
        EXPECT_LT(unwrap(io::packChanges(resumed, loader)).size(), changes.size() * 5 / 4);
    }
}

TEST_F(SaveGames, OfOneDabAreSmallAndWorkOnAGeneratedWorld) {
    FieldSource source{Field({1100, 700}, hills)};
    const Streamer streamer = unwrap(Streamer::create(4 * mebibyte));
    const io::World world{.scene = sceneOf(source.terrain(streamer)), .id = 42};
    io::Scene scene = world.scene;
    unwrap(dab(scene.terrains[0], {.radius = 5}, tool::Raise{3}, {0, 0, 0}));
    const std::vector<std::byte> changes = unwrap(io::packChanges(scene, world));
    EXPECT_LT(changes.size(), 20000);

    const io::World again{.scene = sceneOf(source.terrain(streamer)), .id = 42};
    EXPECT_TRUE(bitsOf(unwrap(io::loadChanges({changes}, again)).terrains[0].heightMap()) ==
                bitsOf(scene.terrains[0].heightMap()));
}

TEST_F(SaveGames, NameTheRightMapWhenARoadChangesNoHeight) {
    Terrain paved = flatField({200, 70}).terrain();
    unwrap(paved.addRoad({{{DVec3(-90, 0, 0)}, {DVec3(-70, 0, 0)}}}));
    unwrap(paved.writeHeights({{190, 5}, {1, 1}}, std::array{1.0f}));
    const io::World whole =
        reopened({{paved, Field({200, 70}, [](int, int) { return 50; }).terrain()}});
    const io::World streamed = unwrap(io::loadWorld(path, streamingWith()));
    for (const auto& [saver, loader] :
         {std::pair(&whole, &streamed), std::pair(&streamed, &whole)}) {
        io::Scene scene = saver->scene;
        unwrap(scene.terrains[1].writeHeights({{1, 1}, {1, 1}}, std::array{7.0f}));
        const std::vector<std::byte> changes = unwrap(io::packChanges(scene, *saver));
        expectSame(scene, unwrap(io::loadChanges({changes}, *loader)));
    }
}

TEST_F(SaveGames, NoticeThatTheirWorldHasChanged) {
    const io::World world = reopened(everyFeature());
    const std::vector<std::byte> changes = unwrap(io::packChanges(played(world.scene), world));
    io::Scene patched = world.scene;
    unwrap(patched.terrains[2].writeHeights({{0, 0}, {1, 1}}, std::array{0.125f}));
    EXPECT_THAT(io::loadChanges({changes}, reopened(patched)), FailsWith(Outdated, "changed"));
    EXPECT_THAT(io::loadWorld({changes}), FailsWith(InvalidArgument, "only the changes"));
    EXPECT_THAT(io::loadChanges(path, world), FailsWith(InvalidArgument, "a whole world"));
}

} // namespace
} // namespace talus::test
