#include "resources.h"

#include <algorithm>

namespace talus::vulkan {
namespace {

/// Vulkan requires that all of these can be sampled and copied, and all but the first two filtered.
VkFormat formatOf(const TextureDesc& desc) {
    const bool srgb = desc.format == TexelFormat::Rgba8Srgb;
    switch (desc.format) {
    case TexelFormat::R32Float: return VK_FORMAT_R32_SFLOAT;
    case TexelFormat::Rgba32Uint: return VK_FORMAT_R32G32B32A32_UINT;
    case TexelFormat::Rgba16Float: return VK_FORMAT_R16G16B16A16_SFLOAT;
    case TexelFormat::Rgba8Unorm:
    case TexelFormat::Rgba8Srgb: break;
    }
    switch (desc.compression) {
    case Compression::Bc1:
        return srgb ? VK_FORMAT_BC1_RGBA_SRGB_BLOCK : VK_FORMAT_BC1_RGBA_UNORM_BLOCK;
    case Compression::Bc3: return srgb ? VK_FORMAT_BC3_SRGB_BLOCK : VK_FORMAT_BC3_UNORM_BLOCK;
    case Compression::Bc7: return srgb ? VK_FORMAT_BC7_SRGB_BLOCK : VK_FORMAT_BC7_UNORM_BLOCK;
    case Compression::Uncompressed: break;
    }
    return srgb ? VK_FORMAT_R8G8B8A8_SRGB : VK_FORMAT_R8G8B8A8_UNORM;
}

VkBufferUsageFlags usageOf(BufferKind kind) {
    if (kind == BufferKind::Indices)
        return VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    return kind == BufferKind::Uniforms ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT
                                        : VK_BUFFER_USAGE_VERTEX_BUFFER_BIT;
}

VkExtent3D extentOf(IVec2 size) {
    return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y), 1};
}

VkImageSubresourceLayers layersOf(int mipLevel, int first, int count) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, static_cast<std::uint32_t>(mipLevel),
            static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)};
}

constexpr VkImageSubresourceRange wholeImage{VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS,
                                             0, VK_REMAINING_ARRAY_LAYERS};
constexpr VkPipelineStageFlags drawingShaders =
    VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;

} // namespace

const Resources::Use Resources::unused{VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, 0,
                                       VK_IMAGE_LAYOUT_UNDEFINED};
const Resources::Use Resources::copiedTo{VK_PIPELINE_STAGE_TRANSFER_BIT,
                                         VK_ACCESS_TRANSFER_WRITE_BIT,
                                         VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL};
const Resources::Use Resources::copiedFrom{VK_PIPELINE_STAGE_TRANSFER_BIT,
                                           VK_ACCESS_TRANSFER_READ_BIT,
                                           VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL};

Resources::Resources(const Device& device, const Allocator& allocator, FrameClock& clock)
    : device_(device),
      allocator_(allocator),
      clock_(clock),
      sampled_{drawingShaders, VK_ACCESS_SHADER_READ_BIT, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
      drawnFrom_{drawingShaders | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT,
                 VK_ACCESS_INDEX_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT |
                     VK_ACCESS_UNIFORM_READ_BIT,
                 VK_IMAGE_LAYOUT_UNDEFINED} {
    if (device.desc.computeAccess)
        sampled_.stages |= VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
}

BackendLimits Resources::limits() const {
    const BackendLimits own{static_cast<int>(device_.limits.maxImageDimension2D),
                            static_cast<int>(device_.limits.maxImageArrayLayers)};
    return own.within(device_.desc.limits);
}

Result<std::unique_ptr<TransferBuffer>> Resources::createTransferBuffer(Transfer direction,
                                                                        std::size_t size) {
    return MappedBuffer::create(allocator_, clock_, direction, size);
}

void Resources::beginUpload(VkCommandBuffer commands) {
    commands_ = commands;
}

void Resources::endUpload() {
    for (Texture& texture : textures_)
        if (std::exchange(texture.writable, false))
            barrier(texture, copiedTo, sampled_);
    if (std::exchange(buffersWritable_, false))
        bufferBarrier(copiedTo, drawnFrom_);
}

Result<Resources::Texture> Resources::createTexture(const TextureDesc& desc) const {
    const VkImageCreateInfo imageInfo{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = formatOf(desc),
        .extent = extentOf(desc.size),
        .mipLevels = static_cast<std::uint32_t>(desc.mipLevels),
        .arrayLayers = static_cast<std::uint32_t>(desc.layers),
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                 VK_IMAGE_USAGE_TRANSFER_DST_BIT,
    };
    Result<Allocated<VkImage>> image = allocator_.createImage(imageInfo, desc.name);
    TALUS_TRY(image);
    Texture texture{desc,
                    *std::move(image),
                    {device_, VK_OBJECT_TYPE_IMAGE_VIEW, device_.vkDestroyImageView},
                    true};
    const VkImageViewCreateInfo viewInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                         .image = texture.image.handle,
                                         .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                         .format = imageInfo.format,
                                         .subresourceRange = wholeImage};
    TALUS_TRY(texture.view.make(std::string("view of the ") + desc.name, device_.vkCreateImageView,
                                &viewInfo));
    barrier(texture, unused, copiedTo);
    if (desc.compression != Compression::Uncompressed)
        return texture; // Vulkan cannot clear it.
    const VkClearColorValue zeros{};
    device_.vkCmdClearColorImage(commands_, texture.image.handle, copiedTo.layout, &zeros, 1,
                                 &wholeImage);
    barrier(texture, copiedTo, copiedTo);
    return texture;
}

