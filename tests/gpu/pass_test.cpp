// The host's passes and views: its own shader and state, several views, and temporal anti-aliasing.

#include "common/vulkan/pipeline.h"
#include "gpu/gpu_test.h"
#include "support/cameras.h"
#include "support/meshes.h"

#include <glm/matrix.hpp>

#include <gbuffer.frag.h>

namespace talus::test {
namespace {

using examples::GpuImage;

const IVec2 size(48, 32);

Terrain dappledHills(const TerrainDesc& desc = {}) {
    Terrain terrain = Field({200, 200}, hills).terrain(desc);
    const Image color = makeImage({64, 64}, [](int x, int y) { return Vec3(255 * noise(x, y)); });
    unwrap(terrain.addLayer(
        {.material = {.color = color},
         .tiling = {.scale = DVec2(0.03), .triplanar = false, .distanceTiling = false}}));
    return terrain;
}

MeshTerrain block(const Transform& transform, const Vec3& tint = Vec3(1)) {
    return unwrap(MeshTerrain::create(
        unwrap(TriangleMesh::create(cube())),
        {.transform = transform, .layers = std::vector(6, MeshLayer{.material = {.tint = tint}})}));
}

/// Two colour attachments, depth and stencil, with dynamic rendering.
class GBuffer {
public:
    static constexpr VkFormat colorFormat = VK_FORMAT_R32G32B32A32_SFLOAT;
    static constexpr VkFormat depthFormat = VK_FORMAT_D32_SFLOAT_S8_UINT;

    GBuffer(const examples::Device& device, IVec2 pixels)
        : device_(device),
          colors_{GpuImage(device, {pixels, colorFormat, colorUsage}),
                  GpuImage(device, {pixels, colorFormat, colorUsage})},
          depth_(device, {pixels, depthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT}) {}

    static vulkan::Target target() {
        return {.colorFormats = {colorFormat, colorFormat},
                .depthFormat = depthFormat,
                .stencilFormat = depthFormat};
    }

    void begin(VkCommandBuffer commands) const {
        const auto attach = [&](const GpuImage& image, VkClearValue clear) {
            image.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
            return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                             .imageView = image.view(),
                                             .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                             .clearValue = clear};
        };
        const std::array colors{attach(colors_[0], {}), attach(colors_[1], {})};
        const VkRenderingAttachmentInfo depth = attach(depth_, {.depthStencil = {1, 0}});
        const Vec2 pixels = depth_.desc().size;
        const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = {{}, examples::toExtent(pixels)},
                                   .layerCount = 1,
                                   .colorAttachmentCount = 2,
                                   .pColorAttachments = colors.data(),
                                   .pDepthAttachment = &depth,
                                   .pStencilAttachment = &depth};
        const VkViewport viewport{0, pixels.y, pixels.x, -pixels.y, 0, 1};
        device_.vkCmdBeginRendering(commands, &info);
        device_.vkCmdSetViewport(commands, 0, 1, &viewport);
        device_.vkCmdSetScissor(commands, 0, 1, &info.renderArea);
    }

    Picture read(std::size_t attachment) const {
        const examples::HostBuffer texels =
            colors_.at(attachment).download(VK_IMAGE_LAYOUT_GENERAL, sizeof(Vec4));
        return {depth_.desc().size, {texels.content<Vec4>().begin(), texels.content<Vec4>().end()}};
    }

private:
    static constexpr VkImageUsageFlags colorUsage =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;

    const examples::Device& device_;
    std::array<GpuImage, 2> colors_;
    GpuImage depth_;
};

using Passes = GpuTest;

