// Vulkan and OpenGL draw the same pictures.

#include "common/camera.h"
#include "common/failure.h"
#include "conformance/adapters/adapters.h"
#include "support/pictures.h"
#include "support/scenes.h"

namespace talus::test {
namespace {

class Backends : public ::testing::Test {
protected:
    void SetUp() override {
        try {
            adapters_ = {openVulkan(), openOpenGl()};
        } catch (const examples::Failure& failure) {
            skipForLackOfGpu(failure.what());
        }
    }

    void expectAgreement(Frame frame, const examples::Viewpoint& viewpoint) {
        const View view{examples::perspectiveCamera(viewpoint, {160, 120})};
        frame.origin = viewpoint.eye;
        frame.views = {&view, 1};
        std::vector<Picture> pictures;
        std::vector<std::uint32_t> drawCalls;
        for (const auto& adapter : adapters_) {
            const auto renderer = adapter->createRenderer();
            pictures.push_back(unwrap(renderer->renderSettled(frame, {.show = Show::Albedo})));
            drawCalls.push_back(renderer->statistics().views[0].drawCalls);
            EXPECT_THAT(adapter->takeMessages(), ::testing::IsEmpty());
        }
        EXPECT_EQ(drawCalls[0], drawCalls[1]);

        const Picture& vulkan = pictures[0];
        const Picture& openGl = pictures[1];
        EXPECT_GT(std::ranges::count(vulkan.color, 1.0f, &Vec4::a), 4000);
        EXPECT_GT(std::ranges::count(vulkan.color, Vec4(0)), 20);
        EXPECT_LT(difference(vulkan, openGl), 0.004); // A step of 8 bits.
        for (std::size_t i = 0; i < vulkan.depth.size(); ++i)
            ASSERT_NEAR(vulkan.depth[i], openGl.depth[i], 1e-5 * vulkan.depth[i]) << i;
    }

private:
    std::array<std::unique_ptr<Adapter>, 2> adapters_;
};

TEST_F(Backends, AgreeOnAHeightMapWithLayersHolesAndAColourMap) {
    const Terrain terrain = landscape();
    expectAgreement({.terrains = {&terrain, 1}}, {{-25, 45, 10}, {-7, 0, -7}});
}

TEST_F(Backends, AgreeOnAMeshWithAMapOnEachSide) {
    std::vector<MeshLayer> layers(6);
    for (unsigned side = 0; side < 6; ++side)
        layers[side] = {.material = {.color = speckled(side)},
                        .projection = side % 2 == 0 ? Projection::Cube : Projection::Uv};
    const MeshTerrain mesh =
        unwrap(MeshTerrain::create(unwrap(TriangleMesh::create(cube())),
                                   {.transform = {.scale = {-1, 1.5, 2}}, .layers = layers}));
    expectAgreement({.meshTerrains = {&mesh, 1}}, {{3, 4, 5}, DVec3(0)});
}

} // namespace
} // namespace talus::test
