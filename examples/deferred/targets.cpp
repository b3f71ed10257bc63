#include "deferred/targets.h"

#include "common/vulkan/commands.h"

#include <array>

namespace talus::examples {
namespace {

constexpr VkImageLayout sampled = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
constexpr VkImageLayout drawable = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
constexpr VkImageLayout testable = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;

} // namespace

GpuImage createDepthStencil(const Device& device, IVec2 size) {
    // Every device has one of these two formats.
    constexpr VkFormat floats = VK_FORMAT_D32_SFLOAT_S8_UINT;
    VkFormatProperties offered{};
    device.vkGetPhysicalDeviceFormatProperties(device.physicalDevice(), floats, &offered);
    const bool hasFloats =
        (offered.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    return {device,
            {size, hasFloats ? floats : VK_FORMAT_D24_UNORM_S8_UINT,
             VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT}};
}

Attachments::Attachments(const Device& device, IVec2 size, std::initializer_list<VkFormat> formats,
                         const GpuImage* depthStencil, VkAttachmentLoadOp load)
    : device_(device), depthStencil_(depthStencil), load_(load) {
    constexpr VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                        VK_IMAGE_USAGE_SAMPLED_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    runCommands(device, [&](VkCommandBuffer commands) {
        for (const VkFormat format : formats)
            images_.emplace_back(device, GpuImageDesc{size, format, usage})
                .transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, sampled);
    });
}

vulkan::Target Attachments::target() const {
    vulkan::Target target;
    for (const GpuImage& color : images_)
        target.colorFormats.push_back(color.desc().format);
    if (depthStencil_ != nullptr)
        target.depthFormat = target.stencilFormat = depthStencil_->desc().format;
    return target;
}

void Attachments::begin(VkCommandBuffer commands) const {
    std::vector<VkRenderingAttachmentInfo> colors;
    for (const GpuImage& color : images_) {
        color.transition(commands, sampled, drawable);
        colors.push_back({.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                          .imageView = color.view(),
                          .imageLayout = drawable,
                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR});
    }
    VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                         .renderArea = {.extent = toExtent(size())},
                         .layerCount = 1,
                         .colorAttachmentCount = static_cast<std::uint32_t>(colors.size()),
                         .pColorAttachments = colors.data()};
    VkRenderingAttachmentInfo depth{};
    if (depthStencil_ != nullptr) {
        const bool keeps = load_ == VK_ATTACHMENT_LOAD_OP_LOAD;
        depthStencil_->transition(commands, keeps ? testable : VK_IMAGE_LAYOUT_UNDEFINED, testable);
        depth = {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                 .imageView = depthStencil_->view(),
                 .imageLayout = testable,
                 .loadOp = load_};
        info.pDepthAttachment = info.pStencilAttachment = &depth;
    }
    device_.vkCmdBeginRendering(commands, &info);

    const VkViewport viewport{.width = Vec2(size()).x, .height = Vec2(size()).y, .maxDepth = 1};
    device_.vkCmdSetViewport(commands, 0, 1, &viewport);
    device_.vkCmdSetScissor(commands, 0, 1, &info.renderArea);
}

void Attachments::end(VkCommandBuffer commands) const {
    device_.vkCmdEndRendering(commands);
    for (const GpuImage& color : images_)
        color.transition(commands, drawable, sampled);
}

Owned<VkPipeline> createStencilPipeline(const Device& device, const GraphicsPipelineDesc& desc,
                                        const std::optional<VkStencilOpState>& stencil) {
    std::vector<Owned<VkShaderModule>> shaders;
    std::vector<VkPipelineShaderStageCreateInfo> stages;
    for (const auto& [stage, code] : {std::pair{VK_SHADER_STAGE_VERTEX_BIT, desc.vertexShader},
                                      {VK_SHADER_STAGE_FRAGMENT_BIT, desc.fragmentShader}})
        if (!code.empty())
            stages.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                              .stage = stage,
                              .module = shaders.emplace_back(createShaderModule(device, code)),
                              .pName = "main"});

    const VkVertexInputBindingDescription binding{.stride = desc.vertexStride};
    const VkPipelineVertexInputStateCreateInfo vertices{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = desc.attributes.empty() ? 0U : 1U,
        .pVertexBindingDescriptions = &binding,
        .vertexAttributeDescriptionCount = static_cast<std::uint32_t>(desc.attributes.size()),
        .pVertexAttributeDescriptions = desc.attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterization{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = desc.target.samples};
    const VkPipelineDepthStencilStateCreateInfo tests{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = desc.depthTest ? VK_TRUE : VK_FALSE,
        .depthWriteEnable = desc.depthTest ? VK_TRUE : VK_FALSE,
        .depthCompareOp = desc.depthTest.value_or(VK_COMPARE_OP_ALWAYS),
        .stencilTestEnable = stencil ? VK_TRUE : VK_FALSE,
        .front = stencil.value_or(VkStencilOpState{}),
        .back = stencil.value_or(VkStencilOpState{})};
    const auto colorCount = static_cast<std::uint32_t>(desc.target.colorFormats.size());
    const std::vector opaque(colorCount, VkPipelineColorBlendAttachmentState{.colorWriteMask = 15});
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colorCount,
        .pAttachments = opaque.data()};
    const std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = static_cast<std::uint32_t>(dynamicStates.size()),
        .pDynamicStates = dynamicStates.data()};
    const VkPipelineRenderingCreateInfo formats{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = colorCount,
        .pColorAttachmentFormats = desc.target.colorFormats.data(),
        .depthAttachmentFormat = desc.target.depthFormat,
        .stencilAttachmentFormat = desc.target.stencilFormat};

    const VkGraphicsPipelineCreateInfo info{.sType =
                                                VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &formats, // Ignored with a render pass.
                                            .stageCount = static_cast<std::uint32_t>(stages.size()),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &vertices,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &rasterization,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &tests,
                                            .pColorBlendState = &blending,
                                            .pDynamicState = &dynamic,
                                            .layout = desc.layout,
                                            .renderPass = desc.target.renderPass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(device.vkCreateGraphicsPipelines(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr,
                                           &pipeline),
          "compile a pipeline");
    return {device.handle(), pipeline, device.vkDestroyPipeline};
}

} // namespace talus::examples
