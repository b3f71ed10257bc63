#include "readbacks.h"

#include <iterator>
#include <tuple>

namespace talus::vulkan {
namespace {

constexpr std::size_t smallestReadbackBuffer = std::size_t{64} << 10U;
constexpr std::uint64_t idleReadbackFrames = 120;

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

/// At most a quarter more, so that a rectangle that varies a little finds its buffer again.
std::size_t roomFor(std::size_t size) {
    const std::size_t step = std::max(std::bit_floor(size) / 4, smallestReadbackBuffer);
    return (size + step - 1) / step * step;
}

void recordCopy(const Device& vk, VkCommandBuffer commands, const ImageRegion& source,
                VkBuffer buffer) {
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
    const VkBufferImageCopy copy{.imageSubresource = {aspect, source.mipLevel, source.layer, 1},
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

    // A fence does not make writes visible to the host, and "all commands" leaves the host out.
    const VkBufferMemoryBarrier toHost{.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                       .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                       .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .buffer = buffer,
                                       .size = VK_WHOLE_SIZE};
    vk.vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                            0, nullptr, 1, &toHost, 0, nullptr);
}

} // namespace

Result<> Readbacks::record(VkCommandBuffer commands, const ImageRegion& source, std::size_t terrain,
                           const MapEdit& edit) {
    TALUS_TRY(checkRegion(source, device_.limits));
    const std::optional<TexelLayout> layout = texelLayoutOf(source.format);
    if (!layout)
        return Error{ErrorCode::Unsupported, "an image of VkFormat " +
                                                 std::to_string(source.format) +
                                                 " cannot be read back; see ImageRegion::format"};
    Result<Readback> readback = planner_.planReadback(terrain, edit, *layout, source.rect.size);
    if (!readback)
        return readback.error();
    Result<Buffer> buffer = takeBuffer(readback->bytes());
    if (!buffer)
        return buffer.error();

    const Label label(device_, commands, "Talus readback");
    recordCopy(device_, commands, source, buffer->allocated.handle);
    buffer->frame = clock_.now();
    readback->texels = {buffer->allocated.mapped, readback->bytes()};
    waiting_.push_back(*std::move(readback));
    busy_.push_back(*std::move(buffer));
    return {};
}

Result<Readbacks::Buffer> Readbacks::takeBuffer(std::size_t size) {
    // The tightest, and of those the latest, so that buffers that are too many fall idle.
    const auto rank = [&](const Buffer& it) {
        return std::tuple(it.size < size, it.size, clock_.now() - it.frame);
    };
    const std::size_t room = roomFor(size);
    if (const auto best = std::ranges::min_element(idle_, {}, rank);
        best != idle_.end() && best->size >= size) {
        Buffer buffer = std::move(*best);
        idle_.erase(best);
        return buffer;
    }
    Result<Allocated<VkBuffer>> made =
        allocator_.createBuffer(room, VK_BUFFER_USAGE_TRANSFER_DST_BIT, "readback buffer");
    if (!made)
        return made.error();
    return Buffer{*std::move(made), room};
}

Result<std::size_t> Readbacks::apply(std::span<Terrain> terrains,
                                     std::optional<std::uint64_t> finishedFrame) {
    const auto end = std::ranges::find_if_not(busy_, [&](const Buffer& it) {
        return clock_.hasFinished(it.frame) || (finishedFrame && it.frame <= *finishedFrame);
    });
    const std::span<Buffer> arrived(busy_.begin(), end);
    for (const Buffer& buffer : arrived)
        TALUS_TRY(allocator_.invalidate(buffer.allocated));

    const Result<> applied = applyReadbacks(std::span(waiting_).first(arrived.size()), terrains);
    std::ranges::move(arrived, std::back_inserter(idle_));
    waiting_.erase(waiting_.begin(), waiting_.begin() + std::ssize(arrived));
    busy_.erase(busy_.begin(), end);
    TALUS_TRY(applied);
    return arrived.size();
}

void Readbacks::trim() {
    std::erase_if(idle_,
                  [&](const Buffer& it) { return clock_.now() - it.frame > idleReadbackFrames; });
}

std::size_t Readbacks::bytes() const {
    std::size_t total = 0;
    for (const std::vector<Buffer>* buffers : {&busy_, &idle_})
        for (const Buffer& buffer : *buffers)
            total += buffer.size;
    return total;
}

} // namespace talus::vulkan