TEST_F(Passes, TakeTheHostsShaderAttachmentsSetsConstantsAndStencil) {
    const examples::Device gpu({.validation = &validation(), .dynamicRendering = true});
    vulkan::Renderer renderer = unwrap(vulkan::Renderer::create(gpu.rendererDesc()));
    const GBuffer gBuffer(gpu, {16, 16});
    const examples::HostBuffer tint(gpu, sizeof(Vec4), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    tint.content<Vec4>()[0] = {0.5, 0.25, 2, 3};
    examples::DescriptorSet set(gpu, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER});
    set.setBuffer(0, tint.handle());
    const std::array sets{set.layout()};
    const auto hostLayout = examples::createPipelineLayout(gpu, sets, sizeof(float));
    const VkPushConstantRange constants{VK_SHADER_STAGE_ALL, 0, sizeof(float)};

    // The first view marks the stencil in the left half. The second sees all, but only draws there.
    vulkan::PassDesc desc{.target = GBuffer::target(),
                          .show = Show::Depth,
                          .setLayouts = sets,
                          .pushConstants = {&constants, 1},
                          .depthWrite = false,
                          .stencil = VkStencilOpState{.passOp = VK_STENCIL_OP_REPLACE,
                                                      .compareOp = VK_COMPARE_OP_ALWAYS,
                                                      .compareMask = 255,
                                                      .writeMask = 255,
                                                      .reference = 5}};
    desc.target.flippedViewport = true;
    const vulkan::Pass marking = unwrap(renderer.createPass(desc));
    desc.fragmentShader = gbuffer_frag;
    desc.depthWrite = true;
    desc.stencil->compareOp = VK_COMPARE_OP_EQUAL;
    const vulkan::Pass filling = unwrap(renderer.createPass(desc));

    std::vector terrains{flatField({17, 17}).terrain({.transform = {.position = {0, 0, 99}}}),
                         Field({17, 17}, [](int x, int) { return 0.75 * x; }).terrain()};
    ASSERT_OK(terrains[1].addLayer({.material = {.tint = {0.2, 0.4, 0.1}}}));
    terrains[1].setHole({{2, 2}, {1, 1}});
    const std::array meshes{block({.position = {0, 0, 99}}),
                            block({.position = {-4, 50, 4}, .scale = DVec3(2)}, {1, 1, 0})};
    std::array views{View{lookDown(8, 16)}, View{lookDown(8, 16)}};
    views[0].camera.view = glm::translate(views[0].camera.view, {-8, 500, 0});

    runCommands(gpu, [&](VkCommandBuffer commands) {
        constexpr float firstId = 7;
        ASSERT_OK(renderer.upload(commands,
                                  {.terrains = terrains, .meshTerrains = meshes, .views = views}));
        gBuffer.begin(commands);
        set.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, hostLayout);
        gpu.vkCmdPushConstants(commands, hostLayout, VK_SHADER_STAGE_ALL, 0, sizeof firstId,
                               &firstId);
        EXPECT_OK(renderer.draw(commands, marking, 0));
        EXPECT_OK(renderer.draw(commands, filling, 1));
        gpu.vkCmdEndRendering(commands);
    });
    const Picture albedo = gBuffer.read(0);
    const Picture facts = gBuffer.read(1);
    EXPECT_THAT(albedo.colorAt({6, 2}), IsNear(Vec4(0.1, 0.1, 0.2, 3), 1e-5));
    EXPECT_THAT(facts.colorAt({6, 2}), IsNear(Vec4(-0.6, 0.8, 0, 8), 1e-3));
    EXPECT_THAT(albedo.colorAt({4, 12}), IsNear(Vec4(0.5, 0.25, 0, 3), 1e-5));
    EXPECT_THAT(facts.colorAt({4, 12}), IsNear(Vec4(0, 1, 0, 108), 1e-3));
    EXPECT_EQ(albedo.colorAt({2, 2}), Vec4(0)) << "the hole";
    EXPECT_EQ(albedo.colorAt({12, 2}), Vec4(0)) << "where the stencil has no mark";
}

TEST_F(Passes, BiasDepthByTheSlope) {
    const Terrain ramp = Field({17, 17}, [](int x, int) { return 3 * x; }).terrain();
    const View view{lookDown(8, 16)};
    const Picture plain = draw(ramp, view, {.show = Show::Depth});
    const vulkan::Pass biased =
        unwrap(offscreen().renderer().createPass({.target = offscreen().target({.readColor = true}),
                                                  .show = Show::Depth,
                                                  .depthBias = vulkan::DepthBias{.slope = 2}}));
    // A pixel is a metre wide, and the depth range is 4000 m.
    EXPECT_NEAR(draw(ramp, view, {.pass = biased}).depthAt({8, 8}) - plain.depthAt({8, 8}),
                2 * 3 / 4000.0, 1e-6);

    const vulkan::Pass dynamic = unwrap(offscreen().renderer().createPass(
        {.target = offscreen().target({.readColor = true}),
         .show = Show::Depth,
         .dynamicStates = std::array{VK_DYNAMIC_STATE_DEPTH_BIAS}}));
    const auto setBias = [&](VkCommandBuffer commands) {
        reinterpret_cast<PFN_vkCmdSetDepthBias>(device().vkGetDeviceProcAddr(
            device().handle(), "vkCmdSetDepthBias"))(commands, 0, 0, 5);
    };
    EXPECT_NEAR(draw(ramp, view, {.pass = dynamic, .beforeTerrain = setBias}).depthAt({8, 8}) -
                    plain.depthAt({8, 8}),
                5 * 3 / 4000.0, 1e-6);
}

