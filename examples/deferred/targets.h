#pragma once

// The engine's attachments and stencil states, for dynamic rendering. Depth is reversed.

#include "common/vulkan/pipeline.h"
#include "common/vulkan/resources.h"

namespace talus::examples {

GpuImage createDepthStencil(const Device& device, IVec2 size);

/// The images that one pass draws to. Outside that pass they are ready to be sampled.
class Attachments {
public:
    /// Any depth and stencil are borrowed. `load` says whether the pass clears them.
    Attachments(const Device& device, IVec2 size, std::initializer_list<VkFormat> formats,
                const GpuImage* depthStencil = nullptr,
                VkAttachmentLoadOp load = VK_ATTACHMENT_LOAD_OP_CLEAR);

    const GpuImage& image(std::size_t index = 0) const { return images_[index]; }
    IVec2 size() const { return image().desc().size; }
    vulkan::Target target() const;

    /// Clears the colours to zero, and sets the viewport and the scissor.
    void begin(VkCommandBuffer commands) const;
    void end(VkCommandBuffer commands) const;

private:
    const Device& device_;
    std::vector<GpuImage> images_;
    const GpuImage* depthStencil_;
    VkAttachmentLoadOp load_;
};

/// Whatever is solid leaves this mark in the stencil, so that light and sky each get their pixels.
inline constexpr VkStencilOpState markSolid{.passOp = VK_STENCIL_OP_REPLACE,
                                            .compareOp = VK_COMPARE_OP_ALWAYS,
                                            .writeMask = 1,
                                            .reference = 1};
inline constexpr VkStencilOpState whereSolid{
    .compareOp = VK_COMPARE_OP_EQUAL, .compareMask = 1, .reference = 1};
inline constexpr VkStencilOpState whereEmpty{.compareOp = VK_COMPARE_OP_EQUAL, .compareMask = 1};

} // namespace talus::examples
