#include "common/vulkan/resources.h"

#include "common/failure.h"
#include "common/picture.h"
#include "common/vulkan/commands.h"

#include <algorithm>

namespace talus::examples {
namespace {

VkImageAspectFlags aspectsOf(VkFormat format) {
    switch (format) {
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_D32_SFLOAT: return VK_IMAGE_ASPECT_DEPTH_BIT;
    case VK_FORMAT_D24_UNORM_S8_UINT:
    case VK_FORMAT_D32_SFLOAT_S8_UINT:
        return VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    default: return VK_IMAGE_ASPECT_COLOR_BIT;
    }
}

VkImageSubresourceRange wholeRange(VkFormat format) {
    return {.aspectMask = aspectsOf(format), .levelCount = 1, .layerCount = 1};
}

std::uint32_t longestSide(const Device& device) {
    const VkPhysicalDeviceLimits& limits = device.properties().limits;
    return std::min(
        {limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight});
}

} // namespace

HostBuffer::HostBuffer(const Device& device, std::size_t bytes, VkBufferUsageFlags usage)
    : buffer_(device.create(
          device.vkCreateBuffer, device.vkDestroyBuffer,
          {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = bytes, .usage = usage})),
      size_(bytes) {
    VkMemoryRequirements requirements{};
    device.vkGetBufferMemoryRequirements(device.handle(), buffer_, &requirements);
    memory_ = device.allocate(
        requirements, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
        VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    check(device.vkBindBufferMemory(device.handle(), buffer_, memory_, 0), "bind a buffer");
    check(device.vkMapMemory(device.handle(), memory_, 0, VK_WHOLE_SIZE, 0, &mapped_),
          "map a buffer");
}

GpuImage::GpuImage(const Device& device, const GpuImageDesc& desc) : device_(&device), desc_(desc) {
    requireDrawableSize(desc.size, longestSide(device));
    image_ = device.create(device.vkCreateImage, device.vkDestroyImage,
                           {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = VK_IMAGE_TYPE_2D,
                            .format = desc.format,
                            .extent = wholeImage().imageExtent,
                            .mipLevels = 1,
                            .arrayLayers = 1,
                            .samples = desc.samples,
                            .usage = desc.usage});
    VkMemoryRequirements requirements{};
    device.vkGetImageMemoryRequirements(device.handle(), image_, &requirements);
    memory_ = device.allocate(requirements, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(device.vkBindImageMemory(device.handle(), image_, memory_, 0), "bind an image");
    view_ = createImageView(device, image_, desc.format);
}

void GpuImage::transition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                       .dstAccessMask =
                                           VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = image_,
                                       .subresourceRange = wholeRange(desc_.format)};
    device_->vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                  VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                                  &barrier);
}

void GpuImage::upload(std::span<const std::byte> texels) const {
    const HostBuffer staging(*device_, texels.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    std::ranges::copy(texels, staging.content().begin());
    runCommands(*device_, [&](VkCommandBuffer commands) {
        constexpr VkImageLayout writable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        const VkBufferImageCopy region = wholeImage();
        transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, writable);
        device_->vkCmdCopyBufferToImage(commands, staging.handle(), image_, writable, 1, &region);
        transition(commands, writable, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    });
}

HostBuffer GpuImage::download(VkImageLayout layout, std::size_t texelSize) const {
    HostBuffer texels(*device_, pixelCount(desc_.size) * texelSize,
                      VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    runCommands(*device_, [&](VkCommandBuffer commands) {
        constexpr VkImageLayout readable = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        const VkBufferImageCopy region = wholeImage();
        transition(commands, layout, readable);
        device_->vkCmdCopyImageToBuffer(commands, image_, readable, texels.handle(), 1, &region);
        transition(commands, readable, layout);
    });
    return texels;
}

VkBufferImageCopy GpuImage::wholeImage() const {
    const VkExtent2D extent = toExtent(desc_.size);
    return {
        .imageSubresource = {.aspectMask = wholeRange(desc_.format).aspectMask, .layerCount = 1},
        .imageExtent = {extent.width, extent.height, 1}};
}

Owned<VkImageView> createImageView(const Device& device, VkImage image, VkFormat format) {
    return device.create(device.vkCreateImageView, device.vkDestroyImageView,
                         {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                          .image = image,
                          .viewType = VK_IMAGE_VIEW_TYPE_2D,
                          .format = format,
                          .subresourceRange = wholeRange(format)});
}

} // namespace talus::examples