TEST_F(Passes, DrawTheFacesThatTheyAskFor) {
    const Terrain terrain = flatField({99, 99}).terrain();
    for (const Faces faces : {Faces::Front, Faces::Back, Faces::Both}) {
        const vulkan::Pass pass = unwrap(
            offscreen().renderer().createPass({.target = offscreen().target({.readColor = true}),
                                               .show = Show::Depth,
                                               .faces = faces}));
        const auto isSeenFrom = [&](float height) {
            const View view{lookAt({0, height, 9}, Vec3(0), size)};
            return draw(terrain, view, {.pass = pass}).depthAt(size / 2) < 1;
        };
        EXPECT_EQ(isSeenFrom(9), faces != Faces::Back);
        EXPECT_EQ(isSeenFrom(-9), faces != Faces::Front);
    }
}

TEST_F(Passes, ForDepthAloneAgreeToTheBitWithDisplacedGround) {
    Terrain terrain = dappledHills();
    const View view{lookAt({0, 22, 0}, {6, 0, 6}, size)};
    const Picture smooth = draw(terrain, view, {.show = Show::Albedo});
    EXPECT_EQ(draw(terrain, view, {.show = Show::Depth}).depth, smooth.depth);

    Material bumpy = terrain.layer(0).material;
    bumpy.height = bumpy.color;
    bumpy.displacement = 2;
    ASSERT_OK(terrain.setLayerMaterial(0, bumpy));
    const Picture displaced = draw(terrain, view, {.show = Show::Albedo});
    EXPECT_NE(displaced.depth, smooth.depth);
    EXPECT_EQ(draw(terrain, view, {.show = Show::Depth}).depth, displaced.depth);
}

TEST_F(Passes, NameTheHostsMistakes) {
    constexpr ErrorCode code = ErrorCode::InvalidArgument;
    EXPECT_THAT(vulkan::Renderer::create({}), FailsWith(code, "null"));
    vulkan::RendererDesc bare = device().rendererDesc();
    bare.features = {};
    vulkan::Renderer renderer = unwrap(vulkan::Renderer::create(bare));
    const vulkan::Target target = offscreen().target({});
    const auto refuses = [&](const vulkan::PassDesc& desc, ErrorCode why, const char* words) {
        EXPECT_THAT(renderer.createPass(desc), FailsWith(why, words));
    };
    const std::span<const std::uint32_t> shader = gbuffer_frag;
    refuses({.name = "sun"}, code, "\"sun\": its target needs a colour or a depth format");
    refuses({.target = target, .fragmentShader = shader.first(6)}, code, "not SPIR-V");
    refuses({.target = target, .fragmentShader = shader}, code, "TALUS_SET 1");
    refuses({.target = target, .stencil = VkStencilOpState{}}, code, "no stencil format");
    refuses({.target = GBuffer::target()}, code, "writes only colour attachment 0");
    refuses({.target = GBuffer::target(), .show = Show::Depth}, ErrorCode::Unsupported,
            "needs dynamicRendering");
    refuses({.target = target, .depthClamp = true}, ErrorCode::Unsupported, "needs depthClamp");
    refuses({.target = target, .dynamicStates = std::array{VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT}},
            code, "count cannot be dynamic");
    EXPECT_THAT(renderer.descriptorSet(), FailsWith(code, "until a frame has been uploaded"));
    const std::vector sets(device().properties().limits.maxBoundDescriptorSets - 1,
                           renderer.descriptorSetLayout());
    refuses({.target = target, .setLayouts = sets}, ErrorCode::LimitExceeded,
            "maxBoundDescriptorSets");
    const VkPushConstantRange wide{VK_SHADER_STAGE_ALL, 4,
                                   device().properties().limits.maxPushConstantsSize};
    refuses({.target = target, .pushConstants = {&wide, 1}}, ErrorCode::LimitExceeded,
            "maxPushConstantsSize");

    const vulkan::Pass pass = unwrap(renderer.createPass({.target = target}));
    const vulkan::Pass foreign = unwrap(offscreen().renderer().createPass({.target = target}));
    const Terrain terrain = flatField({2, 2}).terrain();
    const View view{lookDown(1, 4)};
    frame = {.number = 5, .terrains = {&terrain, 1}, .views = {&view, 1}};
    runCommands(device(), [&](VkCommandBuffer commands) {
        EXPECT_THAT(renderer.draw(commands, pass),
                    FailsWith(code, "until a frame has been uploaded"));
        EXPECT_OK(renderer.upload(commands, frame));
        EXPECT_THAT(renderer.upload(commands, frame), FailsWith(code, "5 follows 5"));
        frame.number = 3;
        EXPECT_THAT(renderer.upload(commands, frame), FailsWith(code, "3 follows 5"));
        EXPECT_THAT(renderer.draw(commands, {}), FailsWith(code, "createPass"));
        EXPECT_THAT(renderer.draw(commands, foreign), FailsWith(code, "another renderer"));
        EXPECT_THAT(renderer.draw(commands, pass, 1), FailsWith(code, "no view 1"));
    });
}

