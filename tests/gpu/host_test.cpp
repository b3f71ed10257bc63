// The ways in which hosts differ: spaces, origins, histories, limits and frames in flight.

#include "gpu/gpu_test.h"
#include "support/cameras.h"

#include <deque>

namespace talus::test {
namespace {

using ::testing::Each;

Image speckled(unsigned seed) {
    return makeImage({16, 16}, [&](int x, int y) {
        return 255.0 * DVec3(noise(x, y, seed), noise(y, x, seed), 0.9);
    });
}

/// Has every kind of page and map.
Terrain landscape(const TerrainDesc& desc = {}) {
    Terrain terrain = Field({300, 260}, hills).terrain(desc);
    unwrap(terrain.addLayer({.material = {.color = speckled(1), .normal = speckled(2)},
                             .tiling = {.scale = DVec2(0.13), .rotation = 20, .noTile = true}}));
    unwrap(terrain.addLayer(
        {.material = {.color = speckled(3), .roughness = speckled(4)}, .slope = Rule{25, 90}}));
    unwrap(terrain.setColorMap(speckled(5)));
    terrain.setHole({{140, 120}, {5, 5}});
    return terrain;
}

const Vec3 eye(-40, 30, 50);
const IVec2 size(96, 64);

/// The share of the pixels that differ by more than rounding explains.
double shareDiffering(const Picture& a, const Picture& b) {
    int differing = 0;
    int drawn = 0;
    forEachPlace(a.size, [&](IVec2 pixel) {
        const Vec4 other = b.colorAt(pixel);
        differing += glm::distance(a.colorAt(pixel), other) < 0.01f ? 0 : 1;
        drawn += other.a > 0 ? 1 : 0;
    });
    EXPECT_GT(drawn, a.size.x * a.size.y / 2);
    return static_cast<double>(differing) / drawn;
}

using Hosts = GpuTest;

TEST_F(Hosts, GetOnePictureInAnySpace) {
    const Camera camera = lookAt(eye, Vec3(0), size);
    const Picture expected = draw(landscape(), {camera});
    const auto check = [&](Space space, const Vec3& hostEye, const Vec3& up, bool leftHanded) {
        Camera host = camera;
        host.view =
            leftHanded ? glm::lookAtLH(hostEye, Vec3(0), up) : glm::lookAtRH(hostEye, Vec3(0), up);
        if (leftHanded)
            host.projection = glm::perspectiveLH_ZO(glm::radians(50.0f), 1.5f, 0.5f, 20000.0f);
        EXPECT_LT(shareDiffering(expected, draw(landscape({.space = space}), {host})), 0.002);
    };
    check(Space::LeftHandedYUp, {eye.x, eye.y, -eye.z}, {0, 1, 0}, true);
    check(Space::RightHandedZUp, {eye.x, -eye.z, eye.y}, {0, 0, 1}, false);
    check(Space::LeftHandedZUp, {eye.x, eye.z, eye.y}, {0, 0, 1}, true);
}

TEST_F(Hosts, GetOnePictureTenThousandKilometresOutAndWithAnyOrigin) {
    const Picture expected = draw(landscape(), {lookAt(eye, Vec3(0), size)});
    const DVec3 remote(1e7, -1e7, 1e7);
    frame.lighting.hazeBase = remote.y;
    for (const Vec3& shift : {eye, Vec3(700, -90, -333)}) {
        frame.origin = remote + DVec3(shift);
        const Picture picture = draw(landscape({.transform = {.position = remote}}),
                                     {lookAt(eye - shift, -shift, size)});
        EXPECT_LT(shareDiffering(expected, picture), 0.002);
    }
}

TEST_F(Hosts, GetASettledPictureThatIgnoresHistoryAndOtherViews) {
    const View far{lookAt({-300, 260, 100}, Vec3(0), size)};
    const Picture fresh = draw(landscape(), far);

    const Terrain terrain = landscape();
    const std::array views{View{.camera = lookDown(150, 400), .cellPixels = 0}, far};
    const Frame both{.terrains = {&terrain, 1}, .views = views, .uploadBudget = 100000};
    EXPECT_EQ(
        difference(fresh, unwrap(offscreen().renderSettled(both, {.view = 1, .readColor = true}))),
        0);
    EXPECT_EQ(difference(fresh, draw(terrain, far)), 0);
}

TEST_F(Hosts, KeepThePictureWhenTheDeviceCannotHoldMoreMaps) {
    Terrain terrain = landscape();
    const View view{lookAt(eye, Vec3(0), size)};
    const Picture before = draw(terrain, view);
    for (unsigned layer = 0; layer < 257; ++layer)
        ASSERT_OK(terrain.setLayerColor(layer, speckled(10 + layer)));
    EXPECT_THAT(offscreen().render({.terrains = {&terrain, 1}, .views = {&view, 1}}),
                FailsWith(ErrorCode::LimitExceeded, "limit of 256 array layers"));
    EXPECT_EQ(difference(before, unwrap(offscreen().drawAgain(view.camera, {.readColor = true}))),
              0);
}

TEST_F(Hosts, MayChangeTerrainsWithThreeFramesInFlight) {
    vulkan::RendererDesc desc = device().rendererDesc();
    desc.framesInFlight = 3;
    desc.anisotropy = 1;
    vulkan::Renderer renderer = unwrap(vulkan::Renderer::create(desc));
    const examples::RenderPass pass(device(), {.colorFormat = VK_FORMAT_R32G32B32A32_SFLOAT});
    const vulkan::Pass lit = unwrap(renderer.createPass({.target = pass.target()}));
    const examples::Canvas canvas(device(), pass, size);
    const View view{.camera = examples::perspectiveCamera({eye, DVec3(0)}, size, DVec3(0)),
                    .cellPixels = 1};
    std::vector<Terrain> terrains{landscape()};
    {
        std::deque<examples::Commands> inFlight;
        for (unsigned number = 0; number < 24; ++number) {
            if (inFlight.size() == 3)
                inFlight.pop_front(); // Waits for it.
            // More pages and maps keep coming, so that textures are replaced while in use.
            ASSERT_OK(terrains[0].setLayer(
                2 + number % 8, {.material = {.color = speckled(number)},
                                 .mask = unwrap(Mask::create(speckled(number), Channel::Red))}));
            terrains.resize(number < 20 ? terrains.size() : 1, terrains[0]);
            if (number < 20)
                terrains.push_back(landscape({.transform = {.position = {0, -50.0 - number, 0}}}));

            VkCommandBuffer commands = inFlight.emplace_back(device()).begin();
            ASSERT_OK(renderer.upload(commands, {.number = number,
                                                 .terrains = terrains,
                                                 .views = {&view, 1},
                                                 .uploadBudget = unlimited}));
            pass.begin(commands, canvas.framebuffer(), size);
            ASSERT_OK(renderer.draw(commands, lit));
            pass.end(commands);
            inFlight.back().submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
        }
    }
    const examples::HostBuffer texels =
        canvas.color().download(VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, sizeof(Vec4));
    const Picture last{size, {texels.content<Vec4>().begin(), texels.content<Vec4>().end()}};
    EXPECT_EQ(difference(last, draw(terrains[0], view)), 0);
}

TEST_F(Hosts, MayUseDynamicRenderingForDepthAlone) {
    const Terrain terrain = landscape();
    const View view{lookAt(eye, Vec3(0), size)};
    const Picture expected = draw(terrain, view);

    const examples::Device modern({.validation = &validation(), .dynamicRendering = true});
    vulkan::Renderer renderer = unwrap(vulkan::Renderer::create(modern.rendererDesc()));
    const examples::GpuImage depth(
        modern, {size, VK_FORMAT_D32_SFLOAT,
                 VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
    constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    runCommands(modern, [&](VkCommandBuffer commands) {
        ASSERT_OK(renderer.upload(commands, {.terrains = {&terrain, 1}, .views = {&view, 1}}));
        depth.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, layout);
        const VkRenderingAttachmentInfo attachment{.sType =
                                                       VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                                   .imageView = depth.view(),
                                                   .imageLayout = layout,
                                                   .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                                   .clearValue = {.depthStencil = {1, 0}}};
        const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = {{}, examples::toExtent(size)},
                                   .layerCount = 1,
                                   .pDepthAttachment = &attachment};
        const VkViewport viewport{0, 0, Vec2(size).x, Vec2(size).y, 0, 1};
        modern.vkCmdBeginRendering(commands, &info);
        modern.vkCmdSetViewport(commands, 0, 1, &viewport);
        modern.vkCmdSetScissor(commands, 0, 1, &info.renderArea);
        EXPECT_OK(renderer.draw(commands, unwrap(renderer.createPass(
                                              {.target = {.depthFormat = VK_FORMAT_D32_SFLOAT}}))));
        modern.vkCmdEndRendering(commands);
    });
    EXPECT_THAT(depth.download(layout, sizeof(float)).content<float>(),
                ::testing::ElementsAreArray(expected.depth));
}

TEST_F(Hosts, MayListNoTerrainOrLookAway) {
    const View away{lookAt({0, 100, 0}, {1, 200, 0}, size)};
    examples::Offscreen fresh(device(), device().rendererDesc());
    EXPECT_THAT(unwrap(fresh.render({.views = {&away, 1}}, {.readColor = true})).color,
                Each(Vec4(0)));
    EXPECT_THAT(draw(landscape(), away).color, Each(Vec4(0)));
    EXPECT_EQ(offscreen().statistics().views[0].drawCalls, 0);
}

} // namespace
} // namespace talus::test
