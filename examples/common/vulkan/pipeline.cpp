#include "common/vulkan/pipeline.h"

#include <array>

namespace talus::examples {
namespace {

VkPipelineShaderStageCreateInfo stageInfo(VkShaderStageFlagBits stage, VkShaderModule shader) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = shader,
            .pName = "main"};
}

template <class Function, class Info>
Owned<VkPipeline> createPipeline(const Device& device, Function create, const Info& info) {
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(create(device.handle(), VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
          "compile a pipeline");
    return {device.handle(), pipeline, device.vkDestroyPipeline};
}

Owned<VkShaderModule> createShaderModule(const Device& device, Spirv code) {
    return device.create(device.vkCreateShaderModule, device.vkDestroyShaderModule,
                         {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                          .codeSize = code.size_bytes(),
                          .pCode = code.data()});
}

} // namespace

Owned<VkPipelineLayout> createPipelineLayout(const Device& device,
                                             std::span<const VkDescriptorSetLayout> sets,
                                             std::uint32_t pushConstantBytes) {
    const VkPushConstantRange range{.stageFlags = VK_SHADER_STAGE_ALL, .size = pushConstantBytes};
    return device.create(device.vkCreatePipelineLayout, device.vkDestroyPipelineLayout,
                         {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                          .setLayoutCount = static_cast<std::uint32_t>(sets.size()),
                          .pSetLayouts = sets.data(),
                          .pushConstantRangeCount = pushConstantBytes > 0 ? 1U : 0U,
                          .pPushConstantRanges = &range});
}

Owned<VkPipeline> createGraphicsPipeline(const Device& device, const GraphicsPipelineDesc& desc) {
    const Owned<VkShaderModule> vertexShader = createShaderModule(device, desc.vertexShader);
    const Owned<VkShaderModule> fragmentShader =
        desc.fragmentShader.empty() ? Owned<VkShaderModule>()
                                    : createShaderModule(device, desc.fragmentShader);
    const std::array stages{stageInfo(VK_SHADER_STAGE_VERTEX_BIT, vertexShader),
                            stageInfo(VK_SHADER_STAGE_FRAGMENT_BIT, fragmentShader)};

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
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = desc.depthTest ? VK_TRUE : VK_FALSE,
        .depthWriteEnable = desc.depthTest ? VK_TRUE : VK_FALSE,
        .depthCompareOp = desc.depthTest.value_or(VK_COMPARE_OP_ALWAYS),
        .stencilTestEnable = desc.stencil ? VK_TRUE : VK_FALSE,
        .front = desc.stencil.value_or(VkStencilOpState{}),
        .back = desc.stencil.value_or(VkStencilOpState{})};
    const VkPipelineColorBlendAttachmentState attachment{
        .blendEnable = desc.alphaBlending ? VK_TRUE : VK_FALSE,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    const std::vector attachments(desc.target.colorFormats.size(), attachment);
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = static_cast<std::uint32_t>(attachments.size()),
        .pAttachments = attachments.data()};
    const std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = static_cast<std::uint32_t>(dynamicStates.size()),
        .pDynamicStates = dynamicStates.data()};
    const VkPipelineRenderingCreateInfo formats{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = blending.attachmentCount,
        .pColorAttachmentFormats = desc.target.colorFormats.data(),
        .depthAttachmentFormat = desc.target.depthFormat,
        .stencilAttachmentFormat = desc.target.stencilFormat};

    const VkGraphicsPipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .pNext = desc.target.renderPass == VK_NULL_HANDLE ? &formats : nullptr,
        .stageCount = desc.fragmentShader.empty() ? 1U : 2U,
        .pStages = stages.data(),
        .pVertexInputState = &vertices,
        .pInputAssemblyState = &assembly,
        .pViewportState = &viewport,
        .pRasterizationState = &rasterization,
        .pMultisampleState = &multisample,
        .pDepthStencilState = &depth,
        .pColorBlendState = &blending,
        .pDynamicState = &dynamic,
        .layout = desc.layout,
        .renderPass = desc.target.renderPass,
        .subpass = desc.target.subpass};
    return createPipeline(device, device.vkCreateGraphicsPipelines, info);
}

Owned<VkPipeline> createComputePipeline(const Device& device, VkPipelineLayout layout, Spirv code) {
    const Owned<VkShaderModule> shader = createShaderModule(device, code);
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = stageInfo(VK_SHADER_STAGE_COMPUTE_BIT, shader),
                                           .layout = layout};
    return createPipeline(device, device.vkCreateComputePipelines, info);
}

DescriptorSet::DescriptorSet(const Device& device, std::initializer_list<VkDescriptorType> types)
    : device_(&device),
      types_(types),
      sampler_(device.create(device.vkCreateSampler, device.vkDestroySampler,
                             {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                              .magFilter = VK_FILTER_LINEAR,
                              .minFilter = VK_FILTER_LINEAR,
                              .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                              .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE})) {
    const auto count = static_cast<std::uint32_t>(types.size());
    std::vector<VkDescriptorSetLayoutBinding> bindings;
    std::vector<VkDescriptorPoolSize> sizes;
    for (std::uint32_t binding = 0; binding < count; ++binding) {
        bindings.push_back({binding, types_[binding], 1, VK_SHADER_STAGE_ALL, nullptr});
        sizes.push_back({types_[binding], 1});
    }
    layout_ = device.create(device.vkCreateDescriptorSetLayout, device.vkDestroyDescriptorSetLayout,
                            {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                             .bindingCount = count,
                             .pBindings = bindings.data()});
    pool_ = device.create(device.vkCreateDescriptorPool, device.vkDestroyDescriptorPool,
                          {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                           .maxSets = 1,
                           .poolSizeCount = count,
                           .pPoolSizes = sizes.data()});
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = pool_,
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = layout_.address()};
    check(device.vkAllocateDescriptorSets(device.handle(), &info, &set_),
          "allocate a descriptor set");
}

void DescriptorSet::setImage(std::uint32_t binding, VkImageView view, VkSampler sampler) {
    const VkDescriptorImageInfo info{sampler != VK_NULL_HANDLE ? sampler : sampler_, view,
                                     VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    write(binding, &info, nullptr);
}

void DescriptorSet::setBuffer(std::uint32_t binding, VkBuffer buffer) {
    const VkDescriptorBufferInfo info{buffer, 0, VK_WHOLE_SIZE};
    write(binding, nullptr, &info);
}

void DescriptorSet::bind(VkCommandBuffer commands, VkPipelineBindPoint point,
                         VkPipelineLayout pipelineLayout, std::uint32_t setNumber) const {
    device_->vkCmdBindDescriptorSets(commands, point, pipelineLayout, setNumber, 1, &set_, 0,
                                     nullptr);
}

void DescriptorSet::write(std::uint32_t binding, const VkDescriptorImageInfo* image,
                          const VkDescriptorBufferInfo* buffer) {
    const VkWriteDescriptorSet change{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                      .dstSet = set_,
                                      .dstBinding = binding,
                                      .descriptorCount = 1,
                                      .descriptorType = types_[binding],
                                      .pImageInfo = image,
                                      .pBufferInfo = buffer};
    device_->vkUpdateDescriptorSets(device_->handle(), 1, &change, 0, nullptr);
}

} // namespace talus::examples
