#include "readback.h"

#include "mapped_buffer.h"

namespace talus::vulkan {
namespace {

std::optional<TexelLayout> texelLayoutOf(VkFormat format) {
    using enum ChannelType;
    switch (format) {
    case VK_FORMAT_R8_UNORM: return TexelLayout{Unorm8, 1};
    case VK_FORMAT_R8G8_UNORM: return TexelLayout{Unorm8, 2};
    case VK_FORMAT_R8G8B8A8_UNORM: return TexelLayout{Unorm8, 4};
    case VK_FORMAT_B8G8R8A8_UNORM: return TexelLayout{Unorm8, 4, true};
    case VK_FORMAT_R8_SRGB: return TexelLayout{Srgb8, 1};
    case VK_FORMAT_R8G8_SRGB: return TexelLayout{Srgb8, 2};
    case VK_FORMAT_R8G8B8A8_SRGB: return TexelLayout{Srgb8, 4};
    case VK_FORMAT_B8G8R8A8_SRGB: return TexelLayout{Srgb8, 4, true};
    case VK_FORMAT_D16_UNORM:
    case VK_FORMAT_R16_UNORM: return TexelLayout{Unorm16, 1};
    case VK_FORMAT_R16G16_UNORM: return TexelLayout{Unorm16, 2};
    case VK_FORMAT_R16G16B16A16_UNORM: return TexelLayout{Unorm16, 4};
    case VK_FORMAT_R16_SFLOAT: return TexelLayout{Float16, 1};
    case VK_FORMAT_R16G16_SFLOAT: return TexelLayout{Float16, 2};
    case VK_FORMAT_R16G16B16A16_SFLOAT: return TexelLayout{Float16, 4};
    case VK_FORMAT_D32_SFLOAT:
    case VK_FORMAT_R32_SFLOAT: return TexelLayout{Float32, 1};
    case VK_FORMAT_R32G32_SFLOAT: return TexelLayout{Float32, 2};
    case VK_FORMAT_R32G32B32A32_SFLOAT: return TexelLayout{Float32, 4};
    case VK_FORMAT_R32_UINT: return TexelLayout{UInt32, 1};
    default: return std::nullopt;
    }
}

Result<> checkRegion(const ImageRegion& source, const VkPhysicalDeviceLimits& limits) {
    if (source.image == VK_NULL_HANDLE)
        return Error{ErrorCode::InvalidArgument, "the image to read back is null"};
    if (source.layout == VK_IMAGE_LAYOUT_UNDEFINED ||
        source.layout == VK_IMAGE_LAYOUT_PREINITIALIZED)
        return Error{ErrorCode::InvalidArgument,
                     "an image cannot be read back in the undefined or preinitialized layout"};
    for (int axis = 0; axis < 2; ++axis) {
        const std::int64_t first = source.rect.corner[axis];
        const std::int64_t end = first + source.rect.size[axis];
        if (first < 0 || end > limits.maxImageDimension2D)
            return Error{ErrorCode::InvalidArgument,
                         "the rectangle to read back lies outside the image: its " +
                             std::string(axis == 0 ? "columns" : "rows") + " run from " +
                             std::to_string(first) + " to " + std::to_string(end - 1)};
    }
    return {};
}

void recordCopy(const Device& vk, VkCommandBuffer commands, const ImageRegion& source,
                const Staged& room) {
    VkBuffer buffer = MappedBuffer::of(room).allocated().handle;
    const bool isDepth =
        source.format == VK_FORMAT_D16_UNORM || source.format == VK_FORMAT_D32_SFLOAT;
    const VkImageAspectFlags aspect =
        isDepth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    constexpr VkImageLayout copyLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;

    // What writes the image, and what uses it next, are the host's: so any stage and any access.
    VkImageMemoryBarrier image{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
                               .oldLayout = source.layout,
                               .newLayout = copyLayout,
                               .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                               .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                               .image = source.image,
                               .subresourceRange = {aspect, source.mipLevel, 1, source.layer, 1}};
    vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                            VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1, &image);

    const Rect& rect = source.rect;
    const VkBufferImageCopy copy{.bufferOffset = room.offset,
                                 .imageSubresource = {aspect, source.mipLevel, source.layer, 1},
                                 .imageOffset = {rect.corner.x, rect.corner.y, 0},
                                 .imageExtent = {static_cast<std::uint32_t>(rect.size.x),
                                                 static_cast<std::uint32_t>(rect.size.y), 1}};
    vk.vkCmdCopyImageToBuffer(commands, source.image, copyLayout, buffer, 1, &copy);

    std::swap(image.oldLayout, image.newLayout);
    image.srcAccessMask = 0;
    image.dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
    vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                            VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, nullptr, 0, nullptr, 1,
                            &image);
    MappedBuffer::of(room).recordStamp(vk, commands);
}

} // namespace

Result<> recordReadback(const Device& device, Planner& planner, VkCommandBuffer commands,
                        const ImageRegion& source, std::size_t terrain, const MapEdit& edit) {
    TALUS_TRY(checkRegion(source, device.limits));
    const std::optional<TexelLayout> layout = texelLayoutOf(source.format);
    if (!layout)
        return Error{ErrorCode::Unsupported, "an image of VkFormat " +
                                                 std::to_string(source.format) +
                                                 " cannot be read back; see ImageRegion::format"};
    return planner.readBack(terrain, edit, *layout, source.rect.size, [&](const Staged& room) {
        const Label label(device, commands, "Talus readback");
        recordCopy(device, commands, source, room);
    });
}

} // namespace talus::vulkan
