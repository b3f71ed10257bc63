#include "allocator.h"

// VMA goes into an anonymous namespace, so that it cannot clash with the host's own copy. All that
// it includes must therefore have been included already.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cassert>
#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <shared_mutex>
#include <type_traits>
#include <utility>
#include <version>
#include <vulkan/vulkan.h>
#ifdef _MSC_VER
#include <intrin.h>
#endif

#define VMA_IMPLEMENTATION
#define VMA_CALL_PRE [[maybe_unused]] static
#define VMA_STATIC_VULKAN_FUNCTIONS 0
#define VMA_DYNAMIC_VULKAN_FUNCTIONS 1
#define VMA_STATS_STRING_ENABLED 0

namespace {
#include <vk_mem_alloc.h>
} // namespace

namespace talus::vulkan {

Result<Allocator> Allocator::create(const Device& device) {
    const VmaVulkanFunctions functions{.vkGetInstanceProcAddr = device.desc.getInstanceProcAddr,
                                       .vkGetDeviceProcAddr = device.vkGetDeviceProcAddr};
    // Version 1.1 lets the driver ask for dedicated allocations. Blocks are small, as the memory
    // is the host's and large textures get their own.
    const VmaAllocatorCreateInfo info{.flags = VMA_ALLOCATOR_CREATE_EXTERNALLY_SYNCHRONIZED_BIT,
                                      .physicalDevice = device.desc.physicalDevice,
                                      .device = device.desc.device,
                                      .preferredLargeHeapBlockSize = VkDeviceSize{16} << 20U,
                                      .pAllocationCallbacks = device.desc.allocationCallbacks,
                                      .pVulkanFunctions = &functions,
                                      .instance = device.desc.instance,
                                      .vulkanApiVersion = VK_API_VERSION_1_1};
    VmaAllocator vma = nullptr;
    TALUS_TRY(check(vmaCreateAllocator(&info, &vma), "start its allocator"));
    Allocator allocator;
    allocator.device_ = &device;
    allocator.vma_ = {vma, vmaDestroyAllocator};
    return allocator;
}

Result<Allocated<VkImage>> Allocator::createImage(const VkImageCreateInfo& info,
                                                  const char* name) const {
    auto* vma = static_cast<VmaAllocator>(vma_.get());
    const VmaAllocationCreateInfo wish{.usage = VMA_MEMORY_USAGE_AUTO};
    VkImage image = VK_NULL_HANDLE;
    VmaAllocation memory = nullptr;
    TALUS_TRY(check(vmaCreateImage(vma, &info, &wish, &image, &memory, nullptr),
                    std::string("allocate the ") + name));
    device_->name(VK_OBJECT_TYPE_IMAGE, std::bit_cast<std::uint64_t>(image), name);
    return Allocated<VkImage>{
        image, {memory, [vma, image](VmaAllocation it) { vmaDestroyImage(vma, image, it); }}};
}

Result<Allocated<VkBuffer>> Allocator::createBuffer(VkDeviceSize size, VkBufferUsageFlags usage,
                                                    const char* name) const {
    auto* vma = static_cast<VmaAllocator>(vma_.get());
    const VkBufferCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VmaAllocationCreateInfo wish{.usage = VMA_MEMORY_USAGE_AUTO};
    if (usage == VK_BUFFER_USAGE_TRANSFER_SRC_BIT)
        wish.flags = VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT |
                     VMA_ALLOCATION_CREATE_MAPPED_BIT;
    else if (usage == VK_BUFFER_USAGE_TRANSFER_DST_BIT) // This prefers memory that the CPU caches.
        wish.flags =
            VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT | VMA_ALLOCATION_CREATE_MAPPED_BIT;
    VkBuffer buffer = VK_NULL_HANDLE;
    VmaAllocation memory = nullptr;
    VmaAllocationInfo made{};
    TALUS_TRY(check(vmaCreateBuffer(vma, &info, &wish, &buffer, &memory, &made),
                    std::string("allocate the ") + name));
    device_->name(VK_OBJECT_TYPE_BUFFER, std::bit_cast<std::uint64_t>(buffer), name);
    return Allocated<VkBuffer>{
        buffer,
        {memory, [vma, buffer](VmaAllocation it) { vmaDestroyBuffer(vma, buffer, it); }},
        static_cast<std::byte*>(made.pMappedData)};
}

Result<> Allocator::flush(const Allocated<VkBuffer>& buffer, VkDeviceSize offset,
                          VkDeviceSize size) const {
    return check(vmaFlushAllocation(static_cast<VmaAllocator>(vma_.get()),
                                    static_cast<VmaAllocation>(buffer.memory.get()), offset, size),
                 "flush a staging buffer");
}

Result<> Allocator::invalidate(const Allocated<VkBuffer>& buffer) const {
    return check(vmaInvalidateAllocation(static_cast<VmaAllocator>(vma_.get()),
                                         static_cast<VmaAllocation>(buffer.memory.get()), 0,
                                         VK_WHOLE_SIZE),
                 "invalidate a readback buffer");
}

std::size_t Allocator::allocatedBytes() const {
    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
    vmaGetHeapBudgets(static_cast<VmaAllocator>(vma_.get()), heaps.data());
    VkDeviceSize bytes = 0;
    for (const VmaBudget& heap : heaps)
        bytes += heap.statistics.blockBytes;
    return static_cast<std::size_t>(bytes);
}

} // namespace talus::vulkan
