// Real files, as modelling programs export them.

#include "models.h"

namespace talus::test {
namespace {

class ModelSamples : public testing::Test {
protected:
    void SetUp() override {
        if (std::string_view(TALUS_TEST_DATA).empty()) {
            GTEST_SKIP() << "TALUS_TEST_DATA is not set";
        }
    }

    static io::Model load(const std::string& name) {
        return unwrap(io::loadModel(TALUS_TEST_DATA "/meshes/" + name));
    }
};

TEST_F(ModelSamples, HaveTheirKnownTrianglesAndMaterials) {
    const std::tuple<const char*, std::size_t, std::size_t> samples[] = {
        {"cliff_blockCave_rock.obj", 56, 2},
        {"cliff_blockCave_rock.glb", 56, 2},
        {"building_mine.obj", 338, 5},
        {"building_mine.glb", 338, 5},
        {"building_castle.obj", 1196, 6},
        {"building_castle.glb", 1196, 6},
        {"tunnel.glb", 1924, 1},
        {"kaykit/building_castle_blue.obj", 5659, 1},
        {"kaykit/building_castle_blue.gltf", 5659, 1}};
    for (const auto& [name, triangles, materials] : samples) {
        const io::Model model = load(name);
        EXPECT_EQ(model.mesh.desc().faces.size(), triangles) << name;
        EXPECT_EQ(model.layers.size(), materials) << name;
        EXPECT_EQ(model.layers[0].projection, Projection::Uv) << name;
    }
}

/// Over the surface.
Vec2 meanUvOf(const io::Model& model) {
    const std::vector<Vec3> areas = areasOf(model);
    Vec2 sum(0);
    for (std::size_t face = 0; face < areas.size(); ++face) {
        for (const Vec2& uv : *model.mesh.desc().faces[face].uvs) {
            sum += uv * glm::length(areas[face]) / 3.0f;
        }
    }
    return sum / totalAreaOf(model);
}

TEST_F(ModelSamples, TheTwoFormsOfATexturedCastleAgree) {
    const io::Model obj = load("kaykit/building_castle_blue.obj");
    const io::Model gltf = load("kaykit/building_castle_blue.gltf");
    EXPECT_FALSE(obj.layers[0].material.color.empty());
    EXPECT_EQ(obj.layers, gltf.layers);
    EXPECT_NEAR(totalAreaOf(obj) / totalAreaOf(gltf), 1, 1e-3);
    EXPECT_LT(glm::distance(meanUvOf(obj), meanUvOf(gltf)), 1e-3f);
}

} // namespace
} // namespace talus::test
