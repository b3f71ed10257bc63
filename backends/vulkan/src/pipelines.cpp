#include "pipelines.h"

#include "pass_checks.h"
#include "spirv.h"

#include <algorithm>

#include <depth.frag.h>
#include <mesh.vert.h>
#include <terrain.frag.h>
#include <terrain.vert.h>

namespace talus::vulkan {
namespace {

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

Show showOf(const PassDesc& desc) {
    if (!desc.fragmentShader.empty())
        return Show::Lit; // It may ask for anything, so nothing can be left out.
    return desc.target.colorFormats.empty() ? Show::Depth : desc.show;
}

VkPipelineRasterizationStateCreateInfo rasterizationOf(const PassDesc& desc) {
    const DepthBias bias = desc.depthBias.value_or(DepthBias{});
    const bool biases =
        desc.depthBias || std::ranges::count(desc.dynamicStates, VK_DYNAMIC_STATE_DEPTH_BIAS) > 0;
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .depthClampEnable = desc.depthClamp ? VK_TRUE : VK_FALSE,
            .depthBiasEnable = biases ? VK_TRUE : VK_FALSE,
            .depthBiasConstantFactor = bias.constant,
            .depthBiasClamp = bias.clamp,
            .depthBiasSlopeFactor = bias.slope,
            .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depthStencilOf(const PassDesc& desc) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = VK_TRUE,
            .depthWriteEnable = desc.depthWrite ? VK_TRUE : VK_FALSE,
            .stencilTestEnable = desc.stencil ? VK_TRUE : VK_FALSE,
            .front = desc.stencil.value_or(VkStencilOpState{}),
            .back = desc.stencil.value_or(VkStencilOpState{})};
}

std::vector<VkPipelineColorBlendAttachmentState> blendingOf(const PassDesc& desc) {
    constexpr VkColorComponentFlags all = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT;
    const bool writesColor = showOf(desc) != Show::Depth;
    if (writesColor && !desc.blending.empty())
        return {desc.blending.begin(), desc.blending.end()};
    return {desc.target.colorFormats.size(), {.colorWriteMask = writesColor ? all : 0}};
}

std::vector<VkDynamicState> dynamicStatesOf(const PassDesc& desc) {
    std::vector<VkDynamicState> states{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    for (const VkDynamicState state : desc.dynamicStates)
        if (std::ranges::find(states, state) == states.end())
            states.push_back(state);
    return states;
}

} // namespace

Result<std::shared_ptr<Pipelines>>
Pipelines::create(std::shared_ptr<const Device> device, const PassDesc& desc,
                  std::span<const VkDescriptorSetLayout> ownSets) {
    TALUS_TRY(checkPass(*device, desc));
    auto pass = std::make_shared<Pipelines>();
    pass->device_ = std::move(device);
    pass->name_ = desc.name;
    pass->target_ = desc.target;
    pass->show_ = showOf(desc);
    pass->faces_ = desc.faces;
    pass->firstOwnSet_ = countOf(desc.setLayouts);
    pass->rasterization_ = rasterizationOf(desc);
    pass->depthStencil_ = depthStencilOf(desc);
    pass->blending_ = blendingOf(desc);
    pass->dynamicStates_ = dynamicStatesOf(desc);

    std::vector<VkDescriptorSetLayout> sets(desc.setLayouts.begin(), desc.setLayouts.end());
    sets.insert(sets.end(), ownSets.begin(), ownSets.end());
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = countOf(sets),
                                          .pSetLayouts = sets.data(),
                                          .pushConstantRangeCount = countOf(desc.pushConstants),
                                          .pPushConstantRanges = desc.pushConstants.data()};
    const Device& vk = pass->device();
    pass->layout_ = {vk, VK_OBJECT_TYPE_PIPELINE_LAYOUT, vk.vkDestroyPipelineLayout};
    TALUS_TRY(pass->layout_.make(desc.name + " layout", vk.vkCreatePipelineLayout, &info));
    TALUS_TRY(pass->loadShaders(desc));
    return pass;
}

