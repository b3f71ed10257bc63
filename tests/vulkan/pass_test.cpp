// The host's passes on Vulkan: its own shader, sets, attachments and state.

#include "common/vulkan/pipeline.h"
#include "support/cameras.h"
#include "support/scenes.h"
#include "vulkan/vulkan_test.h"

#include <gbuffer.frag.h>

namespace talus::test {
namespace {

using examples::GpuImage;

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

using Passes = VulkanTest;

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
    unwrap(terrains[1].cutHoles({{2, 2}, {1, 1}}));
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

TEST_F(Passes, TakeTheirDepthBiasFromDynamicState) {
    const Terrain ramp = Field({17, 17}, [](int x, int) { return 3 * x; }).terrain();
    const View view{lookDown(8, 16)};
    const Picture plain = draw(ramp, view, {.show = Show::Depth});
    const vulkan::Pass dynamic = unwrap(offscreen().renderer().createPass(
        {.target = offscreen().target({.readColor = true}),
         .show = Show::Depth,
         .dynamicStates = std::array{VK_DYNAMIC_STATE_DEPTH_BIAS}}));
    const auto setBias = [&](VkCommandBuffer commands) {
        reinterpret_cast<PFN_vkCmdSetDepthBias>(device().vkGetDeviceProcAddr(
            device().handle(), "vkCmdSetDepthBias"))(commands, 0, 0, 5);
    };
    // A pixel is a metre wide, and the depth range is 4000 m.
    EXPECT_NEAR(draw(ramp, view, {.pass = dynamic, .beforeTerrain = setBias}).depthAt({8, 8}) -
                    plain.depthAt({8, 8}),
                5 * 3 / 4000.0, 1e-6);
}

TEST_F(Passes, MayUseDynamicRenderingForDepthAlone) {
    const Terrain terrain = landscape();
    const IVec2 size(96, 64);
    const View view{lookAt({-40, 30, 50}, Vec3(0), size)};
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

TEST_F(Passes, NameTheHostsMistakes) {
    constexpr ErrorCode code = ErrorCode::InvalidArgument;
    EXPECT_THAT(vulkan::Renderer::create({}), FailsWith(code, "null"));
    vulkan::RendererDesc bare = device().rendererDesc();
    EXPECT_THAT(vulkan::Renderer::create(
                    {bare.instance, bare.physicalDevice, bare.device, bare.getInstanceProcAddr}),
                FailsWith(code, "framesInFlight"));
    bare.anisotropy = 0;
    EXPECT_THAT(vulkan::Renderer::create(bare), FailsWith(code, "anisotropy must be at least 1"));
    bare.anisotropy = 1;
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
    refuses({.target = target, .depthBias = vulkan::DepthBias{.clamp = 1}}, ErrorCode::Unsupported,
            "needs depthBiasClamp");
    vulkan::Target odd = GBuffer::target();
    odd.renderPass = target.renderPass;
    const std::array<VkPipelineColorBlendAttachmentState, 2> firstOnly{{{.colorWriteMask = 15}}};
    refuses({.target = target, .blending = firstOnly}, code, "2 blend states for 1 colour");
    refuses({.target = odd, .blending = firstOnly}, ErrorCode::Unsupported,
            "needs independentBlend");
    odd.depthFormat = VK_FORMAT_D32_SFLOAT;
    refuses({.target = odd}, code, "depth and stencil formats must be the same");
    odd = target;
    odd.samples = {};
    refuses({.target = odd}, code, "sample count must be a power of two");
    odd.samples = VK_SAMPLE_COUNT_64_BIT;
    refuses({.target = odd}, ErrorCode::LimitExceeded, "cannot draw with 64 samples");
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
    EXPECT_THAT(renderer.prepare(pass, DepthRange::MinusOneToOne),
                FailsWith(ErrorCode::Unsupported, "Vulkan clips depth to 0..1"));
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

} // namespace
} // namespace talus::test
