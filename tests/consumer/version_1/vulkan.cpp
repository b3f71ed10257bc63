// The Vulkan backend. There is no device here, so a frame is only compiled and linked.

#include "host.h"

#include <talus/vulkan.h>

namespace host {
namespace {

vulkan::PassDesc passDesc() {
    const vulkan::Target target{.renderPass = VK_NULL_HANDLE,
                                .subpass = 0,
                                .colorFormats = {VK_FORMAT_R16G16B16A16_SFLOAT},
                                .depthFormat = VK_FORMAT_D32_SFLOAT,
                                .stencilFormat = VK_FORMAT_UNDEFINED,
                                .samples = VK_SAMPLE_COUNT_4_BIT,
                                .flippedViewport = true};
    return {.name = "ground",
            .target = target,
            .show = Show::Lit,
            .faces = Faces::Front,
            .fragmentShader = std::span<const std::uint32_t>(),
            .setLayouts = std::span<const VkDescriptorSetLayout>(),
            .pushConstants = std::span<const VkPushConstantRange>(),
            .blending = std::span<const VkPipelineColorBlendAttachmentState>(),
            .depthWrite = true,
            .depthClamp = false,
            .depthBias = vulkan::DepthBias{.constant = 1, .slope = 2, .clamp = 0},
            .stencil = VkStencilOpState{},
            .dynamicStates = std::span<const VkDynamicState>()};
}

void recordFrame(vulkan::Renderer& renderer, VkCommandBuffer commands) {
    Terrain terrain = ramp();
    const MeshTerrain mesh = take(MeshTerrain::create(triangle()));
    const View view = viewFromAbove();

    vulkan::Pass pass;
    pass = take(renderer.createPass(passDesc()));
    take(renderer.prepare(pass, DepthRange::ZeroToOne));
    take(renderer.upload(commands, frameOf(terrain, mesh, view)));
    take(renderer.draw(commands, pass, 0));
    REQUIRE(pass.layout() != VK_NULL_HANDLE && renderer.descriptorSetLayout() != VK_NULL_HANDLE &&
            take(renderer.descriptorSet()) != VK_NULL_HANDLE);
    take(renderer.shaderLod(0, 0));
    REQUIRE(renderer.statistics().views.size() == 1 && renderer.memory().resident() > 0);

    const vulkan::ImageRegion source{.image = VK_NULL_HANDLE,
                                     .format = VK_FORMAT_R32_SFLOAT,
                                     .layout = VK_IMAGE_LAYOUT_GENERAL,
                                     .rect = {{0, 0}, {8, 8}},
                                     .mipLevel = 0,
                                     .layer = 0};
    take(renderer.readBack(commands, source, 0, {into::Heights{}}));
    REQUIRE(take(renderer.applyReadbacks({&terrain, 1}, 1)) == 1);
}

} // namespace

void useVulkan() {
    const vulkan::RendererDesc desc{.instance = VK_NULL_HANDLE,
                                    .physicalDevice = VK_NULL_HANDLE,
                                    .device = VK_NULL_HANDLE,
                                    .getInstanceProcAddr = nullptr,
                                    .pipelineCache = VK_NULL_HANDLE,
                                    .allocationCallbacks = nullptr,
                                    .features = VkPhysicalDeviceFeatures{},
                                    .dynamicRendering = true,
                                    .framesInFlight = 2,
                                    .anisotropy = 16,
                                    .computeAccess = true,
                                    .limits = BackendLimits{},
                                    .settings = rendererSettings()};
    Result<vulkan::Renderer> made = vulkan::Renderer::create(desc, Hooks{});
    if (made) {
        vulkan::Renderer renderer(std::move(*made));
        recordFrame(renderer, VK_NULL_HANDLE);
        *made = std::move(renderer);
    }
    REQUIRE(!made && made.error().code == ErrorCode::InvalidArgument);
}

} // namespace host