using Views = GpuTest;

TEST_F(Views, OfSplitScreensEyesAndReflectionsComeFromOneUpload) {
    const Terrain terrain = dappledHills();
    const Camera left = lookAt({-40, 40, 50}, Vec3(0), size);
    Camera fromBelow = lookAt({-40, -40, 50}, Vec3(0), size);
    Camera reflected = fromBelow;
    reflected.view = glm::scale(fromBelow.view, {1, -1, 1});
    const std::array views{
        View{left}, View{lookAt({60, 30, -20}, Vec3(0), size)},
        View{.camera = lookAt({-39, 40, 51}, {1, 0, 1}, size), .lodCamera = left}, View{reflected}};
    const Shot albedo{.show = Show::Albedo, .readColor = true};
    std::vector<Picture> alone;
    for (const View& view : std::span(views).first(3))
        alone.push_back(draw(terrain, view, albedo));
    // What a mirror shows is the mirrored world.
    alone.push_back(draw(dappledHills({.transform = {.scale = {1, -1, 1}}}), {fromBelow}, albedo));

    unwrap(offscreen().renderSettled({.terrains = {&terrain, 1}, .views = views}, albedo));
    for (std::size_t index = 0; index < views.size(); ++index) {
        Shot shot = albedo;
        shot.view = index;
        const Picture picture = unwrap(offscreen().drawAgain(views[index].camera, shot));
        EXPECT_GT(meanOf(picture).r, 0.1f);
        EXPECT_LT(difference(picture, alone[index]), 1e-3) << "view " << index;
    }
}

TEST_F(Views, ShiftByTheirJitter) {
    const Terrain terrain = dappledHills();
    const Camera camera = lookAt({-40, 40, 50}, Vec3(0), size);
    const Picture still = draw(terrain, {camera}, {.show = Show::Albedo});
    const IVec2 shift(4, -2); // Even, so that derivatives come from the same pixels.
    const Picture shifted =
        draw(terrain, {.camera = camera, .jitter = 2.0f * Vec2(shift) / Vec2(size)},
             {.show = Show::Albedo});
    forEachPlace(size - glm::abs(shift), [&](IVec2 place) {
        const IVec2 pixel = place + glm::max(-shift, 0);
        ASSERT_THAT(shifted.colorAt(pixel + shift), IsNear(still.colorAt(pixel), 0.01));
    });
}

TEST_F(Views, WithAMipBiasReadMapsAsALargerPictureDoes) {
    const Terrain terrain = dappledHills();
    const auto albedo = [&](int pixels, float bias) {
        return draw(terrain, {.camera = lookDown(40, pixels), .cellPixels = 0, .mipBias = bias},
                    {.show = Show::Albedo});
    };
    const Picture large = albedo(96, 0);
    Picture middles{IVec2(32)};
    forEachPlace(middles.size,
                 [&](IVec2 at) { middles.color.push_back(large.colorAt(3 * at + 1)); });
    EXPECT_LT(difference(albedo(32, -std::log2(3.0f)), middles), 0.02);
    EXPECT_GT(difference(albedo(32, 0), middles), 0.2);
}

class Motion : public GpuTest {
protected:
    Picture next(const View& view, const DVec3& origin) {
        return unwrap(offscreen().render(
            {.origin = origin, .terrains = terrains, .meshTerrains = meshes, .views = {&view, 1}},
            {.show = Show::Motion, .readColor = true, .readDepth = true}));
    }

