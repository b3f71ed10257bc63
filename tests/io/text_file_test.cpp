// Scenes, OBJ and MTL as people save them; and their readers' limits, progress and sources.

#include "models.h"

#include <clocale>
#include <locale>

namespace talus::test {
namespace {

using enum ErrorCode;
using testing::ElementsAre;
using testing::HasSubstr;

std::string replaced(std::string_view text, char from, std::string_view to) {
    std::string result;
    for (const char& letter : text) {
        result += letter == from ? to : std::string_view(&letter, 1);
    }
    return result;
}

std::string repeated(std::string_view text, int times) {
    return replaced(std::string(times, 'x'), 'x', text);
}

std::string asUtf16(std::string_view text, bool highFirst) {
    const std::vector<std::uint32_t> units(text.begin(), text.end());
    return highFirst ? bigEndian(units, 2) : littleEndian(units, 2);
}

/// A scene that names an OBJ file, which names an MTL file, which names an image.
class TextFiles : public testing::Test {
protected:
    Result<io::Scene> loadScene() { return io::loadScene("a.toml", {.read = options}); }
    Result<io::Model> loadObj() { return io::loadModel("a.obj", {}, options); }

    void expectTheScene() {
        const MeshTerrain terrain = unwrap(loadScene()).meshTerrains.at(0);
        EXPECT_EQ(terrain.bounds().high, DVec3(14.5, 1500, 0));
        const MeshLayer& layer = terrain.layers()[0];
        EXPECT_EQ(layer.material.tint, Vec3(0.25f, 0.5f, 0.75f));
        EXPECT_EQ(layer.tiling.scale, DVec2(1.5, 2));
        ASSERT_FALSE(layer.material.color.empty());
        EXPECT_EQ(layer.material.color.pixel({0, 0}), Vec4(1, 0, 0, 1));
    }

    void replaceEverywhere(char from, std::string_view to) {
        for (std::string* text : {&scene, &obj, &mtl}) {
            *text = replaced(*text, from, to);
        }
    }

