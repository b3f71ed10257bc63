#include "elevation_files.h"
#include "models.h"

#include <talus/io/model_file.h>

#include <cmath>
#include <numbers>

namespace talus::test {
namespace {

using enum ErrorCode;
using testing::ElementsAre;

constexpr char square[] = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
/// With the faces 1 2 3 and 1 3 4, two triangles whose normals are 54.7 degrees apart.
constexpr char fold[] = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 1\n";

class ObjFile : public testing::Test {
protected:
    Result<io::Model> tryLoad(const std::string& text, const io::ModelFileDesc& desc = {}) {
        archive.files["models/a.obj"] = text;
        return io::loadModel("models/a.obj", desc, archive.options());
    }
    io::Model load(const std::string& text) { return unwrap(tryLoad(text)); }
    std::uint32_t normalsOfFold(const std::string& faces, double creaseAngle = 30) {
        return unwrap(tryLoad(fold + faces, {creaseAngle})).mesh.desc().normalCount;
    }
    MeshLayer loadMaterial(const std::string& statements) {
        archive.files["models/a.mtl"] = "newmtl m\n" + statements;
        return load(std::string(square) + "mtllib a.mtl\nusemtl m\nf 1 2 3").layers.at(0);
    }

    Archive archive{{"maps/red rock.png", pngFile({.channels = 3}, {255, 0, 0})},
                    {"models/normals.png", pngFile({.channels = 3}, {128, 128, 255})},
                    {"models/heights.png", pngFile({}, {90})}};
};

TEST_F(ObjFile, ReadsNegativeIndicesAndWindowsText) {
    const io::Model model =
        load("\xEF\xBB\xBFv 0 0 0\r\n\tv +2 0 1e-60 # note\r\n\r\nv 0 3 0 1 1 1\r\n"
             "f -3 \\\r\n -2  -1 # note\r\nv 9 9 9\r\nl 1 2\r\n");
    EXPECT_THAT(areasOf(model), ElementsAre(Vec3(0, 0, 3)));
    EXPECT_EQ(model.layers, std::vector<MeshLayer>(1));
}

TEST_F(ObjFile, ReadsLinesThatEndInCarriageReturnsAlone) {
    EXPECT_THAT(areasOf(load("v 0 0 0\rv 2 0 0\rv 0 3 0\rf 1 2 3\r")), ElementsAre(Vec3(0, 0, 3)));
}

TEST_F(ObjFile, KeepsItsPrecisionFarFromTheOrigin) {
    const io::Model model =
        load("v 10000000.125 7 -3\nv 10000000.25 7 -3\nv 10000000.125 8 -3\nf 1 2 3");
    const Box box =
        unwrap(MeshTerrain::create(model.mesh, {.transform = {.scale = {-2, 1, 1}}})).bounds();
    EXPECT_EQ(box.low, DVec3(-20000000.5, 7, -3));
    EXPECT_EQ(box.high, DVec3(-20000000.25, 8, -3));
}

TEST_F(ObjFile, CutsAConcavePolygonWithinItsOutlineFromAnyFirstCorner) {
    // A U of area 7, with a corner in the middle of its base.
    const std::string corners =
        "v 0 0 0\nv 1.5 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 0\nf";
    for (int first = 0; first < 9; ++first) {
        std::string text = corners;
        for (int i = 0; i < 9; ++i) {
            text.append(" ").append(std::to_string((first + i) % 9 + 1));
        }
        const io::Model model = load(text);
        EXPECT_EQ(model.mesh.desc().faces.size(), 7U);
        EXPECT_FLOAT_EQ(totalAreaOf(model), 7) << first;
    }
    EXPECT_FLOAT_EQ(totalAreaOf(load("v -1 0 0\nv 0 0 5\nv 1 0 0\nv 0 0 9\nf 1 2 3 4")), 4);
}

TEST_F(ObjFile, ReadsAPolygonOfAThousandCorners) {
    std::string text, face = "f";
    for (int i = 0; i < 1000; ++i) {
        const double angle = i * std::numbers::pi / 500;
        text +=
            "v " + std::to_string(std::cos(angle)) + " " + std::to_string(std::sin(angle)) + " 0\n";
        face.append(" ").append(std::to_string(i + 1));
    }
    EXPECT_NEAR(totalAreaOf(load(text + face)), std::numbers::pi, 1e-3);
}

TEST_F(ObjFile, DegenerateFacesLeaveTheOthersNormalsAlone) {
    const io::Model model =
        load(std::string(square) + "f 1 2 3\nf 1 3 3\nf 1 1 1 1\nf 1 2\nf 1 3 4");
    const std::vector<Face>& faces = model.mesh.desc().faces;
    ASSERT_EQ(faces.size(), 5U);
    EXPECT_EQ(faces.front().normals[0], faces.back().normals[0]);
    EXPECT_EQ(model.mesh.normals()[faces.front().normals[0]], Vec3(0, 0, 1));
}

TEST_F(ObjFile, TheCreaseAngleDecidesWhereNothingElseDoes) {
    EXPECT_EQ(normalsOfFold("f 1 2 3\nf 1 3 4", 54), 6U);
    EXPECT_EQ(normalsOfFold("f 1 2 3\nf 1 3 4", 55), 4U);
    EXPECT_EQ(normalsOfFold("v -0 0 0\nv 1 1 0\nf 1 2 3\nf 5 6 4", 55), 4U);
    EXPECT_THAT(tryLoad(square, {181}), FailsWith(InvalidArgument, "crease angle"));
}

TEST_F(ObjFile, SmoothingGroupsComeBeforeTheCreaseAngle) {
    EXPECT_EQ(normalsOfFold("s 1\nf 1 2 3\nf 1 3 4"), 4U);
    EXPECT_EQ(normalsOfFold("s 1\nf 1 2 3\ns 2\nf 1 3 4", 180), 6U);
    EXPECT_EQ(normalsOfFold("s off\nf 1 2 3\nf 1 3 4", 180), 6U);
}

TEST_F(ObjFile, NormalsComeBeforeSmoothingGroups) {
    const std::string faces = "f 1//1 2//1 3//1\nf 1//2 3//2 4//2";
    EXPECT_EQ(normalsOfFold("vn 0 0 1\nvn 0 0 2\ns off\n" + faces), 4U);
    EXPECT_EQ(normalsOfFold("vn 0 0 1\nvn 1 -1 1\ns 1\n" + faces), 6U);
}

TEST_F(ObjFile, FlipsVAndSplitsTangentsAtASeam) {
    const std::string text =
        std::string(square) + "vt 0 0\nvt 1 0\nvt 1 .75\nvt 0 1\nvt .1 0\nf 1/1 2/2 3/3\n";
    const io::Model whole = load(text + "f 1/1 3/3 4/4");
    EXPECT_THAT(*whole.mesh.desc().faces[0].uvs,
                ElementsAre(Vec2(0, 1), Vec2(1, 1), Vec2(1, 0.25f)));
    EXPECT_EQ(whole.layers[0].projection, Projection::Uv);
    EXPECT_EQ(whole.mesh.desc().tangentCount, 4U);

    const io::Model seamed = load(text + "f 1/5 3/3 4/4");
    EXPECT_EQ(seamed.mesh.desc().normalCount, 4U);
    EXPECT_EQ(seamed.mesh.desc().tangentCount, 5U);
    EXPECT_EQ(load(text + "f 1/1 3/3 4/2").mesh.desc().tangentCount, 6U) << "mirrored";
    EXPECT_EQ(load(text + "f 1 3 4").layers[0].projection, Projection::Uv);
}

TEST_F(ObjFile, GivesEachMaterialInUseASlot) {
    archive.files["models/my stuff.mtl"] =
        "newmtl unused\nmap_Kd absent.png\nnewmtl wet rock\nKd .1 .2 .3\nNs 250";
    archive.files["models/more.mtl"] = "newmtl iron\nPm 1\nPr .25";
    const io::Model model =
        load(std::string(square) +
             "mtllib my stuff.mtl more.mtl\nusemtl wet rock\nf 1 2 3\n"
             "usemtl iron\nf 1 3 4\nusemtl wet rock\nf 2 3 4\nusemtl odd\nf 1 2 4");
    ASSERT_THAT(model.mesh.desc().slotNames, ElementsAre("wet rock", "iron", "odd"));
    EXPECT_EQ(model.mesh.desc().faces[2].slot, 0U);
    EXPECT_EQ(model.layers[0].material,
              (Material{.tint = {0.1f, 0.2f, 0.3f}, .roughnessFactor = 0.5f}));
    EXPECT_EQ(model.layers[1].material, (Material{.roughnessFactor = 0.25f, .metallicFactor = 1}));
    EXPECT_THAT(archive.warnings, ElementsAre(testing::HasSubstr("\"odd\"")));
}

TEST_F(ObjFile, ReadsMapsWithTheirOptions) {
    const MeshLayer layer =
        loadMaterial("map_Kd -blendu off -clamp on -s 2 4 1 -o .5 .25 ..\\maps\\red rock.png\r\n"
                     "map_Bump -bm 0.5 normals.png");
    EXPECT_EQ(layer.material.color.pixel({0, 0}), Vec4(1, 0, 0, 1));
    EXPECT_EQ(layer.material.tint, Vec3(1));
    EXPECT_FALSE(layer.material.normal.empty());
    EXPECT_EQ(layer.material.normalStrength, 0.5f);
    EXPECT_EQ(layer.tiling.wrap, Wrap::Clamp);
    // The file's (1, 0), our (1, 1), is to become its (2.5, 0.25), our (2.5, 0.75).
    EXPECT_EQ(layer.tiling.scale + layer.tiling.offset, DVec2(2.5, 0.75));
    EXPECT_TRUE(loadMaterial("bump heights.png").material.normal.empty());
}

TEST_F(ObjFile, PassesOverMapOptionsThatItHasNoUseFor) {
    EXPECT_EQ(loadMaterial("map_Kd -mm 0 1 -t 1 2 3 normals.png"),
              loadMaterial("map_Kd normals.png"));
}

TEST_F(ObjFile, TakesBlackForNoTintOnlyUnderAMap) {
    EXPECT_EQ(loadMaterial("Kd 0 0 0\nmap_Kd normals.png").material.tint, Vec3(1));
    EXPECT_EQ(loadMaterial("Kd 0 0 0").material.tint, Vec3(0));
}

TEST_F(ObjFile, CutsOutWhatTheOpacityMapSays) {
    archive.files["models/leaf.png"] = pngFile({{2, 1}, 4}, {0, 255, 0, 0, 0, 255, 0, 255});
    archive.files["models/grey.png"] = pngFile({{2, 1}}, {255, 0});
    const auto pixelsOf = [&](const std::string& statements) {
        const MeshLayer layer = loadMaterial(statements);
        EXPECT_TRUE(layer.alphaCutoff == 0.5f && layer.twoSided) << statements;
        return std::pair(layer.material.color.pixel({0, 0}), layer.material.color.pixel({1, 0}));
    };
    EXPECT_EQ(pixelsOf("map_Kd leaf.png\nmap_d leaf.png"),
              std::pair(Vec4(0, 1, 0, 0), Vec4(0, 1, 0, 1)));
    EXPECT_EQ(pixelsOf("map_d grey.png\nmap_Kd ../maps/red rock.png"),
              std::pair(Vec4(1, 0, 0, 1), Vec4(1, 0, 0, 0)));
    EXPECT_EQ(pixelsOf("map_d leaf.png"), std::pair(Vec4(1, 1, 1, 0), Vec4(1)));
    EXPECT_EQ(pixelsOf("map_d -imfchan r leaf.png"), std::pair(Vec4(1, 1, 1, 0), Vec4(1, 1, 1, 0)));

    EXPECT_EQ(loadMaterial("map_Kd leaf.png").alphaCutoff, 0);
    EXPECT_EQ(loadMaterial("map_Kd grey.png\nmap_d grey.png"), loadMaterial("map_Kd grey.png"));
}

TEST_F(ObjFile, ACutOutColourKeepsItsPrecision) {
    archive.files["models/clear.png"] = pngFile({}, {0});
    archive.files["models/deep.png"] = pngFile({.channels = 3, .bits = 16}, {1, 0, 65535});
    archive.files["models/bright.tif"] = tiffFile({.size = {1, 1},
                                                   .bands = 3,
                                                   .bits = 32,
                                                   .format = SAMPLEFORMAT_IEEEFP,
                                                   .photometric = PHOTOMETRIC_RGB},
                                                  {0.125, 0, 3});
    const Image deep = loadMaterial("map_Kd deep.png\nmap_d clear.png").material.color;
    EXPECT_TRUE(std::ranges::equal(deep.pixels(), asSpan(littleEndian({1, 0, 65535, 0}, 2))));
    const Image bright = loadMaterial("map_Kd bright.tif\nmap_d clear.png").material.color;
    EXPECT_EQ(bright.pixel({0, 0}), Vec4(0.125f, 0, 3, 0));
}

TEST_F(ObjFile, OtherFormatsAreNeitherReadNorWritten) {
    const std::string text = std::string(square) + "f 1 2 3";
    EXPECT_THAT(io::loadModel({asSpan(text), "a.fbx"}),
                FailsWith(Unsupported, "a.fbx: the file's format is not supported"));
    const Folder folder;
    const MeshTerrain terrain = unwrap(MeshTerrain::create(load(text).mesh));
    EXPECT_THAT(io::saveModel(folder.path("a.fbx"), {&terrain, 1}),
                FailsWith(Unsupported, "writing .fbx is not supported"));
    EXPECT_THAT(folder.names(), ElementsAre());
}

TEST_F(ObjFile, ReadsItsTag) {
    const io::Model model =
        load(R"(# talus-tag {"name":"é","author":"A","version":"2","values":{"k":"v"}})"
             "\n" +
             std::string(square) + "f 1 2 3");
    EXPECT_EQ(model.mesh.desc().tag, (Tag{"é", "A", "2", {{"k", "v"}}}));
    EXPECT_THAT(tryLoad(R"(# talus-tag {"name":1})"), FailsWith(DamagedData, "line 1: the tag"));
}

TEST_F(ObjFile, ErrorsGiveTheLineAndTheCause) {
    for (const auto& [line, words] : {std::pair("f 1 2 5", "vertex index 5 is out of range"),
                                      {"f 0 1 2", "vertex index 0"},
                                      {"f -5 1 2", "vertex index -5"},
                                      {"f 1/1 2 3", "UV index 1"},
                                      {"f 1//1 2 3", "normal index 1"},
                                      {"f 1 2 x", "a face has \"x\""},
                                      {"v 0 nan 0", "a position must"},
                                      {"v 0 1e40 0", "a position must"},
                                      {"v 0,5 1 0", "a position must"},
                                      {"vt inf 0", "a UV must"}}) {
        EXPECT_THAT(tryLoad(std::string(square) + line),
                    FailsWith(DamagedData, std::string("models/a.obj: line 5: ") + words));
    }
    EXPECT_THAT(tryLoad(square), FailsWith(DamagedData, "no faces"));
}

TEST_F(ObjFile, NamesAFileThatIsMissing) {
    const std::string text = std::string(square) + "mtllib a.mtl\nusemtl m\nf 1 2 3";
    EXPECT_THAT(tryLoad(text), FailsWith(FileAccess, "models/a.obj: models/a.mtl: "));
    archive.files["models/a.mtl"] = "newmtl m\nmap_Kd gone.png";
    EXPECT_THAT(tryLoad(text), FailsWith(FileAccess, "a.mtl: line 2: models/gone.png: "));
}

} // namespace
} // namespace talus::test
