#pragma once

#include "common/vulkan/device.h"

namespace talus::examples {

struct RenderPassDesc {
    VkFormat colorFormat = VK_FORMAT_R16G16B16A16_SFLOAT; ///< Undefined: none.
    /// Where the finished colour is left, or the depth if that is all there is.
    VkImageLayout finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    VkFormat depthFormat = VK_FORMAT_D32_SFLOAT; ///< Undefined: none.
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;

    bool operator==(const RenderPassDesc&) const = default;
};

/// A pass that starts by clearing. Its attachments are any colour, then any depth, then, with
/// several samples, the image that the colour is resolved to.
class RenderPass {
public:
    RenderPass(const Device& device, const RenderPassDesc& desc);

    const RenderPassDesc& desc() const { return desc_; }
    vulkan::Target target() const;

    Owned<VkFramebuffer> createFramebuffer(IVec2 size, std::span<const VkImageView> views) const;

    /// Clears to transparent black and the farthest depth, and sets the viewport and the scissor.
    void begin(VkCommandBuffer commands, VkFramebuffer framebuffer, IVec2 size,
               DepthRange depth = DepthRange::OneToZero) const;
    void setViewport(VkCommandBuffer commands, const Rect& area) const; ///< And the scissor.
    void end(VkCommandBuffer commands) const;

private:
    const Device* device_;
    RenderPassDesc desc_;
    Owned<VkRenderPass> pass_;
};

} // namespace talus::examples