    Archive archive{
        {"a.toml", "# scene\n[[terrain]]\nmesh = 'a.obj'\nposition = [1.25e1, 0, 0]\n"},
        {"a.obj", "mtllib a.mtl\nv 0 0 0\nv 2.0 0 0\nv 0 1.5E+03 0\nusemtl m\nf 1 2 \\\n3\n"},
        {"a.mtl", "newmtl m\nKd 0.25 5e-1 .75\nmap_Kd -s 1.5 2 red.png\n"},
        {"red.png", pngFile({.channels = 3}, {255, 0, 0})}};
    std::string& scene = archive.files["a.toml"];
    std::string& obj = archive.files["a.obj"];
    std::string& mtl = archive.files["a.mtl"];
    io::ReadOptions options = archive.options();
};

TEST_F(TextFiles, AnyLineEndsWillDo) {
    const auto sound = archive.files;
    for (const char* end : {"\n", "\r\n", "\r", "\r\r\n", " \t\r\n"}) {
        for (const char* name : {"a.toml", "a.obj", "a.mtl"}) {
            archive.files[name] = replaced(sound.at(name), '\n', end) + "\t\n";
        }
        expectTheScene();
        obj += "f 1 2 4";
        EXPECT_THAT(loadObj(), FailsWith(DamagedData, "line 9: "));
    }
}

TEST_F(TextFiles, TabsAndAByteOrderMarkChangeNothing) {
    replaceEverywhere(' ', "\t");
    for (std::string* text : {&scene, &obj, &mtl}) {
        text->insert(0, "\xEF\xBB\xBF");
    }
    expectTheScene();
}

TEST_F(TextFiles, Utf16IsNamed) {
    for (std::string* text : {&mtl, &obj, &scene}) {
        const std::string sound = *text;
        for (const std::string& saved :
             {"\xFF\xFE" + asUtf16(sound, false), "\xFE\xFF" + asUtf16(sound, true),
              asUtf16(sound, false), asUtf16(sound, true)}) {
            *text = saved;
            EXPECT_THAT(loadScene(), FailsWith(Unsupported, "save it as UTF-8"));
        }
        *text = sound;
    }
}

TEST_F(TextFiles, Latin1BecomesUtf8InNamesAndPaths) {
    archive.files["höhle 1/é.obj"] = obj + "mtllib \xE0 b.mtl\nusemtl gr\xFCn\nf 3 2 1 # \xA9\n";
    archive.files["höhle 1/a.mtl"] = "newmtl m";
    archive.files["höhle 1/à b.mtl"] = "newmtl grün\nmap_Kd ..\\Gr\xF6\xDF"
                                       "e\\山 1.png";
    archive.files["Größe/山 1.png"] = archive.files["red.png"];
    scene = "[[terrain]] # \xB0\nmesh = 'h\xF6hle 1\\\xE9.obj'";
    const MeshTerrain terrain = unwrap(loadScene()).meshTerrains.at(0);
    ASSERT_THAT(terrain.mesh().desc().slotNames, ElementsAre("m", "grün"));
    EXPECT_FALSE(terrain.layers()[1].material.color.empty());
}

TEST_F(TextFiles, MtlTakesAnyCaseAndNamesInQuotes) {
    obj.replace(0, obj.find('\n'), "mtllib \"a.mtl\"");
    mtl = "NEWMTL m\nkd .25 .5 .75\nMap_Kd -s 1.5 2 \"red.png\"";
    expectTheScene();
}

TEST_F(TextFiles, AFullPathFromAnotherMachineIsLookedForBesideTheFile) {
    mtl = "newmtl m\nKd .25 .5 .75\nmap_Kd -s 1.5 2 C:\\My maps\\red.png";
    expectTheScene();
    EXPECT_THAT(archive.warnings, ElementsAre(HasSubstr("so red.png is used")));
    mtl = "newmtl m\nmap_Kd /home/maps/gone.png";
    EXPECT_THAT(loadObj(), FailsWith(FileAccess, "/home/maps/gone.png"));
}

TEST_F(TextFiles, NoBackslashInDoubleQuotesIsTakenForAnEscape) {
    for (const std::string path : {R"(C:\new\terrain.png)", R"(maps\height.png)", R"(a\b.png)",
                                   R"(\\nas\flat.png)", R"(maps\up.png)", R"(maps\east.png)"}) {
        scene = "[[terrain]]\nheightmap = \"" + path + '"';
        const Result<io::Scene> loaded = loadScene();
        ASSERT_FALSE(loaded);
        EXPECT_THAT(loaded.error().message, HasSubstr("'single quotes'")) << path;
    }
}

TEST_F(TextFiles, ADecimalCommaIsNeverTakenForANumberLeftOut) {
    for (const std::string line : {"Kd 0,5 0,5 0,5", "Kd 1 0,5 0", "Ns 96,1", "Pr ,5"}) {
        mtl = "newmtl m\n" + line;
        EXPECT_THAT(loadObj(), FailsWith(DamagedData, "is not a number")) << line;
    }
    obj = "vt 0 0,5";
    EXPECT_THAT(loadObj(), FailsWith(DamagedData, "line 1: \"0,5\" is not a number"));
}

/// With decimal commas in the C++ locale, and in C's too where a German one is installed.
class TextFilesInGerman : public TextFiles {
protected:
    struct Commas : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };

    void SetUp() override {
        std::locale::global(std::locale(std::locale::classic(), new Commas));
        std::setlocale(LC_ALL, "de_DE.UTF-8"); // NOLINT(*-mt-unsafe)
    }
    void TearDown() override { std::locale::global(std::locale::classic()); }
};

TEST_F(TextFilesInGerman, NumbersAreReadAsEver) {
    expectTheScene();
    const std::string gltf = R"({"asset": {"version": "2.0"},
        "nodes": [{"mesh": 0, "translation": [1000.5, 0, 0]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"type": "VEC3", "count": 3, "componentType": 5126}]})";
    EXPECT_EQ(cornerOf(unwrap(io::loadModel(asSpan(gltf))), 0, 0), Vec3(1000.5f, 0, 0));
}

TEST_F(TextFiles, EachCutAtAnyLengthLoadsOrNamesItself) {
    obj = "# talus-tag {\"name\": \"é\"}\nvt 0 1\nvn 0 0 1\ns 1\n" + obj + "f 1/1/1 -2//1 3/1 1\n";
    for (const std::string name : {"a.toml", "a.obj", "a.mtl"}) {
        const std::string whole = archive.files[name];
        for (std::size_t length = 0; length <= whole.size(); ++length) {
            archive.files[name] = whole.substr(0, length);
            if (const Result<io::Scene> loaded = loadScene(); !loaded) {
                EXPECT_THAT(loaded.error().message, HasSubstr(name + ":")) << length;
            }
        }
        expectTheScene();
    }
}