Result<> Resources::setTexture(std::uint32_t binding, const TextureDesc& desc) {
    Result<Texture> created = createTexture(desc);
    TALUS_TRY(created);
    Texture& texture = textures_[binding];
    if (texture.image.handle != VK_NULL_HANDLE && texture.desc.hasLayersLike(desc))
        copyLayers(texture, *created);
    clock_.retire(std::exchange(texture, *std::move(created)));
    ++generation_;
    return {};
}

void Resources::copyLayers(const Texture& from, const Texture& to) const {
    barrier(from, from.writable ? copiedTo : sampled_, copiedFrom);
    for (int mip = 0; mip < to.desc.mipLevels; ++mip) {
        const VkImageSubresourceLayers layers =
            layersOf(mip, 0, std::min(from.desc.layers, to.desc.layers));
        const VkImageCopy copy{layers, {}, layers, {}, extentOf(to.desc.sizeAt(mip))};
        device_.vkCmdCopyImage(commands_, from.image.handle, copiedFrom.layout, to.image.handle,
                               copiedTo.layout, 1, &copy);
    }
    barrier(to, copiedTo, copiedTo); // Later writes may land on what was just copied.
}

Result<> Resources::writeTexture(std::uint32_t binding, const TextureRegion& region,
                                 const Staged& texels) {
    const Allocated<VkBuffer>& source = MappedBuffer::of(texels).allocated();
    TALUS_TRY(allocator_.flush(source, texels.offset, texels.size));
    Texture& texture = textures_[binding];
    if (!std::exchange(texture.writable, true))
        barrier(texture, sampled_, copiedTo);
    const VkBufferImageCopy copy{.bufferOffset = texels.offset,
                                 .imageSubresource = layersOf(region.mipLevel, region.layer, 1),
                                 .imageOffset = {region.rect.corner.x, region.rect.corner.y, 0},
                                 .imageExtent = extentOf(region.rect.size)};
    device_.vkCmdCopyBufferToImage(commands_, source.handle, texture.image.handle, copiedTo.layout,
                                   1, &copy);
    return {};
}

Result<> Resources::setBuffer(BufferKind kind, std::size_t size) {
    Result<Allocated<VkBuffer>> created = allocator_.createBuffer(
        size, usageOf(kind) | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
        nameOf(kind));
    TALUS_TRY(created);
    Buffer& buffer = buffers_[static_cast<std::size_t>(kind)];
    if (buffer.size > 0) {
        makeBuffersWritable();
        bufferBarrier(copiedTo, copiedFrom);
        const VkBufferCopy copy{.size = buffer.size};
        device_.vkCmdCopyBuffer(commands_, buffer.allocated.handle, created->handle, 1, &copy);
        bufferBarrier(copiedTo, copiedTo);
    }
    clock_.retire(std::exchange(buffer, {*std::move(created), size}));
    ++generation_;
    return {};
}

Result<> Resources::writeBuffer(BufferKind kind, std::size_t offset, const Staged& bytes) {
    const Allocated<VkBuffer>& source = MappedBuffer::of(bytes).allocated();
    TALUS_TRY(allocator_.flush(source, bytes.offset, bytes.size));
    makeBuffersWritable();
    const VkBufferCopy copy{bytes.offset, offset, bytes.size};
    device_.vkCmdCopyBuffer(commands_, source.handle, buffer(kind), 1, &copy);
    return {};
}

void Resources::makeBuffersWritable() {
    // The last frame's copy counts too: a frame that draws nothing has no reads in between.
    if (!std::exchange(buffersWritable_, true))
        bufferBarrier({drawnFrom_.stages | copiedTo.stages, copiedTo.access, {}}, copiedTo);
}

void Resources::barrier(const Texture& texture, const Use& before, const Use& after) const {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = before.access & copiedTo.access,
                                       .dstAccessMask = after.access,
                                       .oldLayout = before.layout,
                                       .newLayout = after.layout,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = texture.image.handle,
                                       .subresourceRange = wholeImage};
    device_.vkCmdPipelineBarrier(commands_, before.stages, after.stages, 0, 0, nullptr, 0, nullptr,
                                 1, &barrier);
}

void Resources::bufferBarrier(const Use& before, const Use& after) const {
    const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = before.access,
                                  .dstAccessMask = after.access};
    device_.vkCmdPipelineBarrier(commands_, before.stages, after.stages, 0, 1, &barrier, 0, nullptr,
                                 0, nullptr);
}

} // namespace talus::vulkan