Result<> Pipelines::loadShaders(const PassDesc& desc) {
    const auto load = [&](Owned<VkShaderModule>& shader, const char* name, Spirv code) {
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = code.size_bytes(),
                                            .pCode = code.data()};
        shader = {*device_, VK_OBJECT_TYPE_SHADER_MODULE, device_->vkDestroyShaderModule};
        return shader.make(name_ + name, device_->vkCreateShaderModule, &info);
    };
    TALUS_TRY(load(vertexShaders_[0], " patch shader", withSetsFrom(firstOwnSet_, terrain_vert)));
    TALUS_TRY(load(vertexShaders_[1], " mesh shader", withSetsFrom(firstOwnSet_, mesh_vert)));
    if (!desc.fragmentShader.empty())
        return load(fragmentShader_, " fragment shader", desc.fragmentShader);
    const Spirv standard = show_ == Show::Depth ? Spirv(depth_frag) : terrain_frag;
    return load(fragmentShader_, " fragment shader", withSetsFrom(firstOwnSet_, standard));
}

Result<> Pipelines::prepare(std::span<const Shading> shadings, DepthRange depth,
                            const Hooks& hooks) {
    return setFor(depth).prepare(shadings, hooks,
                                 [&](const Shading& it) { return compile(it, depth); });
}

Result<VkPipeline> Pipelines::get(const Shading& shading, DepthRange depth) {
    const Result<const Owned<VkPipeline>*> pipeline =
        setFor(depth).get(shading, [&](const Shading& it) { return compile(it, depth); });
    TALUS_TRY(pipeline);
    return (*pipeline)->get();
}

Result<Owned<VkPipeline>> Pipelines::compile(const Shading& shading, DepthRange depth) const {
    const bool isMesh = shading.program == Program::Mesh;
    const VkSpecializationMapEntry variant{0, 0, sizeof shading.variant};
    const VkSpecializationInfo constants{1, &variant, sizeof shading.variant, &shading.variant};
    const auto stage = [&](VkShaderStageFlagBits kind, const Owned<VkShaderModule>& shader) {
        return VkPipelineShaderStageCreateInfo{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = kind,
            .module = shader.get(),
            .pName = "main",
            .pSpecializationInfo = &constants};
    };
    const std::array stages{stage(VK_SHADER_STAGE_VERTEX_BIT, vertexShaders_[isMesh ? 1 : 0]),
                            stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragmentShader_)};
    const VkPipelineVertexInputStateCreateInfo vertexInput{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = isMesh ? 2U : 1U,
        .pVertexBindingDescriptions = bindings.data(),
        .vertexAttributeDescriptionCount = isMesh ? 3U : 1U,
        .pVertexAttributeDescriptions = attributes.data()};

    VkPipelineRasterizationStateCreateInfo rasterization = rasterization_;
    rasterization.cullMode = shading.twoSided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT;
    // Vulkan judges winding with Y down, unless the viewport turns that round.
    rasterization.frontFace = target_.flippedViewport != shading.clockwise
                                  ? VK_FRONT_FACE_COUNTER_CLOCKWISE
                                  : VK_FRONT_FACE_CLOCKWISE;
    VkPipelineDepthStencilStateCreateInfo depthStencil = depthStencil_;
    depthStencil.depthCompareOp = depth == DepthRange::OneToZero ? VK_COMPARE_OP_GREATER_OR_EQUAL
                                                                 : VK_COMPARE_OP_LESS_OR_EQUAL;
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = target_.samples};
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = countOf(blending_),
        .pAttachments = blending_.data()};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = countOf(dynamicStates_),
        .pDynamicStates = dynamicStates_.data()};
    const VkPipelineRenderingCreateInfoKHR rendering{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO_KHR,
        .colorAttachmentCount = countOf(target_.colorFormats),
        .pColorAttachmentFormats = target_.colorFormats.data(),
        .depthAttachmentFormat = target_.depthFormat,
        .stencilAttachmentFormat = target_.stencilFormat};

    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = target_.renderPass == VK_NULL_HANDLE ? &rendering : nullptr,
        .stageCount = shading.needsFragments ? 2U : 1U,
        .pStages = stages.data(),
        .pVertexInputState = &vertexInput,
        .pInputAssemblyState = &triangles,
        .pViewportState = &oneViewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depthStencil,
        .pColorBlendState = &blend,
        .pDynamicState = &dynamic,
        .layout = layout_.get(),
        .renderPass = target_.renderPass,
        .subpass = target_.subpass};
    Owned<VkPipeline> pipeline(*device_, VK_OBJECT_TYPE_PIPELINE, device_->vkDestroyPipeline);
    TALUS_TRY(pipeline.make(name_ + (isMesh ? " mesh pipeline" : " patch pipeline"),
                            device_->vkCreateGraphicsPipelines, device_->desc.pipelineCache, 1U,
                            &info));
    return pipeline;
}

} // namespace talus::vulkan
