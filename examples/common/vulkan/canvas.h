#pragma once

#include "common/vulkan/render_pass.h"
#include "common/vulkan/resources.h"

namespace talus::examples {

/// The images that a render pass draws to. Its colour can be sampled and downloaded, and so can
/// its depth be downloaded if there is one sample per pixel.
class Canvas {
public:
    Canvas(const Device& device, const RenderPass& pass, IVec2 size);

    IVec2 size() const { return color().desc().size; }
    VkFramebuffer framebuffer() const { return framebuffer_; }

    /// After resolving.
    const GpuImage& color() const { return images_[resolved_ ? images_.size() - 1 : 0]; }

    /// Only for a pass that has depth.
    const GpuImage& depth() const { return images_[1]; }

private:
    bool resolved_;
    std::vector<GpuImage> images_; ///< In the order of the pass's attachments.
    Owned<VkFramebuffer> framebuffer_;
};

} // namespace talus::examples