TEST_F(TextFiles, LoadFromMemoryAndFindWhatTheyNameBesideTheirName) {
    const std::string text = "[[terrain]]\nmesh = '../a.obj'";
    EXPECT_EQ(unwrap(io::loadScene({asSpan(text), "in/b.toml"}, {.read = options})).order.size(),
              1U);
    EXPECT_THAT(archive.reads, ElementsAre("a.obj", "a.mtl", "red.png"));
    EXPECT_THAT(areasOf(unwrap(io::loadModel(asSpan(obj), {}, options))),
                ElementsAre(Vec3(0, 0, 1500)));
    EXPECT_THAT(io::loadScene(asSpan("\nx = 1")), FailsWith(InvalidArgument, "line 2: "));
}

TEST_F(TextFiles, ACancelAtAnyReportEndsTheLoad) {
    obj += repeated("v 0 0 0 # so that it is long enough to be reported on\n", 3000);
    archive.files["flat.r8"] = Bytes(9, '\0');
    scene += "[[terrain]]\nheightmap = 'flat.r8'\nholes = 'flat.r8'\n[[terrain.layer]]\n"
             "[[terrain.modifier]]\nimage = 'flat.r8'\n"
             "[[terrain.road]]\npoints = [[0, 0, 0], [1, 0, 0]]";
    std::map<std::string, std::vector<float>> told;
    int reports = 0;
    options.hooks.progress = [&](std::string_view task, float fraction) {
        told[std::string(task)].push_back(fraction);
        ++reports;
        return true;
    };
    ASSERT_OK(loadScene());
    for (const char* task : {"Loading a scene", "Reading a mesh"}) {
        ASSERT_GT(told[task].size(), 3U) << task;
        EXPECT_TRUE(std::ranges::is_sorted(told[task]));
        EXPECT_EQ(told[task].front(), 0);
        EXPECT_EQ(told[task].back(), 1);
    }
    for (int allowed = 0; allowed < reports; ++allowed) {
        int left = allowed;
        options.hooks.progress = [&](std::string_view, float) { return left-- != 0; };
        EXPECT_THAT(loadScene(), FailsWith(Cancelled, "cancelled")) << allowed;
        EXPECT_EQ(left, -1) << "it went on after report " << allowed;
    }
}

TEST_F(TextFiles, AnObjFileIsHeldToTheLimitOnTriangles) {
    obj += "f 1 2 3 1 2\n";
    options.limits.triangles = 4;
    EXPECT_OK(loadObj());
    options.limits.triangles = 3;
    EXPECT_THAT(loadObj(), FailsWith(LimitExceeded, "limit of 3 triangles"));
    obj = repeated("v 0 0 0\n", 10);
    EXPECT_THAT(loadObj(), FailsWith(LimitExceeded, "limit of 9 vertices"));
}

TEST_F(TextFiles, APolygonThatWouldTakeMinutesIsRefused) {
    obj += "f" + repeated(" 1 2", 15000);
    EXPECT_THAT(loadObj(), FailsWith(LimitExceeded, "polygon of 30000 corners"));
}

TEST_F(TextFiles, EveryKindOfNestingCountsTowardsTheLimit) {
    for (const char* threeDeep :
         {"x = [[[1.5]], [[2.5]]]", "x = {a = {b = {}}, c.d.e = 1.5}", "a.b.c.d = 1\ne.f = 2",
          "[a.b.c]\n[d.e]\nf = [0.5]", "[[a]]\nb = [\n1]", "a.'.'.\"\\\".[\".d = '[[\\' # [[[[",
          "x = [\"\"\"\n[[[\"\"\"\", '''[[['[''', [[]]]"}) {
        scene = threeDeep;
        options.limits.nesting = 3;
        EXPECT_THAT(loadScene(), FailsWith(InvalidArgument, "unknown key")) << threeDeep;
        options.limits.nesting = 2;
        EXPECT_THAT(loadScene(), FailsWith(LimitExceeded, "Limits::nesting")) << threeDeep;
    }
}

TEST_F(TextFiles, NestingThatWouldOverflowTheStackIsRefused) {
    scene = repeated("a.", 100000) + "a = 1";
    EXPECT_THAT(loadScene(), FailsWith(LimitExceeded, "limit of 128"));
    obj = "# talus-tag " + repeated("[", 100000);
    EXPECT_THAT(loadObj(), FailsWith(LimitExceeded, "limit of 128"));
}

} // namespace
} // namespace talus::test
