#pragma once

#include "common/picture.h"
#include "common/vulkan/device.h"

namespace talus::examples {

inline VkExtent2D toExtent(IVec2 size) {
    return {static_cast<std::uint32_t>(size.x), static_cast<std::uint32_t>(size.y)};
}

/// A buffer that the CPU reads and writes in place, with no need to flush.
class HostBuffer {
public:
    HostBuffer() = default;
    HostBuffer(const Device& device, std::size_t bytes, VkBufferUsageFlags usage);

    VkBuffer handle() const { return buffer_; }
    std::size_t size() const { return size_; }

    template <class T = std::byte>
    std::span<T> content() const {
        return {static_cast<T*>(mapped_), size_ / sizeof(T)};
    }

private:
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    void* mapped_ = nullptr;
    std::size_t size_ = 0;
};

struct GpuImageDesc {
    IVec2 size{1};
    VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;
    VkImageUsageFlags usage = 0;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
};

/// A 2D image of colour or depth, with one level and a view.
class GpuImage {
public:
    /// Throws a Failure if the device cannot draw an image of that size.
    GpuImage(const Device& device, const GpuImageDesc& desc);

    VkImage handle() const { return image_; }
    VkImageView view() const { return view_; }
    const GpuImageDesc& desc() const { return desc_; }

    /// Records a change of layout, after all that comes before and before all that follows.
    void transition(VkCommandBuffer commands, VkImageLayout from, VkImageLayout to) const;

    /// Replaces the texels, waits, and leaves the image ready to be sampled.
    void upload(std::span<const std::byte> texels) const;

    /// Waits for the texels, which come with no padding. The image is in `layout` before and after.
    HostBuffer download(VkImageLayout layout, std::size_t texelSize) const;

private:
    VkBufferImageCopy wholeImage() const;

    const Device* device_;
    GpuImageDesc desc_;
    Owned<VkDeviceMemory> memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
};

Owned<VkImageView> createImageView(const Device& device, VkImage image, VkFormat format);

} // namespace talus::examples