    /// Each pixel's point is found from its depth. wayBack(point) is where that was before.
    static void expectMotion(const Picture& picture, const View& view, const Camera& before,
                             const std::function<DVec3(const DVec3&)>& wayBack) {
        const glm::dmat4 toWorld =
            glm::inverse(glm::dmat4(view.camera.projection) * glm::dmat4(view.camera.view));
        double longest = 0;
        forEachPlace(picture.size, [&](IVec2 pixel) {
            if (picture.depthAt(pixel) == 1)
                return;
            const DVec2 now = (DVec2(pixel) + 0.5) / DVec2(size) * 2.0 - 1.0 - DVec2(view.jitter);
            const glm::dvec4 point = toWorld * glm::dvec4(now, picture.depthAt(pixel), 1);
            const glm::dvec4 then = glm::dmat4(before.projection * before.view) *
                                    glm::dvec4(wayBack(DVec3(point) / point.w), 1);
            const DVec2 expected = now - DVec2(then) / then.w;
            longest = std::max(longest, glm::length(expected));
            ASSERT_THAT(DVec2(picture.colorAt(pixel)), IsNear(expected, 2e-4));
        });
        EXPECT_GT(longest, 0.02);
    }

    std::vector<Terrain> terrains{dappledHills()};
    std::vector<MeshTerrain> meshes{block({.position = {0, 25, 0}, .scale = DVec3(8)})};
    const Camera camera = lookAt({-40, 40, 50}, Vec3(0), size);
};

TEST_F(Motion, IsZeroWhileOnlyTheGroundMorphsAndThePictureJitters) {
    const Picture first = next({.camera = camera, .cellPixels = 1}, DVec3(0));
    View morphed{
        .camera = camera, .lodCamera = lookAt({-70, 40, 90}, Vec3(0), size), .cellPixels = 1};
    EXPECT_NE(next(morphed, DVec3(0)).depth, first.depth);
    morphed.lodCamera.reset();
    morphed.jitter = {0.01, -0.02};
    for (const Vec4& motion : next(morphed, DVec3(0)).color)
        ASSERT_THAT(Vec2(motion), IsNear(Vec2(0), 1e-6));
}

TEST_F(Motion, FollowsTheCameraAcrossAChangeOfOrigin) {
    next({.camera = camera, .cellPixels = 1, .jitter = {0.02, 0}}, DVec3(0));
    const Vec3 origin(-36, 41, 45);
    const View view{.camera = lookAt(Vec3(0), Vec3(2, 0, 1) - origin, size),
                    .cellPixels = 1,
                    .jitter = {-0.01, 0.02}};
    expectMotion(next(view, origin), view, camera,
                 [&](const DVec3& point) { return point + DVec3(origin); });
}

TEST_F(Motion, StaysWithEachCopyOfATerrainWhenTheirOrderChanges) {
    meshes.clear();
    terrains.push_back(terrains[0]);
    ASSERT_OK(terrains[1].setTransform({.position = {5000, 0, 0}}));
    next({camera}, DVec3(0));
    std::swap(terrains[0], terrains[1]);
    const DVec3 step(2, -1, 3);
    ASSERT_OK(terrains[0].setTransform({.position = {5001, 0, 0}}));
    ASSERT_OK(terrains[1].setTransform({.position = step}));
    expectMotion(next({camera}, DVec3(0)), {camera}, camera,
                 [&](const DVec3& point) { return point - step; });
}

TEST_F(Motion, IsOffTheScreenAndSmallForGroundThatWasBehindTheCamera) {
    next({lookAt({-140, 40, 150}, {-300, 40, 300}, size)}, DVec3(0));
    const Vec2 motion = next({camera}, DVec3(0)).colorAt(size / 2);
    EXPECT_EQ(std::max(std::abs(motion.x), std::abs(motion.y)), 4);
}

TEST_F(Motion, FollowsTerrainsOfBothKindsThatMove) {
    next({camera}, DVec3(0));
    const DVec3 step(2, -1, 3);
    const Rotation turn = turned(5, {0, 1, 0});
    ASSERT_OK(terrains[0].setTransform({.position = step, .rotation = turn}));
    ASSERT_OK(meshes[0].setTransform({step + DVec3(0, 25, 0), turn, DVec3(8)}));
    const glm::dmat3 back(glm::rotate(glm::dmat4(1), glm::radians(-5.0), DVec3(0, 1, 0)));
    expectMotion(next({camera}, DVec3(0)), {camera}, camera,
                 [&](const DVec3& point) { return back * (point - step); });
    for (const Vec4& motion : next({camera}, DVec3(0)).color)
        ASSERT_THAT(Vec2(motion), IsNear(Vec2(0), 1e-6));
}

} // namespace
} // namespace talus::test
