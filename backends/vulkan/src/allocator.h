#pragma once

#include "device.h"

namespace talus::vulkan {

/// A buffer or an image. The pointer's deleter destroys it with its memory.
template <class Handle>
struct Allocated {
    Handle handle = VK_NULL_HANDLE;
    std::shared_ptr<void> memory{};
    std::byte* mapped = nullptr; ///< For staging and readback buffers.
};

/// Device memory, through a private copy of VMA. It must outlive what it gives out.
class Allocator {
public:
    static Result<Allocator> create(const Device& device);

    Result<Allocated<VkImage>> createImage(const VkImageCreateInfo& info, const char* name) const;

    /// One that is only a transfer source is for staging, and one that is only a destination is
    /// for readback. Both are mapped.
    Result<Allocated<VkBuffer>> createBuffer(VkDeviceSize size, VkBufferUsageFlags usage,
                                             const char* name) const;

    /// Makes bytes of a staging buffer visible to the device.
    Result<> flush(const Allocated<VkBuffer>& buffer, VkDeviceSize offset, VkDeviceSize size) const;

    /// Makes what the device wrote to a readback buffer visible to the CPU.
    Result<> invalidate(const Allocated<VkBuffer>& buffer) const;

    /// All that it has taken from the driver.
    std::size_t allocatedBytes() const;

private:
    const Device* device_ = nullptr;
    std::shared_ptr<void> vma_; // Its types cannot be named outside the file that holds it.
};

} // namespace talus::vulkan
