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

} // namespace talus::examples
