#pragma once

#include "common/vulkan/device.h"

namespace talus::examples {

using Spirv = std::span<const std::uint32_t>;

/// Push constants are for VK_SHADER_STAGE_ALL.
Owned<VkPipelineLayout> createPipelineLayout(const Device& device,
                                             std::span<const VkDescriptorSetLayout> sets,
                                             std::uint32_t pushConstantBytes = 0);

/// Triangle lists with no culling. The viewport and the scissor are dynamic.
struct GraphicsPipelineDesc {
    vulkan::Target target{};
    VkPipelineLayout layout = VK_NULL_HANDLE;
    Spirv vertexShader{};
    Spirv fragmentShader{};         ///< Empty: only depth is drawn.
    std::uint32_t vertexStride = 0; ///< Of vertex buffer 0, if there are attributes.
    std::span<const VkVertexInputAttributeDescription> attributes{};
    std::optional<VkCompareOp> depthTest{}; ///< With one, depth is also written.
    std::optional<VkStencilOpState> stencil{};
    bool alphaBlending = false;
};

Owned<VkPipeline> createGraphicsPipeline(const Device& device, const GraphicsPipelineDesc& desc);
Owned<VkPipeline> createComputePipeline(const Device& device, VkPipelineLayout layout, Spirv code);

/// A descriptor set with its own layout and pool. Every stage sees it.
class DescriptorSet {
public:
    /// One descriptor of each type, at bindings from 0.
    DescriptorSet(const Device& device, std::initializer_list<VkDescriptorType> types);

    VkDescriptorSet handle() const { return set_; }
    VkDescriptorSetLayout layout() const { return layout_; }

    /// For a combined image sampler: by default bilinear, and clamped to the edge.
    void setImage(std::uint32_t binding, VkImageView view, VkSampler sampler = VK_NULL_HANDLE);
    void setBuffer(std::uint32_t binding, VkBuffer buffer);

    void bind(VkCommandBuffer commands, VkPipelineBindPoint point, VkPipelineLayout pipelineLayout,
              std::uint32_t setNumber = 0) const;

private:
    void write(std::uint32_t binding, const VkDescriptorImageInfo* image,
               const VkDescriptorBufferInfo* buffer);

    const Device* device_;
    std::vector<VkDescriptorType> types_;
    Owned<VkSampler> sampler_;
    Owned<VkDescriptorSetLayout> layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
};

} // namespace talus::examples
