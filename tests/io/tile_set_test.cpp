#include "elevation_files.h"
#include "support/fields.h"

#include <talus/io/image_file.h>
#include <talus/io/tile_set.h>

#include <cmath>

namespace talus::test {
namespace {

using io::TileRows;
using testing::AllOf;
using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr io::HeightFileDesc asStored{.range = HeightRange{0, 65535}};

using Relief = std::function<double(int x, int y)>;

double rollingHills(int x, int y) {
    return 20000 + 9000 * std::sin(x * 0.13 + y * 0.05) + 7000 * std::cos(y * 0.11 - x * 0.03) +
           (x * 37 + y * y * 11) % 101;
}

/// How a program cuts a map up.
struct TiledExport {
    IVec2 count{3, 2};
    IVec2 tile{17, 13};
    int overlap = 1;
    TileRows rows = TileRows::TopFirst;
    std::function<std::string(int x, int y)> name = [](int x, int y) {
        return "h_x" + std::to_string(x) + "_y" + std::to_string(y) + ".png";
    };

    IVec2 size() const { return count * (tile - overlap) + overlap; }

    std::map<std::string, Bytes> files(const Relief& relief = rollingHills) const {
        std::map<std::string, Bytes> made;
        forEachPlace(count, [&](IVec2 place) {
            std::vector<std::uint32_t> samples;
            forEachPlace(tile, [&](IVec2 pixel) {
                const IVec2 at = place * (tile - overlap) + pixel;
                samples.push_back(static_cast<std::uint32_t>(relief(at.x, at.y)));
            });
            const std::string path =
                name(place.x, rows == TileRows::TopFirst ? place.y : count.y - 1 - place.y);
            made[path] = path.ends_with(".r16") ? littleEndian(samples, 2)
                                                : pngFile({.size = tile, .bits = 16}, samples);
        });
        return made;
    }

    std::vector<double> whole(const Relief& relief = rollingHills) const {
        std::vector<double> samples;
        forEachPlace(size(), [&](IVec2 at) { samples.push_back(std::floor(relief(at.x, at.y))); });
        return samples;
    }

    TiledExport named(const char* format) const {
        TiledExport renamed = *this;
        renamed.name = [format = std::string(format)](int x, int y) {
            std::string path = format;
            path.replace(path.find('X'), 1, std::to_string(x));
            return path.replace(path.find('Y'), 1, std::to_string(y));
        };
        return renamed;
    }
};

class Tiles : public testing::Test {
protected:
    void pack(const TiledExport& tiles, const Relief& relief = rollingHills) {
        archive.files.merge(tiles.files(relief));
    }
    void write(const TiledExport& tiles, const Relief& relief = rollingHills) {
        for (const auto& [name, content] : tiles.files(relief)) {
            folder.write(name, content);
        }
    }
    Result<HeightMap> unpack(const io::TileLayout& layout = {}) {
        io::ReadOptions options = archive.options();
        options.tiles = layout;
        return io::loadHeightMap("h_x{x}_y{y}.png", asStored, options);
    }
    Result<HeightMap> read(const std::string& name = "") const {
        return io::loadHeightMap(folder.path(name), asStored);
    }

