#include "files.h"
#include "support/results.h"

namespace talus::test {
namespace {

using enum ErrorCode;

class SceneError : public testing::Test {
protected:
    /// `keys` starts at line 3.
    Result<io::Scene> load(const std::string& keys) {
        return archive.loadScene("[[terrain]]\nheightmap = 'flat.r8'\n" + keys);
    }

    Archive archive{{"flat.r8", Bytes(9, '\0')},
                    {"grey.png", pngFile({}, {9})},
                    {"color.png", pngFile({.channels = 3}, {1, 2, 3})},
                    {"layer5.u32", littleEndian(std::vector<std::uint32_t>(9, 5), 4)}};
};

/// An error at that line of the scene, whose message has `words` in it.
auto failsAt(int line, ErrorCode code, const std::string& words) {
    return testing::AllOf(FailsWith(code, "scene.toml:" + std::to_string(line) + ": "),
                          FailsWith(code, words));
}

TEST_F(SceneError, AnUnknownKeyGivesItsLineAndTheNearestKnownOne) {
    EXPECT_THAT(load("\nspacng = 1\nabc = 2"), failsAt(4, InvalidArgument, "\"spacng\""));
    EXPECT_THAT(load("spacng = 1"), failsAt(3, InvalidArgument, "is \"spacing\""));
    EXPECT_THAT(load("[terrain.lod]\nlevel = 1"), failsAt(4, InvalidArgument, "is \"levels\""));
    EXPECT_THAT(load("[[terrain.layer]]\ncolour = 1"), failsAt(4, InvalidArgument, "is \"color\""));
    EXPECT_THAT(load("[[terrain.layers]]"), failsAt(3, InvalidArgument, "is \"layer\""));
    EXPECT_THAT(load("[[terain]]"), failsAt(3, InvalidArgument, "is \"terrain\""));
    EXPECT_THAT(archive.reads, testing::Each("scene.toml"));
}

TEST_F(SceneError, AMisspeltKeyIsNotReportedAsAMissingOne) {
    EXPECT_THAT(archive.loadScene("[[terrain]]\nheight_map = 'flat.r8'"),
                failsAt(2, InvalidArgument, "is \"heightmap\""));
    EXPECT_THAT(load("[[terrain.layer]]\nmask_channel = 'r'\nmaks = 'grey.png'"),
                failsAt(5, InvalidArgument, "is \"mask\""));
}

TEST_F(SceneError, ASceneNeedsATerrainAndATerrainItsHeights) {
    EXPECT_THAT(archive.loadScene(""), FailsWith(DamagedData, "scene.toml: the file is empty"));
    EXPECT_THAT(archive.loadScene("# nothing"), failsAt(1, InvalidArgument, "no [[terrain]]"));
    EXPECT_THAT(load("[[terrain]]\nspacing = 2"), failsAt(3, InvalidArgument, "no \"heightmap\""));
    EXPECT_THAT(io::loadScene("gone.toml", {.read = archive.options()}),
                FailsWith(FileAccess, "gone.toml"));
}

TEST_F(SceneError, FoliageIsOnlyForHeightMaps) {
    EXPECT_THAT(archive.loadScene("[[terrain]]\nmesh = 'a.obj'\n[[terrain.foliage]]"),
                failsAt(3, InvalidArgument, "\"foliage\" is only for a height map"));
    EXPECT_THAT(archive.loadScene("[[terrain]]\nworld = 'a.talus'\n[[terrain.foliage]]"),
                failsAt(3, InvalidArgument, "a world has its own"));
}

TEST_F(SceneError, WrongFoliageGivesItsLineAndCause) {
    const std::tuple<std::string, int, ErrorCode, std::string> cases[] = {
        {"density = -1", 5, InvalidArgument, "\"density\" must be"},
        {"density = nan", 5, InvalidArgument, "\"density\" must be"},
        {"density = 1001", 5, LimitExceeded, "at most 1000"},
        {"densty = 1", 5, InvalidArgument, "is \"density\""},
        {"slope = [35, 0]", 5, InvalidArgument, "[low, high], but it is [35, 0]"},
        {"altitude = [nan, 0]", 5, InvalidArgument, "[low, high]"},
        {"scale = [2, 1]", 5, InvalidArgument, "[low, high]"},
        {"scale = 0", 5, InvalidArgument, "above zero"},
        {"seed = 4294967296", 5, InvalidArgument, "from 0 to 4294967295"},
        {"layer = 'moss'", 5, InvalidArgument, "not \"moss\""},
        {"density_map = 'color.png'", 5, InvalidArgument, "name the channel"},
        {"density_map = 'gone.png'", 5, FileAccess, "gone.png"},
        {"mesh = 'a.obj'", 4, InvalidArgument, "only one"},
        {"on_roads = true\nroad_clearance = 2", 5, InvalidArgument, "only one"},
        {"card_count = 17", 4, InvalidArgument, "from 1 to 16"},
        {"alignment = 2", 3, InvalidArgument, "alignment must be from 0 to 1"},
        {"alpha_cutoff = 2", 3, InvalidArgument, "cutoff must be from 0 to 1"},
        {"placement_version = 2", 3, Unsupported, "placement version 2"},
        {"removed = [-1]", 5, InvalidArgument, "\"removed\" must be"},
        {"removed = [12]", 3, InvalidArgument, "no instance 12"},
        {"[[terrain.foliage.lod]]\ncard = 'grey.png'", 5, InvalidArgument, "\"from\" is missing"},
        {"[[terrain.foliage.lod]]\nfrom = 9", 5, InvalidArgument, "no \"mesh\" or \"card\""},
        {"[[terrain.foliage.placed]]\nyaw = 1", 5, InvalidArgument, "\"position\" is missing"}};
    for (const auto& [keys, line, code, words] : cases) {
        EXPECT_THAT(load("[[terrain.foliage]]\ncard = 'grey.png'\n" + keys),
                    failsAt(line, code, words))
            << keys;
    }

    archive.files["faceless.obj"] = "v 0 0 0";
    archive.files["point.obj"] = "v 0 0 0\nv 0 0 0\nv 0 0 0\nf 1 2 3";
    EXPECT_THAT(load("[[terrain.foliage]]"), failsAt(3, InvalidArgument, "no \"mesh\" or"));
    EXPECT_THAT(load("[[terrain.foliage]]\nmesh = 'faceless.obj'"),
                failsAt(4, DamagedData, "faceless.obj: the file has no faces"));
    EXPECT_THAT(load("[[terrain.foliage]]\nmesh = 'point.obj'"),
                failsAt(3, InvalidArgument, "is empty"));
}

TEST_F(SceneError, AWrongValueGivesItsKeyAndLine) {
    const auto expectRefused = [&](const std::string& table, const std::string& assignment) {
        const std::string key = assignment.substr(0, assignment.find(' '));
        EXPECT_THAT(load(table + "\n" + assignment),
                    failsAt(4, InvalidArgument, '"' + key + "\" must be"));
    };
    for (const char* assignment : {"spacing = 0",
                                   "spacing = nan",
                                   "spacing = [1, -1]",
                                   "spacing = '30'",
                                   "spacing = [1]",
                                   "spacing = [[[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]]]",
                                   "nodata = 'none'",
                                   "size = []",
                                   "scale = [1, 0, 1]",
                                   "scale = nan",
                                   "position = 5",
                                   "position = [1, 2]",
                                   "rotation = [0, inf, 0]",
                                   "height_range = [0, 'a']",
                                   "height_scaling = 2020-01-01",
                                   "raw_size = [2.5, 3]",
                                   "raw_type = 'u12'",
                                   "big_endian = 1",
                                   "holes = 3",
                                   "holes = ''",
                                   "blend_maps = [1]",
                                   "lod = 3",
                                   "layer = 'grass'"}) {
        expectRefused("", assignment);
    }
    for (const char* assignment : {"levels = -1", "resolution = 1e10", "ranges = [[1]]"}) {
        expectRefused("[terrain.lod]", assignment);
    }
    for (const char* assignment : {"name = 1", "user_value = -1", "user_value = 0.5", "axis = 2"}) {
        expectRefused("[[terrain.layer]]", assignment);
    }
    for (const char* assignment : {"position = [0.5, 0]", "position = [-1e10, 0]", "scale = inf"}) {
        expectRefused("[[terrain.modifier]]", assignment);
    }
    for (const char* assignment :
         {"points = [1, 2, 3]", "points = [[1, 2]]", "points = [[1, 2, nan]]", "width = -1",
          "falloff = nan", "layer = 'tar'"}) {
        expectRefused("[[terrain.road]]", assignment);
    }
    EXPECT_THAT(load("raw_type = 'u12'"),
                FailsWith(InvalidArgument, R"("u8", "u16", "i16", "f32")"));
}

TEST_F(SceneError, ModifiersAndRoadsSayWhatTheyLack) {
    EXPECT_THAT(load("[[terrain.modifier]]"), failsAt(3, InvalidArgument, "\"image\" is missing"));
    EXPECT_THAT(load("[[terrain.modifier]]\nimage = 'color.png'"),
                failsAt(3, InvalidArgument, "grey"));
    EXPECT_THAT(load("[[terrain.modifier]]\nimage = 'gone.png'"),
                failsAt(4, FileAccess, "gone.png"));

    const std::string road = "[[terrain.road]]\npoints = [[0, 0, 0],\n";
    EXPECT_THAT(load("[[terrain.road]]"), failsAt(3, InvalidArgument, "\"points\" is missing"));
    EXPECT_THAT(load(road + "[0, 0, 0]]"), failsAt(3, InvalidArgument, "two points"));
    EXPECT_THAT(load(road + "[1, 0]]"), failsAt(5, InvalidArgument, "3 numbers"));
    EXPECT_THAT(load(road + "[1, 0, 0]]\nbanking = [1, 2, 3]"),
                failsAt(6, InvalidArgument, "each of the 2 points"));
    EXPECT_THAT(load(road + "[1, 0, 0]]\nlayer = 'tar'\n[[terrain.layer]]\nname = 'grass'"),
                failsAt(6, InvalidArgument, R"(("grass"), not "tar")"));
}

TEST_F(SceneError, AMeshTakesNoModifiersOrRoads) {
    for (const std::string key : {"modifier", "road"}) {
        EXPECT_THAT(archive.loadScene("[[terrain]]\nmesh = 'cave.obj'\n[[terrain." + key + "]]"),
                    failsAt(3, InvalidArgument, key + "\" is only for a height map"));
    }
}

TEST_F(SceneError, KeysThatContradictEachOtherAreRefused) {
    EXPECT_THAT(load("spacing = 1\nsize = [2, 2]"), failsAt(4, InvalidArgument, "only one"));
    EXPECT_THAT(load("height_range = [0, 1]\nheight_scaling = 2"),
                failsAt(4, InvalidArgument, "only one"));
    EXPECT_THAT(load("[[terrain.layer]]\nuv_scale = 1\nuv_repeats = 2"),
                failsAt(5, InvalidArgument, "only one"));
    EXPECT_THAT(load("[[terrain.layer]]\nslope_softness = 1"),
                failsAt(4, InvalidArgument, "without \"slope\""));
}

TEST_F(SceneError, BackslashesInDoubleQuotesGetAdvice) {
    EXPECT_THAT(load(R"(holes = "maps\grey.png")"), failsAt(3, DamagedData, "single quotes"));
    EXPECT_THAT(load(R"(holes = "C:\Users\grey.png")"), failsAt(3, DamagedData, "single quotes"));
    EXPECT_THAT(load(R"(holes = "maps\rock.png")"), failsAt(3, InvalidArgument, "single quotes"));
}

TEST_F(SceneError, AnErrorInANamedFileGivesTheLineThatNamesIt) {
    EXPECT_THAT(load("[[terrain]]\nheightmap = 'gone.png'"), failsAt(4, FileAccess, "gone.png"));
    EXPECT_THAT(load("[[terrain]]\nheightmap = 'gone_{x}_{y}.png'"),
                failsAt(4, FileAccess, "gone_"));
    EXPECT_THAT(load("color_map = 'gone.png'"), failsAt(3, FileAccess, "gone.png"));
    EXPECT_THAT(load("blend_maps = ['color.png',\n'gone.png']"),
                failsAt(4, FileAccess, "gone.png"));
    EXPECT_THAT(load("[[terrain.layer]]\n\nnormal = 'gone.png'"),
                failsAt(5, FileAccess, "gone.png"));
    EXPECT_THAT(load("control_map = 'flat.r8'"),
                failsAt(3, DamagedData, "36 bytes, but the file has 9"));
}

TEST_F(SceneError, TheCoresErrorsGetTheirLine) {
    EXPECT_THAT(load("height_blend = 2"), failsAt(3, InvalidArgument, "blend"));
    EXPECT_THAT(load("control_map = 'layer5.u32'"), failsAt(3, InvalidArgument, "layer"));
    EXPECT_THAT(load("[[terrain.layer]]\nmask = 'color.png'"),
                failsAt(4, InvalidArgument, "channel"));
    EXPECT_THAT(load("blend_maps = ['color.png']\n[[terrain.layer]]\nweight = 'grey.png'"),
                failsAt(3, InvalidArgument, "blend maps"));
    EXPECT_THAT(load("[terrain.lod]\nlevels = 6\nnode_budget = 2"),
                failsAt(3, LimitExceeded, "budget"));
}

TEST_F(SceneError, TextThatIsNoTomlGivesItsLine) {
    for (const char* line : {"höhe = 1", "spacing = 1é", "holes = “a.png”", "spacing = 1,5",
                             "[=", "[[", "size = [1, }", "lod = {,}", "heightmap = 'twice'"}) {
        EXPECT_THAT(load(line), failsAt(3, DamagedData, "Error while parsing")) << line;
    }
}

TEST_F(SceneError, ASceneCutAtAnyLengthLoadsOrNamesItself) {
    const std::string text = R"(# größe
[[terrain]]
heightmap = "flat.r8"
spacing = [1.5e1, 0x10]
[terrain.lod]
ranges = [1_000, +inf]
[[terrain.layer]]
name = """gr\u00FCn"""
'color' = 'color.png'
no_tile = true
)";
    for (std::size_t length = 0; length <= text.size(); ++length) {
        if (const Result<io::Scene> scene = archive.loadScene(text.substr(0, length)); !scene) {
            EXPECT_THAT(scene.error().message, testing::StartsWith("scene.toml:")) << length;
        }
    }
    EXPECT_THAT(load("spacing = [1,"), failsAt(3, DamagedData, "end-of-file"));
}

} // namespace
} // namespace talus::test
