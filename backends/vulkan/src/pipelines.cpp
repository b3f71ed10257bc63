#include "pipelines.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include <mesh.frag.h>
#include <mesh.vert.h>
#include <terrain.frag.h>
#include <terrain.vert.h>

namespace talus::vulkan {
namespace {

Result<> checkPass(const Pass& pass) {
    constexpr std::uint32_t spirvMagic = 0x07230203;
    if (pass.target.colorFormat == VK_FORMAT_UNDEFINED &&
        pass.target.depthFormat == VK_FORMAT_UNDEFINED)
        return Error{ErrorCode::InvalidArgument,
                     "a pass's target needs a colour or a depth format"};
    if (!pass.fragmentShader.empty() && pass.fragmentShader[0] != spirvMagic)
        return Error{ErrorCode::InvalidArgument, "a pass's fragment shader is not SPIR-V"};
    return {};
}

/// The modules of a pipeline, which are needed only while it is made.
struct Stages {
    std::array<Owned<VkShaderModule>, 2> modules;
    std::array<VkPipelineShaderStageCreateInfo, 2> infos{};
    std::uint32_t count = 0;

    Result<> add(const Device& device, VkShaderStageFlagBits stage, Spirv code,
                 const VkSpecializationInfo& constants) {
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = code.size_bytes(),
                                            .pCode = code.data()};
        modules[count] = {device, device.vkDestroyShaderModule};
        TALUS_TRY(modules[count].make("load a shader", device.vkCreateShaderModule, &info));
        infos[count] = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                        .stage = stage,
                        .module = modules[count].get(),
                        .pName = "main",
                        .pSpecializationInfo = &constants};
        ++count;
        return {};
    }
};

// The state that is the same for all pipelines.

constexpr std::array bindings{VkVertexInputBindingDescription{0, 16, VK_VERTEX_INPUT_RATE_INSTANCE},
                              VkVertexInputBindingDescription{1, 32, VK_VERTEX_INPUT_RATE_VERTEX}};
constexpr std::array attributes{
    VkVertexInputAttributeDescription{0, 0, VK_FORMAT_R32G32B32A32_SINT, 0},
    VkVertexInputAttributeDescription{1, 1, VK_FORMAT_R32G32B32A32_UINT, 0},
    VkVertexInputAttributeDescription{2, 1, VK_FORMAT_R32G32B32A32_UINT, 16}};

constexpr VkPipelineInputAssemblyStateCreateInfo triangles{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};

constexpr VkPipelineViewportStateCreateInfo oneViewport{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
    .viewportCount = 1,
    .scissorCount = 1};

constexpr std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
constexpr VkPipelineDynamicStateCreateInfo dynamicState{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
    .dynamicStateCount = dynamicStates.size(),
    .pDynamicStates = dynamicStates.data()};

constexpr VkPipelineColorBlendAttachmentState opaque{
    .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                      VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};

} // namespace

Result<Pipelines> Pipelines::create(const Device& device,
                                    std::span<const VkDescriptorSetLayout> setLayouts) {
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount =
                                              static_cast<std::uint32_t>(setLayouts.size()),
                                          .pSetLayouts = setLayouts.data()};
    Pipelines pipelines;
    pipelines.layout_ = {device, device.vkDestroyPipelineLayout};
    TALUS_TRY(
        pipelines.layout_.make("create a pipeline layout", device.vkCreatePipelineLayout, &info));
    return pipelines;
}

Result<VkPipeline> Pipelines::get(const Device& device, const Pass& pass, DepthRange depth,
                                  const Draw& draw) {
    const Spirv forPatches = pass.fragmentShader.empty() ? terrain_frag : pass.fragmentShader;
    const Spirv fragmentShader = draw.program == Program::Mesh ? mesh_frag : forPatches;
    const Key key{pass.target,  fragmentShader.data(), depth,        draw.program,
                  draw.variant, draw.clockwise,        draw.twoSided};
    if (const auto found = std::ranges::find(entries_, key, &Entry::key); found != entries_.end())
        return found->pipeline.get();
    TALUS_TRY(checkPass(pass));
    Result<Owned<VkPipeline>> pipeline = compile(device, key, fragmentShader);
    if (!pipeline)
        return pipeline.error();
    entries_.push_back({key, *std::move(pipeline)});
    return entries_.back().pipeline.get();
}

Result<Owned<VkPipeline>> Pipelines::compile(const Device& device, const Key& key,
                                             Spirv fragmentShader) const {
    const Target& target = key.target;
    const VkSpecializationMapEntry variantEntry{0, 0, sizeof key.variant};
    const VkSpecializationInfo constants{1, &variantEntry, sizeof key.variant, &key.variant};
    const bool isMesh = key.program == Program::Mesh;
    Stages stages;
    TALUS_TRY(stages.add(device, VK_SHADER_STAGE_VERTEX_BIT,
                         isMesh ? Spirv(mesh_vert) : terrain_vert, constants));
    TALUS_TRY(stages.add(device, VK_SHADER_STAGE_FRAGMENT_BIT, fragmentShader, constants));

    const VkPipelineVertexInputStateCreateInfo vertexInput{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = isMesh ? 2U : 1U,
        .pVertexBindingDescriptions = bindings.data(),
        .vertexAttributeDescriptionCount = isMesh ? 3U : 1U,
        .pVertexAttributeDescriptions = attributes.data()};
    // Vulkan judges winding with Y down, unless the viewport turns that round.
    const VkPipelineRasterizationStateCreateInfo rasterization{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = key.twoSided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT,
        .frontFace = target.flippedViewport != key.clockwise ? VK_FRONT_FACE_COUNTER_CLOCKWISE
                                                             : VK_FRONT_FACE_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = target.samples};
    // "Or equal", so that a pass can follow a depth-only pass of the same view.
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = key.depth == DepthRange::OneToZero ? VK_COMPARE_OP_GREATER_OR_EQUAL
                                                             : VK_COMPARE_OP_LESS_OR_EQUAL};
    const std::uint32_t colorCount = target.colorFormat != VK_FORMAT_UNDEFINED ? 1 : 0;
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colorCount,
        .pAttachments = &opaque};
    const VkPipelineRenderingCreateInfoKHR rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO_KHR,
        .colorAttachmentCount = colorCount,
        .pColorAttachmentFormats = &target.colorFormat,
        .depthAttachmentFormat = target.depthFormat,
        .stencilAttachmentFormat = target.stencilFormat};

    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = target.renderPass == VK_NULL_HANDLE ? &rendering : nullptr,
        .stageCount = stages.count,
        .pStages = stages.infos.data(),
        .pVertexInputState = &vertexInput,
        .pInputAssemblyState = &triangles,
        .pViewportState = &oneViewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamicState,
        .layout = layout_.get(),
        .renderPass = target.renderPass,
        .subpass = target.subpass};
    Owned<VkPipeline> pipeline(device, device.vkDestroyPipeline);
    TALUS_TRY(pipeline.make("compile a pipeline", device.vkCreateGraphicsPipelines,
                            device.desc.pipelineCache, 1U, &info));
    return pipeline;
}

} // namespace talus::vulkan