    Archive archive{};
    Folder folder;
};

TEST_F(Tiles, TheSeamsTellTheOverlapAndTheOrderOfRows) {
    for (const IVec2 count : {IVec2(3, 2), IVec2(1, 3), IVec2(2, 1), IVec2(1, 1), IVec2(4, 4)}) {
        for (const int overlap : {0, 1, 2, 5}) {
            for (const TileRows rows : {TileRows::TopFirst, TileRows::BottomFirst}) {
                const TiledExport tiles{.count = count, .overlap = overlap, .rows = rows};
                archive.files = tiles.files();
                const Result<HeightMap> map = unpack();
                ASSERT_EQ(unwrap(map).samples(), tiles.size()) << overlap;
                EXPECT_EQ(samplesOf(map), tiles.whole());
            }
        }
    }
    EXPECT_THAT(archive.warnings, IsEmpty());
}

TEST_F(Tiles, WhatTheSeamsShowedIsSaid) {
    pack({.rows = TileRows::BottomFirst});
    std::vector<std::string> messages;
    io::ReadOptions options = archive.options();
    options.hooks.log = [&](LogLevel level, std::string_view message) {
        EXPECT_EQ(level, LogLevel::Info);
        messages.emplace_back(message);
    };
    ASSERT_OK(io::loadImage("h_x{x}_y{y}.png", options));
    EXPECT_THAT(messages, ElementsAre(AllOf(HasSubstr("3 x 2 tiles of 17 x 13"),
                                            HasSubstr("lowest y is at the bottom"),
                                            HasSubstr("share their borders"))));
}

TEST_F(Tiles, AnIslandIsNotJoinedAlongItsFlatSea) {
    const Relief island = [](int x, int y) {
        return std::max(0.0, 12 - std::hypot(x - 17, y - 14)) * rollingHills(x, y) / 12;
    };
    for (const TileRows rows : {TileRows::TopFirst, TileRows::BottomFirst}) {
        const TiledExport tiles{{2, 2}, {16, 16}, 0, rows};
        archive.files = tiles.files(island);
        EXPECT_EQ(samplesOf(unpack()), tiles.whole(island));
    }
    EXPECT_THAT(archive.warnings, IsEmpty());
}

TEST_F(Tiles, BordersThatAreEqualBySymmetryAreNotTakenAsShared) {
    const Relief cone = [](int x, int y) { return 1000 * std::hypot(x - 15.5, y - 15.5); };
    const TiledExport tiles{{2, 2}, {16, 16}, 0};
    pack(tiles, cone);
    EXPECT_EQ(samplesOf(unpack()), tiles.whole(cone));
}

TEST_F(Tiles, SeamsThatTellNothingGiveWarningsThatNameTheFlags) {
    pack({}, [](int, int) { return 7; });
    EXPECT_EQ(unwrap(unpack()).samples(), IVec2(49, 25));
    EXPECT_THAT(archive.warnings,
                ElementsAre(HasSubstr("--tile-rows"), HasSubstr("--tile-overlap")));
}

TEST_F(Tiles, AGivenLayoutHoldsWhateverTheSeamsShow) {
    pack({});
    const HeightMap map = unwrap(unpack({0, TileRows::BottomFirst}));
    EXPECT_EQ(map.samples(), IVec2(51, 26));
    EXPECT_EQ(map.sample({17, 0}), std::floor(rollingHills(16, 12)));
    EXPECT_THAT(unpack({13}), FailsWith(ErrorCode::InvalidArgument, "cannot overlap by 13"));
    EXPECT_THAT(unpack({-1}), FailsWith(ErrorCode::InvalidArgument, "cannot overlap by -1"));
}

TEST_F(Tiles, AFolderIsReadHoweverItsTilesAreNumbered) {
    const std::function<std::string(int, int)> namings[] = {
        [](int x, int y) {
            return "wm/Height Output_x" + std::to_string(x) + "_y" + std::to_string(y) + ".r16";
        },
        [](int x, int y) {
            return "gaea/Erosion_y0" + std::to_string(y + 1) + "_x0" + std::to_string(x + 1) +
                   ".png";
        },
        [](int x, int y) {
            return "part/max2y3_X" + std::to_string(x + 9) + "Y" + std::to_string(y - 1) +
                   "_16.PNG";
        },
        [](int x, int y) {
            return "nodes/Out/x" + std::to_string(x) + "-y" + std::to_string(y) + ".png";
        }};
    for (const auto& naming : namings) {
        const TiledExport tiles{.tile = {16, 16}, .name = naming};
        write(tiles);
        const std::string first = naming(0, 0), top = first.substr(0, first.find('/'));
        folder.write(first + ".meta", "Unity's");
        folder.write(top + "/._h_x0_y0.png", "macOS's");
        EXPECT_EQ(samplesOf(read(top)), tiles.whole()) << first;
    }
}

TEST_F(Tiles, APatternFindsPaddedNumbersFromOneWithoutListingAFolder) {
    const TiledExport tiles{.count = {11, 2}, .name = [](int x, int y) {
                                return std::to_string(1001 + y).substr(1) + "/" +
                                       std::to_string(1001 + x).substr(1) + ".png";
                            }};
    pack(tiles);
    write(tiles);
    EXPECT_EQ(samplesOf(io::loadHeightMap("{y}/{x}.png", asStored, archive.options())),
              tiles.whole());
    EXPECT_EQ(samplesOf(read("{y}/{x}.png")), tiles.whole());
}

TEST_F(Tiles, TheHeightsAreToldFromAFoldersOtherSets) {
    write(TiledExport().named("splat_xX_yY.png"), [](int, int) { return 1; });
    write(TiledExport().named("height_mask_xX_yY.png"), [](int, int) { return 2; });
    write(TiledExport().named("erosion_xX_yY.png"));
    EXPECT_EQ(samplesOf(read()), TiledExport().whole());
    EXPECT_THAT(io::loadImage(folder.path("")),
                FailsWith(ErrorCode::InvalidArgument, "splat_x{x}_y{y}.png"));

    write(TiledExport().named("flow_xX_yY.png"));
    EXPECT_THAT(read(), FailsWith(ErrorCode::InvalidArgument, "flow_x{x}_y{y}.png"));
    EXPECT_EQ(samplesOf(read("flow_x{x}_y{y}.png")), TiledExport().whole());

    write(TiledExport().named("Height_xX_yY.png"));
    const io::TileFolder sets = unwrap(io::listTileFolder(folder.path("")));
    EXPECT_EQ(sets.heights.pattern, folder.path("Height_x{x}_y{y}.png"));
    const auto named = [](const char* name) { return Field(&io::TileSet::name, name); };
    EXPECT_THAT(sets.others,
                ElementsAre(named("erosion"), named("flow"), named("height_mask"), named("splat")));
}

TEST_F(Tiles, AnyMissingTileIsAnErrorThatNamesIt) {
    const TiledExport tiles{.count = {3, 3}};
    for (const auto& [name, content] : tiles.files()) {
        archive.files = tiles.files();
        archive.files.erase(name);
        EXPECT_THAT(unpack(), FailsWith(ErrorCode::FileAccess, name));
        write(tiles);
        std::filesystem::remove(folder.path(name));
        EXPECT_THAT(read(), FailsWith(ErrorCode::FileAccess, name + " is missing"));
    }
    archive.files = tiles.files();
    std::erase_if(archive.files, [](const auto& file) { return file.first.starts_with("h_x1"); });
    EXPECT_THAT(unpack(), FailsWith(ErrorCode::FileAccess, "h_x1_y0.png"));
}

TEST_F(Tiles, NoTilesAndDoubledTilesAreErrors) {
    EXPECT_THAT(read(), FailsWith(ErrorCode::FileAccess, "the folder has no tiles"));
    EXPECT_THAT(read("h_{x}_{y}.png"), FailsWith(ErrorCode::FileAccess, "no file has such a name"));
    EXPECT_THAT(unpack(), FailsWith(ErrorCode::FileAccess, "no file has such a name"));
    write({});
    folder.write("h_x01_y0.png", "");
    EXPECT_THAT(read(), FailsWith(ErrorCode::InvalidArgument, "are the same tile"));
}

TEST_F(Tiles, TooSmallTooWideAndEndlessSetsAreErrors) {
    pack({.tile = {1, 5}, .overlap = 0});
    EXPECT_THAT(unpack(),
                FailsWith(ErrorCode::InvalidArgument, "2 x 2 pixels, and h_x0_y0.png has 1 x 5"));

    const Bytes wide = "P5 600000 2 255\n" + Bytes(1200000, '\0');
    archive.files = {{"h_x0_y0.png", wide}, {"h_x1_y0.png", wide}};
    EXPECT_THAT(unpack({0}),
                FailsWith(ErrorCode::LimitExceeded, "2 x 1 tiles of 600000 x 2 pixels are more"));

    const auto openAnyName = [](std::string_view) { return io::OpenFile::holding({}); };
    EXPECT_THAT(io::loadImage("{x}_{y}.png", {.openFile = openAnyName}),
                FailsWith(ErrorCode::LimitExceeded, "more than 4096 tiles a side"));
}

TEST_F(Tiles, ANameWithNoNumberWhereThePatternHasOneIsNoTile) {
    write({});
    folder.write("h_xold_y0.png", "");
    folder.write("h_x0_y99999999999.png", "");
    EXPECT_EQ(samplesOf(read("h_x{x}_y{y}.png")), TiledExport().whole());
}

TEST_F(Tiles, ATileThatIsUnlikeTheOthersOrDamagedIsAnErrorThatNamesIt) {
    pack({});
    Bytes& last = archive.files["h_x2_y1.png"];
    last.resize(last.size() - 5);
    EXPECT_THAT(unpack({1, TileRows::TopFirst}),
                FailsWith(ErrorCode::DamagedData, "h_x2_y1.png: the file is cut short"));
    last =
        pngFile({.size = {17, 12}, .bits = 16}, std::vector<std::uint32_t>(std::size_t{17} * 12));
    EXPECT_THAT(unpack(), FailsWith(ErrorCode::InvalidArgument, "h_x2_y1.png has 17 x 12 pixels"));
    last = pngFile({.size = {17, 13}}, std::vector<std::uint32_t>(std::size_t{17} * 13));
    EXPECT_THAT(unpack(), FailsWith(ErrorCode::InvalidArgument, "unsigned 8-bit channel, but"));

    archive.files = {{"h_x0_y0.png", tiffFile({.nodata = "1"}, {1, 2, 3, 4, 5, 6})},
                     {"h_x1_y0.png", tiffFile({.nodata = "2"}, {1, 2, 3, 4, 5, 6})}};
    EXPECT_THAT(unpack(), FailsWith(ErrorCode::InvalidArgument, "nodata"));
}

TEST_F(Tiles, TheLimitsHoldForTheWholeAndTheHostCanCancel) {
    pack({});
    io::ReadOptions options = archive.options();
    options.limits.pixels = 49 * 25 - 1;
    EXPECT_THAT(io::loadImage("h_x{x}_y{y}.png", options),
                FailsWith(ErrorCode::LimitExceeded, "49 x 25"));
    options.hooks.progress = [](std::string_view, float) { return false; };
    EXPECT_THAT(io::loadImage("h_x{x}_y{y}.png", options),
                FailsWith(ErrorCode::Cancelled, "tiles"));
}

TEST_F(Tiles, OnlyOneRowOfThemIsOpenAtATime) {
    pack({.count = {3, 5}});
    const auto token = std::make_shared<int>();
    long mostOpen = 0;
    io::ReadOptions options = archive.options();
    options.openFile = [&, open = options.openFile](std::string_view path) {
        Result<io::OpenFile> file = open(path);
        if (file) {
            mostOpen = std::max(mostOpen, token.use_count());
            const auto held = std::make_shared<std::shared_ptr<int>>(token);
            file->read = [held, read = file->read](std::uint64_t at, std::span<std::byte> into) {
                return read(at, into);
            };
        }
        return file;
    };
    ASSERT_OK(io::loadHeightMap("h_x{x}_y{y}.png", {}, options));
    EXPECT_EQ(mostOpen, 3);
}

TEST_F(Tiles, RawKeysDescribeEachTileAndAWarningComesOnce) {
    const TiledExport tiles = TiledExport().named("h_xX_yY.r16");
    pack(tiles);
    io::HeightFileDesc desc = asStored;
    desc.rawSize = tiles.tile;
    EXPECT_EQ(samplesOf(io::loadHeightMap("h_x{x}_y{y}.r16", desc, archive.options())),
              tiles.whole());
    desc.bigEndian = true;
    ASSERT_OK(io::loadHeightMap("h_x{x}_y{y}.r16", desc, archive.options()));
    EXPECT_THAT(archive.warnings, testing::Contains(HasSubstr("--big-endian")).Times(1));
}

TEST_F(Tiles, AScenesPaintFollowsItsHeights) {
    // One bright tile's inside: no seam of this paint tells anything.
    const auto dot = [](int x, int y) { return x > 2 && x < 12 && y > 2 && y < 9 ? 65535 : 0; };
    const TiledExport heights{.rows = TileRows::BottomFirst};
    pack(heights);
    pack(heights.named("same_xX_yY.png"), dot);
    pack(TiledExport{{3, 2}, {16, 12}, 0, TileRows::BottomFirst}.named("cells_xX_yY.png"), dot);
    const io::Scene scene = unwrap(archive.loadScene(R"([[terrain]]
        heightmap = "h_x{x}_y{y}.png"
        layer = [{}, {weight = "same_x{x}_y{y}.png"}, {mask = "cells_x{x}_y{y}.png"}])"));
    const Terrain& terrain = scene.terrains.at(0);
    EXPECT_EQ(terrain.layer(1).weight.size(), IVec2(49, 25));
    EXPECT_EQ(terrain.layer(2).mask.size(), IVec2(48, 24));
    EXPECT_EQ(unwrap(terrain.dominantLayerAt({-17, 0, -6})), 2U);
    EXPECT_EQ(unwrap(terrain.dominantLayerAt({-17, 0, 6})), 0U);
}

TEST_F(Tiles, EachTerrainOfASceneHasItsOwnLayout) {
    pack({});
    const io::Scene scene = unwrap(archive.loadScene(R"([[terrain]]
        heightmap = "h_x{x}_y{y}.png"
        height_range = [0, 65535]
        tile_overlap = 0
        tile_rows = "bottom-first"
        [[terrain]]
        heightmap = "h_x{x}_y{y}.png"
        height_range = [0, 65535])"));
    EXPECT_EQ(scene.terrains.at(0).heightMap().sample({17, 0}), std::floor(rollingHills(16, 12)));
    EXPECT_EQ(samplesOf(scene.terrains.at(1).heightMap()), TiledExport().whole());
}

} // namespace
} // namespace talus::test
