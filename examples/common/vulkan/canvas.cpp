#include "common/vulkan/canvas.h"

namespace talus::examples {

Canvas::Canvas(const Device& device, const RenderPass& pass, IVec2 size)
    : resolved_(pass.desc().samples != VK_SAMPLE_COUNT_1_BIT) {
    constexpr VkImageUsageFlags colorUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                             VK_IMAGE_USAGE_SAMPLED_BIT |
                                             VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    constexpr VkImageUsageFlags depthUsage =
        VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;

    std::vector<VkImageView> views;
    const auto attach = [&](const GpuImageDesc& image) {
        views.push_back(images_.emplace_back(device, image).view());
    };
    const RenderPassDesc& desc = pass.desc();
    attach({size, desc.colorFormat, colorUsage, desc.samples});
    if (desc.depthFormat != VK_FORMAT_UNDEFINED) {
        attach({size, desc.depthFormat, depthUsage, desc.samples});
    }
    if (resolved_) {
        attach({size, desc.colorFormat, colorUsage});
    }
    framebuffer_ = pass.createFramebuffer(size, views);
}

} // namespace talus::examples
