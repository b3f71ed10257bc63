#include "worlds.h"

#include <talus/map_edit.h>

#include <zstd.h>

#include <cstring>

#ifndef _WIN32
#include <csignal>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace talus::test {
namespace {

using enum ErrorCode;
using ::testing::ElementsAre;
using DamagedWorlds = Worlds;

io::Scene smallScene() {
    Terrain terrain = wideTerraces({66, 3});
    unwrap(terrain.setLayer(
        1, {.material = {.color = evenImage(9)}, .mask = makeMask({2, 2}, std::plus{})}));
    unwrap(terrain.cutHoles({{1, 1}, {1, 1}}));
    return {{terrain}, {block({})}, {TerrainKind::HeightMap, TerrainKind::Mesh}};
}

Bytes frameOf(const Bytes& content) {
    ZSTD_CCtx* context = ZSTD_createCCtx();
    ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    Bytes frame(ZSTD_compressBound(content.size()), 0);
    frame.resize(
        ZSTD_compress2(context, frame.data(), frame.size(), content.data(), content.size()));
    ZSTD_freeCCtx(context);
    return frame;
}

Bytes placeOf(std::size_t offset, std::size_t size) {
    return littleEndian(
        {static_cast<std::uint32_t>(offset), 0, static_cast<std::uint32_t>(size), 0}, 4);
}

/// What is in the frame whose place is written at the start of `written`.
Bytes contentAt(const Bytes& file, std::string_view written) {
    std::array<std::uint64_t, 2> place{};
    std::memcpy(place.data(), written.data(), sizeof place);
    Bytes content(4000, 0);
    content.resize(ZSTD_decompress(content.data(), content.size(), &file[place[0]], place[1]));
    return content;
}

Bytes tableOf(const Bytes& file) {
    return contentAt(file, file.substr(file.size() - 24));
}

Bytes sectionOf(const Bytes& file, const std::string& name) {
    const Bytes table = tableOf(file);
    return contentAt(file, table.substr(table.find(name) + 8));
}

Bytes withTable(const Bytes& file, const Bytes& table) {
    const Bytes frame = frameOf(table);
    return file + frame + placeOf(file.size(), frame.size()) + file.substr(0, 8);
}

/// As docs/world-format.md has a later version do it. A section of that name is replaced.
Bytes withSection(const Bytes& file, const std::string& name, std::uint32_t flags,
                  const Bytes& content = "news") {
    Bytes table = tableOf(file);
    const Bytes section = frameOf(content);
    const Bytes entry = name + littleEndian({flags}, 4) + placeOf(file.size(), section.size());
    if (const std::size_t old = table.find(name); old != Bytes::npos) {
        table.replace(old, entry.size(), entry);
    } else {
        ++table[0];
        table += entry;
    }
    return withTable(file + section, table);
}

Bytes word(std::size_t value) {
    return littleEndian({static_cast<std::uint32_t>(value)}, 4);
}

Result<io::World> openPatched(const Bytes& file, const std::string& section, std::size_t at,
                              const Bytes& bytes) {
    const Bytes changed = sectionOf(file, section).replace(at, bytes.size(), bytes);
    return io::loadWorld(asSpan(withSection(file, section, 1, changed)));
}

// The places in records, here and below, are those of docs/world-format.md.
constexpr std::size_t groupsInMap = 34;
constexpr char heightsKind = 0;
constexpr char maskKind = 1;

std::size_t lengthOfMap(const Bytes& maps, std::size_t start) {
    return groupsInMap + 4 + 36 * static_cast<std::size_t>(maps.at(start + groupsInMap));
}

/// Where the first map of that kind starts in the section MAPS, and its number.
std::pair<std::size_t, std::size_t> findMap(const Bytes& maps, char kind) {
    std::size_t start = 4;
    std::size_t number = 1;
    for (; maps.at(start) != kind; ++number) {
        start += lengthOfMap(maps, start);
    }
    return {start, number};
}

/// The first map of that kind is left with one tile, its first.
Bytes withOnlyTile(const Bytes& file, char kind, const Bytes& content) {
    const Bytes tile = frameOf(content);
    const Bytes page = frameOf(word(tile.size()) + Bytes(63 * 4 + 64 * 8, 0));
    Bytes maps = sectionOf(file, "MAPS");
    const std::size_t start = findMap(maps, kind).first;
    maps.replace(start + groupsInMap, lengthOfMap(maps, start) - groupsInMap,
                 word(1) + Bytes(12, 0) + word(file.size()) + word(0) +
                     placeOf(file.size() + tile.size(), page.size()));
    return withSection(withTable(file + tile + page, tableOf(file)), "MAPS", 1, maps);
}

TEST_F(DamagedWorlds, AFileCutAtAnyLengthIsRefused) {
    const Bytes file = bytesOf(smallScene());
    for (std::size_t length = 1; length < file.size(); ++length) {
        ASSERT_THAT(io::loadWorld(asSpan(std::string_view(file).substr(0, length))),
                    FailsWith(DamagedData, length < 8 ? "does not start" : "cut short"));
    }
}

TEST_F(DamagedWorlds, AChangeToAnyByteIsAnErrorOrHarmless) {
    const io::Scene scene = smallScene();
    const Bytes file = bytesOf(scene);
    std::size_t refused = 0;
    for (std::size_t at = 0; at < file.size(); ++at) {
        Bytes changed = file;
        changed[at] = static_cast<char>(changed[at] ^ 1 << at % 8);
        if (const Result<io::World> world = io::loadWorld(asSpan(changed))) {
            expectSame(scene, world->scene);
        } else {
            ++refused;
        }
    }
    EXPECT_GT(refused, file.size() * 3 / 4); // A whole map's coarse levels are not read.
}

TEST_F(DamagedWorlds, ADamagedTileIsReportedAndTheRestIsReadEditedAndSaved) {
    const Terrain original = wideTerraces();
    Bytes file = bytesOf(sceneOf(original));
    std::uint64_t lastRead = 0;
    bool unplugged = false;
    io::SceneOptions options = streamingWith();
    options.read.openFile = [&](std::string_view) {
        return Result(
            io::OpenFile{file.size(), [&](std::uint64_t offset, std::span<std::byte> into) {
                             lastRead = offset;
                             std::memcpy(into.data(), &file[offset], into.size());
                             return unplugged ? Error{FileAccess, "the drive is gone"} : Result<>();
                         }});
    };
    const auto open = [&] { return unwrap(io::loadWorld("isle.talus", options)).scene; };
    const DVec3 there = original.toWorld({330, 0, 70});
    const DVec3 beside = original.toWorld({310, 0, 70});
    heightAt({open().terrains[0], Loading::Wait}, there);
    file[lastRead + 16] ^= 1;

    io::Scene scene = open();
    Terrain& terrain = scene.terrains[0];
    const char* const place = "(heights), tile (5, 1) of level 0 (columns 320 to 384, rows "
                              "64 to 128): it is damaged";
    EXPECT_THAT(loadArea({&terrain, 1}, {there, 1}), FailsWith(DamagedData, place));
    EXPECT_THAT(io::loadWorld(asSpan(file)), FailsWith(DamagedData, place));
    EXPECT_EQ(heightAt({terrain, Loading::Wait}, there).status, QueryStatus::NotLoaded);
    ASSERT_OK(terrain.writeHeights({{310, 70}, {1, 1}}, std::array{5.0f}));

    Archive listener{};
    ASSERT_OK(io::saveWorld(path, scene, {.hooks = listener.options().hooks}));
    EXPECT_THAT(listener.warnings, ElementsAre(::testing::HasSubstr(place)));
    const Terrain saved = unwrap(io::loadWorld(path, streamingWith())).scene.terrains[0];
    EXPECT_EQ(heightAt({saved, Loading::Wait}, beside).value, 5);
    EXPECT_EQ(heightAt({saved, Loading::Wait}, there).status, QueryStatus::NotLoaded);

    const Bytes earlier = contentOf(path);
    unplugged = true;
    EXPECT_THAT(io::saveWorld(path, scene), FailsWith(FileAccess, "the drive is gone"));
    EXPECT_TRUE(contentOf(path) == earlier);
}

TEST_F(DamagedWorlds, WhateverTileOrIndexIsDamagedAnEditElsewhereCanBeSaved) {
    const Bytes file = bytesOf(sceneOf(wideTerraces({600, 70})));
    int saves = 0;
    for (std::size_t at = file.find("\x28\xB5\x2F\xFD"); at != Bytes::npos;
         at = file.find("\x28\xB5\x2F\xFD", at + 1)) {
        Bytes changed = file;
        changed[at + 12] ^= 1; // Within each frame in turn.
        Archive archive{{"a.talus", changed}};
        io::SceneOptions options = streamingWith();
        options.read.openFile = archive.options().openFile;
        Result<io::World> world = io::loadWorld("a.talus", options);
        if (!world || !world->scene.terrains[0].writeHeights({{5, 5}, {1, 1}}, std::array{3.0f})) {
            continue;
        }
        EXPECT_EQ(
            reopened(world->scene, streamingWith()).scene.terrains[0].heightMap().sample({5, 5}), 3)
            << at;
        ++saves;
    }
    EXPECT_GT(saves, 20 + 5 + 3); // The tiles of levels 0, 1 and 2, but for one, and some pages.
}

TEST_F(DamagedWorlds, UnreadableGroundIsNotTakenForAVoid) {
    const auto voidAt = [](int x, int y) { return x + y == 0 ? NAN : 1.0f + x; };
    Bytes file = bytesOf(sceneOf(Field({300, 3}, voidAt).terrain()));
    bool unplugged = false;
    io::SceneOptions options = streamingWith();
    options.read.openFile = [&](std::string_view) {
        return Result(
            io::OpenFile{file.size(), [&](std::uint64_t offset, std::span<std::byte> into) {
                             std::memcpy(into.data(), &file[offset], into.size());
                             return unplugged ? Error{FileAccess, "the drive is gone"} : Result<>();
                         }});
    };
    Terrain terrain = unwrap(io::loadWorld("isle.talus", options)).scene.terrains[0];
    unplugged = true;
    const Image patch = makeImage<float>({300, 3}, [](int x, int) { return x == 9 ? 2 : NAN; });
    EXPECT_THAT(writeMap(terrain, {}, patch), FailsWith(FileAccess, "the drive is gone"));
}

TEST_F(DamagedWorlds, LaterVersionsAreReadAsFarAsTheyAllow) {
    const io::Scene scene = smallScene();
    Bytes file = bytesOf(scene);
    Archive archive{{"a.talus", withSection(file, "NEWS", 0)}};
    expectSame(scene, unwrap(io::loadWorld("a.talus", {.read = archive.options()})).scene);
    EXPECT_THAT(archive.warnings, ElementsAre(::testing::HasSubstr("section NEWS")));
    EXPECT_THAT(io::loadWorld(asSpan(withSection(file, "NEWS", 1))),
                FailsWith(Unsupported, "later release of Talus, for its section NEWS"));
    file[8] = 2;
    EXPECT_THAT(io::loadWorld(asSpan(file)), FailsWith(Unsupported, "format version 2"));
}

TEST_F(DamagedWorlds, FoliageIsCheckedFieldByField) {
    Terrain terrain = flatField({9, 9}).terrain();
    const FoliageId id = unwrap(terrain.addFoliage({.name = "MARK", .density = 1, .drawn = false}));
    const Instances grown = instancesOf(terrain, id);
    unwrap(terrain.setFoliageEdits(id, {.removed = {grown[0].id, grown[1].id}}));
    const Bytes file = bytesOf(sceneOf(terrain));
    const Bytes records = sectionOf(file, "TERR");
    const auto openWith = [&](std::size_t at, const Bytes& bytes) {
        return openPatched(file, "TERR", at, bytes);
    };

    const std::size_t name = records.find("MARK");
    const std::size_t removed = records.size() - 12 - 16;
    EXPECT_EQ(unwrap(openWith(name + 20, floatFile({2}))).scene.terrains[0].foliage(0).density, 2);
    EXPECT_THAT(openWith(name + 12, word(2)), FailsWith(Unsupported, "placement version 2"));
    EXPECT_THAT(openWith(name + 20, floatFile({NAN})), FailsWith(DamagedData, "density"));
    EXPECT_THAT(openWith(name + 20, floatFile({1e9})), FailsWith(LimitExceeded, "density"));
    EXPECT_THAT(openWith(name + 24, word(1)), FailsWith(DamagedData, "wrong kind"));
    EXPECT_THAT(openWith(name - 8, word(1)), FailsWith(DamagedData, "ids make no sense"));
    EXPECT_THAT(openWith(removed, records.substr(removed + 8, 8)),
                FailsWith(DamagedData, "single instances"));
    EXPECT_THAT(openWith(removed, word(5) + word(0)), FailsWith(DamagedData, "no instance 5"));
    for (const std::size_t count : {name - 12, removed - 4, removed + 16}) {
        EXPECT_THAT(openWith(count, word(~0U)), FailsWith(DamagedData, "ends too soon"));
    }

    const Bytes layer = records.substr(name - 8, records.size() - 4 - (name - 8));
    Bytes crowded = records.substr(0, name - 12) + word(4097);
    for (int i = 0; i < 4097; ++i) {
        crowded += layer;
    }
    EXPECT_THAT(io::loadWorld(asSpan(withSection(file, "TERR", 1, crowded + word(4097)))),
                FailsWith(DamagedData, "4097 foliage layers"));

    unwrap(terrain.setFoliageEdits(id, {.placed = std::vector<PlacedInstance>(1000)}));
    EXPECT_THAT(
        io::loadWorld(asSpan(bytesOf(sceneOf(terrain))), {.read = {.limits = {.bytes = 500'000}}}),
        FailsWith(LimitExceeded, "what it loads"));
}

TEST_F(DamagedWorlds, FoliageNeedsItsLayerAndItsMesh) {
    Terrain terrain = flatField({9, 9}).terrain();
    unwrap(terrain.setLayer(0, {}));
    unwrap(terrain.addFoliage({.name = "MARK",
                               .growsOn = terrain.layerId(0),
                               .meshes = {unwrap(foliageCards(leafImage()))}}));
    const Bytes file = bytesOf(sceneOf(terrain));
    const Bytes records = sectionOf(file, "TERR");
    const std::size_t growsOn = records.find("MARK") + 29;
    const std::size_t mesh = records.find('\1' + word(1) + word(1) + word(1), growsOn) + 5;
    EXPECT_THAT(openPatched(file, "TERR", growsOn, word(9)),
                FailsWith(DamagedData, "a layer that it never had"));
    EXPECT_THAT(openPatched(file, "TERR", mesh, word(0)), FailsWith(DamagedData, "lacks a mesh"));
}

TEST_F(DamagedWorlds, RecordsAreCheckedFieldByField) {
    Terrain terrain = wideTerraces({66, 3});
    unwrap(terrain.setLayer(1, {.name = "MARK"}));
    unwrap(terrain.writePaint(terrain.layerId(1), {{1, 1}, {1, 1}}, std::array{0.5f}));
    unwrap(terrain.setColorMap(speckled(1)));
    const Bytes file = bytesOf(sceneOf(terrain));
    const Bytes records = sectionOf(file, "TERR");
    const std::size_t end = records.size();
    const auto [heights, number] = findMap(sectionOf(file, "MAPS"), heightsKind);
    const std::size_t mask = findMap(sectionOf(file, "MAPS"), maskKind).first;
    const Bytes notANumber(8, '\xFF');
    const std::tuple<const char*, std::size_t, Bytes, const char*> faults[] = {
        {"TERR", 86, word(0), "terrain 1: it has no heights"},
        {"TERR", records.find("MARK") - 8, word(9), "its layers' ids make no sense"},
        {"TERR", end - 53, word(7), "brushed paint does not fit"},
        {"TERR", end - 45, floatFile({2}), "its surface makes no sense"},
        {"TERR", end - 36, word(0), "colour map's channels differ in size"},
        {"TERR", end - 20, word(0), "terrain 1: its maps differ in size"},
        {"HMAP", 4, word(0), "height map 1: its maps differ in size"},
        {"HMAP", 24, notANumber, "its range makes no sense"},
        {"MAPS", heights + 1, word(1), "(heights): it claims a size of 1x3"},
        {"MAPS", heights + 9, notANumber, "its heights are out of range"},
        {"MAPS", heights + 30, word(number), "cannot be based on map"},
        {"MAPS", heights + 38, word(~0U), "its index is out of order"},
        {"MAPS", heights + 38 + 36, word(0), "its index is out of order"},
        {"MAPS", mask + 25, floatFile({2}), "(mask): its blank value is not from 0 to 1"}};
    for (const auto& [section, at, bytes, words] : faults) {
        EXPECT_THAT(openPatched(file, section, at, bytes), FailsWith(DamagedData, words));
    }
    EXPECT_THAT(openPatched(bytesOf({.meshTerrains = {block({})}}), "TERR", 86, word(0)),
                FailsWith(DamagedData, "terrain 1: it has no mesh"));
}

TEST_F(DamagedWorlds, TilesWithSoundChecksumsAreStillChecked) {
    const Bytes file = bytesOf(smallScene());
    const auto openWithEven = [&](char kind, float value) {
        return io::loadWorld(asSpan(withOnlyTile(file, kind, Bytes{4, 0} + floatFile({value}))));
    };
    EXPECT_OK(openWithEven(maskKind, 1));
    for (const float value : {-0.5f, 1.5f, NAN}) {
        EXPECT_THAT(openWithEven(maskKind, value), FailsWith(DamagedData, "not from 0 to 1"));
    }
    EXPECT_THAT(openWithEven(heightsKind, INFINITY), FailsWith(DamagedData, "out of range"));
    EXPECT_THAT(openWithEven(heightsKind, 1), FailsWith(DamagedData, "lacks some of its tiles"));
    EXPECT_THAT(
        io::loadWorld(folder.write("a.talus", withOnlyTile(file, heightsKind, Bytes{1, 0, 0})),
                      streamingWith()),
        FailsWith(DamagedData, "it is not in the file"));
}

TEST_F(DamagedWorlds, AStreamedMapsBaseMayHaveNoBase) {
    const Bytes file = bytesOf(smallScene());
    Bytes maps = sectionOf(file, "MAPS");
    const auto [start, number] = findMap(maps, heightsKind);
    const Bytes shape = maps.substr(start, 30);
    const std::size_t next = static_cast<std::size_t>(maps[0]) + 1;
    maps = word(next + 1) + maps.substr(4) + shape + word(number) + word(0) + shape + word(next) +
           word(0);
    EXPECT_THAT(
        io::loadWorld(folder.write("a.talus", withSection(file, "MAPS", 1, maps)), streamingWith()),
        FailsWith(DamagedData, "cannot be based on map " + std::to_string(next)));
}

TEST_F(DamagedWorlds, APackedSliceNeedsEveryMipLevelInFull) {
    Terrain terrain = flatField({3, 3}).terrain();
    const PackedSlice slice = unwrap(PackedSlice::create(
        {.compression = Compression::Uncompressed, .size = {2, 2}}, asSpan(Bytes(20, 'a'))));
    unwrap(terrain.addLayer({.material = {.packedColor = slice}}));
    const Bytes file = bytesOf(sceneOf(terrain));
    const Bytes record = sectionOf(file, "SLIC");
    const std::size_t levels = record.size() - 32;
    EXPECT_THAT(openPatched(file, "SLIC", levels, record.substr(levels + 16)),
                FailsWith(DamagedData, "mip level 0: it ends too soon"));
    const Bytes fewer = record.substr(0, levels - 4) + word(1) + record.substr(levels, 16);
    EXPECT_THAT(io::loadWorld(asSpan(withSection(file, "SLIC", 1, fewer))),
                FailsWith(DamagedData, "mip level 1: it is not in the file"));
}

TEST_F(DamagedWorlds, TheTableMayLackTheTagButNotTheTerrains) {
    const Bytes file = bytesOf(smallScene());
    const auto openWithout = [&](const std::string& name) {
        Bytes table = tableOf(file);
        --table[0];
        return io::loadWorld(asSpan(withTable(file, table.erase(table.find(name), 24))));
    };
    expectSame(smallScene(), unwrap(openWithout("TAGS")).scene);
    EXPECT_THAT(openWithout("TERR"), FailsWith(DamagedData, "it has no terrain"));
    EXPECT_THAT(io::loadWorld(asSpan(withTable(file, tableOf(file) + "!"))),
                FailsWith(DamagedData, "the table of sections: it goes on past its end"));
}

TEST_F(DamagedWorlds, LimitsHoldForWhatIsLoadedAndNotForWhatIsStreamed) {
    unwrap(io::saveWorld(path, smallScene()));
    EXPECT_THAT(io::loadWorld(path, {.read = {.limits = {.pixels = 100}}}),
                FailsWith(LimitExceeded, "66x3"));
    EXPECT_THAT(io::loadWorld(path, {.read = {.limits = {.triangles = 11}}}),
                FailsWith(LimitExceeded, "12 triangles"));
    EXPECT_THAT(io::loadWorld(path, {.read = {.limits = {.bytes = 15000}}}),
                FailsWith(LimitExceeded, "what it loads"));
    io::SceneOptions options = streamingWith();
    options.read.limits.pixels = 100;
    EXPECT_OK(io::loadWorld(path, options));
    EXPECT_THAT(io::saveWorld(path, {}), FailsWith(InvalidArgument, "at least one terrain"));
}

TEST_F(DamagedWorlds, ASecondWriterIsRefusedAndNothingIsLost) {
    const std::uint64_t opened = unwrap(io::saveWorld(path, sceneOf(wideTerraces({9, 9}))));
    Result<std::uint64_t> meanwhile = 0;
    const auto interfere = [&](std::string_view, float) {
        meanwhile = io::saveWorld(path, sceneOf(wideTerraces({5, 5})));
        return true;
    };
    const std::uint64_t theirs = unwrap(
        io::saveWorld(path, smallScene(), {.replaces = opened, .hooks = {.progress = interfere}}));
    EXPECT_THAT(meanwhile, FailsWith(FileAccess, "another save of it is under way"));
    EXPECT_THAT(io::saveWorld(path, sceneOf(wideTerraces({5, 5})), {.replaces = opened}),
                FailsWith(Outdated, "another program has saved"));
    EXPECT_EQ(unwrap(io::loadWorld(path)).id, theirs);
    EXPECT_THAT(folder.names(), ElementsAre("wörld.talus"));
}

#ifndef _WIN32
/// Saves an edit over the world that it streams from.
class InterruptedSaves : public Worlds {
protected:
    InterruptedSaves() {
        unwrap(edited.terrains[0].writeHeights({{1, 1}, {1, 1}}, std::array{5.0f}));
    }

    std::uint64_t idOnDisk() const { return unwrap(io::loadWorld(path)).id; }

    io::World old = reopened(smallScene(), streamingWith());
    io::Scene edited = old.scene;
};

TEST_F(InterruptedSaves, ADiskThatIsFullAfterAnyByteLeavesTheOldWorld) {
    const std::size_t size = bytesOf(edited).size();
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    for (std::size_t room = 0; room <= size; room += room < size - 30 ? 7 : 1) {
        const rlimit small{room, usual.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
        const Result<std::uint64_t> saved = io::saveWorld(path, edited);
        setrlimit(RLIMIT_FSIZE, &usual);
        EXPECT_EQ(static_cast<bool>(saved), room == size);
        EXPECT_EQ(idOnDisk(), saved ? *saved : old.id) << room;
        EXPECT_THAT(folder.names(), ElementsAre("wörld.talus"));
    }
    std::signal(SIGXFSZ, handler);
    expectSame(edited, unwrap(io::loadWorld(path)).scene);
}

TEST_F(InterruptedSaves, ACancelOrAKillAtAnyStepLeavesTheOldWorld) {
    int steps = 0;
    for (;; ++steps) {
        int left = steps;
        const auto untilThen = [&](std::string_view, float) { return left-- > 0; };
        if (io::saveWorld(path, edited, {.hooks = {.progress = untilThen}})) {
            break;
        }
        ASSERT_EQ(idOnDisk(), old.id);

        const pid_t child = fork();
        if (child == 0) {
            left = steps;
            const auto killThen = [&](std::string_view, float) {
                return left-- > 0 || raise(SIGKILL) != 0;
            };
            (void)io::saveWorld(path, edited, {.hooks = {.progress = killThen}});
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        ASSERT_TRUE(WIFSIGNALED(status));
        ASSERT_EQ(idOnDisk(), old.id);
    }
    EXPECT_GT(steps, 5);
    expectSame(edited, unwrap(io::loadWorld(path)).scene);
    EXPECT_THAT(folder.names(), ElementsAre("wörld.talus")); // What the kills left was taken over.
}
#endif

} // namespace
} // namespace talus::test
