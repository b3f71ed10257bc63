#include "cli/cli_test.h"
#include "support/baked.h"

#include <talus/io/image_file.h>
#include <talus/io/model_file.h>

#include <sstream>

namespace talus::test {
namespace {

using ::testing::HasSubstr;

/// Runs once for each format.
class Convert : public Cli, public ::testing::WithParamInterface<const char*> {
protected:
    static std::string output() { return std::string("out.") + GetParam(); }

    TriangleMesh converted(const std::string& input, const std::string& flags = {}) const {
        EXPECT_EQ(outputOf("convert " + input + ' ' + output() + flags), "");
        return unwrap(io::loadModel((folder() / output()).string())).mesh;
    }
};

INSTANTIATE_TEST_SUITE_P(Formats, Convert, ::testing::Values("obj", "glb"));

/// Calls visit(position, normal, uv).
template <class Visit>
void forEachCorner(const TriangleMesh& mesh, const Visit& visit) {
    for (const Face& face : mesh.desc().faces) {
        for (std::size_t i = 0; i < 3; ++i) {
            visit(DVec3(mesh.desc().positions[face.vertices[i]]), mesh.normals()[face.normals[i]],
                  face.uvs.value()[i]);
        }
    }
}

TEST_P(Convert, LoadsAgainWithinItsBoundAndWithoutGaps) {
    const Field field({90, 50}, hills, {2, 3});
    const auto pixels = field.image.pixels();
    writeFile("hills.r32", {reinterpret_cast<const char*>(pixels.data()), pixels.size()});
    const std::string input = "hills.r32 --raw-size 90x50 --spacing 2,3";

    const BakedSurface exact(field, std::array{converted(input)});
    EXPECT_EQ(exact.triangleCount(), 2U * 89 * 49);
    EXPECT_LE(exact.largestError(), 1e-5);

    const BakedSurface rough(field,
                             std::array{converted(input, " --max-error 0.5 --chunk-cells 32")});
    EXPECT_LT(rough.triangleCount(), exact.triangleCount() / 4);
    EXPECT_LE(rough.largestError(), 0.5 + 1e-5);
    rough.expectSeamless();
}

TEST_P(Convert, ATransformedRampIsTheTransformedPlaneMirroredOrNot) {
    for (const double scaleX : {4, -4}) {
        writeFile("placed.toml", "[[terrain]]\nheightmap = 'ramp.r32'\nposition = [100, -7, 30]\n"
                                 "rotation = [0, 37, 0]\nscale = [" +
                                     std::to_string(static_cast<int>(scaleX)) + ", 0.5, 0.3]\n");
        const DVec3 scale(scaleX, 0.5, 0.3);
        const glm::dquat turn = glm::angleAxis(glm::radians(37.0), DVec3(0, 1, 0));
        const DVec3 up = turn * glm::normalize(DVec3(-0.5, 1, 0.25) / scale);
        const TriangleMesh mesh = converted("placed.toml", " --max-error 0.01 --uv terrain");
        EXPECT_EQ(mesh.desc().faces.size(), 2U);
        forEachCorner(mesh, [&](const DVec3& position, const Vec3& normal, const Vec2& uv) {
            const DVec2 flat = DVec2(uv) * 32.0 - 16.0;
            const DVec3 local(flat.x, ramp(flat.x, flat.y), flat.y);
            EXPECT_THAT(position, IsNear(DVec3(100, -7, 30) + turn * (scale * local), 1e-4));
            // A loaded mesh's normals come from its faces, so this holds the winding.
            EXPECT_THAT(normal, IsNear(up, 1e-5));
        });
    }
}

TEST_P(Convert, WritesTheTagWhateverItsText) {
    const std::string flags = " --name a\"\\ --author é\xff --tag-version 1.2 --tag k=a=b --tag l=";
    const Tag tag{"a\"\\", "é\uFFFD", "1.2", {{"k", "a=b"}, {"l", ""}}};
    EXPECT_EQ(converted("ramp.r32", flags).desc().tag, tag);
}

TEST_P(Convert, AMeshKeepsWhatTheFlagsLeaveOfItsTag) {
    writeFile("roof.obj",
              R"(# talus-tag {"name":"a\nv 1","version":"1","values":{"k":"x","l":"y"}})"
              "\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    const Tag tag{"a\nv 1", "", "2", {{"k", "z"}, {"l", "y"}}};
    EXPECT_EQ(converted("roof.obj", " --tag-version 2 --tag k=z").desc().tag, tag);
}

TEST_P(Convert, WritesTerrainsOfBothKinds) {
    writeFile("roof.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    writeFile("both.toml", "[[terrain]]\nmesh = 'roof.obj'\nposition = [0, 50, 0]\n"
                           "[[terrain]]\nheightmap = 'ramp.r32'\n");
    const TriangleMesh mesh = converted("both.toml", " --max-error 1");
    ASSERT_EQ(mesh.desc().faces.size(), 3U);
    EXPECT_THAT(mesh.desc().positions, ::testing::Contains(Vec3(1, 50, 0)));
    EXPECT_THAT(mesh.desc().positions, ::testing::Contains(Vec3(16, ramp(16, 16), 16)));
    EXPECT_THAT(mesh.desc().slotNames, ::testing::Contains("terrain"));
    EXPECT_EQ(std::ranges::count_if(mesh.desc().faces, [](const Face& face) { return !face.uvs; }),
              1);
}

TEST_F(Cli, ConvertWritesObjAsOtherProgramsReadIt) {
    writeHeights("cell.r32", 2, [](double, double) { return 0.1; });
    outputOf("convert cell.r32 cell.obj --name Cell");
    EXPECT_EQ(readFile("cell.obj"),
              R"(# talus-tag {"author":"","name":"Cell","values":{},"version":""})"
              "\no terrain_0\nv 0.5 0.1 0.5\nv 0.5 0.1 -0.5\nv -0.5 0.1 -0.5\nv -0.5 0.1 0.5\n"
              "vn 0 1 0\nvn 0 1 0\nvn 0 1 0\nvn 0 1 0\nvt 1 0\nvt 1 1\nvt 0 1\nvt 0 0\n"
              "usemtl terrain\nf 1/1/1 2/2/2 3/3/3\nf 4/4/4 1/1/1 3/3/3\n");
}

TEST_F(Cli, ConvertWritesTheNormalsOfTheScaledSurface) {
    writeFile("flipped.toml", "[[terrain]]\nheightmap = 'ramp.r32'\nscale = [-2, 1, 0.5]\n");
    outputOf("convert flipped.toml flipped.obj --max-error 1");
    const std::string text = readFile("flipped.obj");
    DVec3 normal(0);
    std::istringstream(text.substr(text.find("vn ") + 3)) >> normal.x >> normal.y >> normal.z;
    // The plane is now y = 10 - 0.25 x - 0.5 z.
    EXPECT_THAT(normal, IsNear(glm::normalize(DVec3(0.25, 1, 0.5)), 1e-6));
}

TEST_F(Cli, ConvertKeepsDetailFarFromTheOrigin) {
    writeFile("far.toml", "[[terrain]]\nheightmap = 'ramp.r32'\nposition = [16384000.25, 0, 0]\n");
    outputOf("convert far.toml far.obj --max-error 1");
    EXPECT_THAT(readFile("far.obj"), HasSubstr("v 16384016.25 14 16\n"));
    outputOf("convert far.toml far.glb --max-error 1");
    EXPECT_THAT(readFile("far.glb"), HasSubstr(R"("translation":[16384000.0,0.0,0.0])"));
    EXPECT_THAT(readFile("far.glb"), HasSubstr(R"("max":[16.25,22.0,16.0])"));
}

TEST_F(Cli, ConvertSaysWhatIsWrongAndLeavesNoFile) {
    writeFile("open.toml", "[[terrain]]\nheightmap = 'ramp.r32'\nholes = 'black.png'\n");
    ASSERT_OK(io::savePng((folder() / "black.png").string(), evenImage(0)));
    const std::vector<std::string> before = fileNames();
    EXPECT_TRUE(fails(talus("convert ramp.r32 a.fbx"), 1, "a.fbx: writing .fbx is not supported"));
    EXPECT_TRUE(fails(talus("convert open.toml a.glb"), 1, "a.glb: there are no triangles"));
    EXPECT_TRUE(fails(talus("convert ramp.r32 absent/a.obj"), 1, "cannot be written"));
    EXPECT_TRUE(fails(talus("convert ramp.r32"), 2, "OUTPUT"));
    for (const std::string flag : {"--max-error -1", "--max-error nan", "--chunk-cells 0",
                                   "--chunk-cells 1.5", "--uv metre", "--tag key"}) {
        EXPECT_TRUE(fails(talus("convert ramp.r32 a.obj " + flag), 2, "expected")) << flag;
    }
    EXPECT_EQ(fileNames(), before);
}

TEST_F(Cli, ConvertBakesFujiToFewTriangles) {
    const std::string fuji = TALUS_TEST_DATA "/dem/fuji_1025_u16.png";
    if (!std::filesystem::exists(fuji)) {
        GTEST_SKIP() << "TALUS_TEST_DATA has no " << fuji;
    }
    std::filesystem::copy_file(fuji, folder() / "fuji.png");
    outputOf("convert fuji.png fuji.glb --spacing 30 --height-range 0,4096 --max-error 2");

    const Image image = unwrap(io::loadImage(fuji));
    const auto* pixels = reinterpret_cast<const std::uint16_t*>(image.pixels().data());
    const Field field(
        image.size(), [&](int x, int y) { return pixels[y * 1025 + x] * 4096.0 / 65535; },
        DVec2(30));
    const BakedSurface surface(
        field, std::array{unwrap(io::loadModel((folder() / "fuji.glb").string())).mesh});
    EXPECT_LE(surface.triangleCount(), 510'000U);
    EXPECT_LE(surface.largestError(), 2.001);
}

} // namespace
} // namespace talus::test
