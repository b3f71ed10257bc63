#pragma once

// Shows a renderer the least that Vulkan allows of a device, and holds it to that. The validation
// layer knows only the real device, and a software driver forgives all of this.

#include <talus/vulkan.h>

#include <gtest/gtest.h>

#include <cstring>
#include <map>

namespace talus::test {

/// Its memory is not coherent: a map gives a copy, of which the GPU sees only what is flushed. One
/// may exist at a time, as Vulkan's functions carry no context.
class LeastDevice {
public:
    /// Puts itself between `desc` and the driver. It must outlive the renderer.
    explicit LeastDevice(vulkan::RendererDesc& desc)
        : instance_(desc.instance),
          find_(std::exchange(desc.getInstanceProcAddr, findForInstance)) {
        current = this;
    }
    ~LeastDevice() { current = nullptr; }
    LeastDevice(const LeastDevice&) = delete;
    LeastDevice& operator=(const LeastDevice&) = delete;

    std::size_t flushedBytes() const { return flushedBytes_; }

private:
    static constexpr std::uint32_t side = 4096;
    static constexpr std::uint32_t layers = 256;
    static constexpr std::uint32_t sets = 4;
    static constexpr VkDeviceSize alignment = 256;

    struct Memory {
        VkDeviceSize size = 0;
        std::byte* real = nullptr;
        std::vector<std::byte> copy{};
    };

#define TALUS_REAL(name) reinterpret_cast<PFN_##name>(current->find_(current->instance_, #name))

    static void VKAPI_CALL getProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties* all) {
        TALUS_REAL(vkGetPhysicalDeviceProperties)(device, all);
        VkPhysicalDeviceLimits& limits = all->limits;
        limits.maxImageDimension2D = limits.maxFramebufferWidth = limits.maxFramebufferHeight =
            side;
        limits.maxImageArrayLayers = layers;
        limits.maxBoundDescriptorSets = sets;
        limits.maxUniformBufferRange = 16384;
        limits.maxPushConstantsSize = 128;
        limits.maxMemoryAllocationCount = 4096;
        limits.bufferImageGranularity = 131072;
        limits.maxPerStageDescriptorSamplers = limits.maxPerStageDescriptorSampledImages = 16;
        limits.maxPerStageDescriptorUniformBuffers = 12;
        limits.maxPerStageDescriptorStorageBuffers = limits.maxColorAttachments = 4;
        limits.maxVertexInputAttributes = limits.maxVertexInputBindings = 16;
        limits.maxVertexOutputComponents = limits.maxFragmentInputComponents = 64;
        limits.maxDrawIndexedIndexValue = (1U << 24U) - 1;
        limits.maxSamplerAnisotropy = 1;
        limits.maxSamplerLodBias = 2;
        limits.framebufferColorSampleCounts = limits.framebufferDepthSampleCounts =
            limits.framebufferStencilSampleCounts = VK_SAMPLE_COUNT_1_BIT | VK_SAMPLE_COUNT_4_BIT;
        limits.minUniformBufferOffsetAlignment = limits.nonCoherentAtomSize = alignment;
    }

    static void VKAPI_CALL getMemory(VkPhysicalDevice device,
                                     VkPhysicalDeviceMemoryProperties* memory) {
        TALUS_REAL(vkGetPhysicalDeviceMemoryProperties)(device, memory);
        for (VkMemoryType& type : memory->memoryTypes)
            type.propertyFlags &= ~VkMemoryPropertyFlags{VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    }

    static VkResult VKAPI_CALL allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                                        const VkAllocationCallbacks* hooks, VkDeviceMemory* made) {
        const VkResult result = TALUS_REAL(vkAllocateMemory)(device, info, hooks, made);
        if (result == VK_SUCCESS)
            current->memories_[*made] = {info->allocationSize};
        return result;
    }

    static VkResult VKAPI_CALL map(VkDevice device, VkDeviceMemory handle, VkDeviceSize offset,
                                   VkDeviceSize /*size*/, VkMemoryMapFlags flags, void** mapped) {
        const VkResult result =
            TALUS_REAL(vkMapMemory)(device, handle, 0, VK_WHOLE_SIZE, flags, mapped);
        Memory& memory = current->memories_.at(handle);
        memory.real = static_cast<std::byte*>(*mapped);
        memory.copy.resize(memory.size);
        *mapped = memory.copy.data() + offset;
        return result;
    }

    static VkResult VKAPI_CALL flush(VkDevice device, std::uint32_t count,
                                     const VkMappedMemoryRange* ranges) {
        for (const VkMappedMemoryRange& range : std::span(ranges, count)) {
            const Memory& memory = current->memories_.at(range.memory);
            const VkDeviceSize size = std::min(range.size, memory.size - range.offset);
            EXPECT_EQ(range.offset % alignment, 0);
            EXPECT_TRUE(size % alignment == 0 || range.offset + size == memory.size);
            std::memcpy(memory.real + range.offset, memory.copy.data() + range.offset, size);
            current->flushedBytes_ += size;
        }
        return TALUS_REAL(vkFlushMappedMemoryRanges)(device, count, ranges);
    }

    static VkResult VKAPI_CALL createImage(VkDevice device, const VkImageCreateInfo* info,
                                           const VkAllocationCallbacks* hooks, VkImage* made) {
        EXPECT_LE(std::max(info->extent.width, info->extent.height), side);
        EXPECT_LE(info->arrayLayers, layers);
        return TALUS_REAL(vkCreateImage)(device, info, hooks, made);
    }

    static void VKAPI_CALL bindSets(VkCommandBuffer commands, VkPipelineBindPoint point,
                                    VkPipelineLayout layout, std::uint32_t first,
                                    std::uint32_t count, const VkDescriptorSet* bound,
                                    std::uint32_t offsetCount, const std::uint32_t* offsets) {
        EXPECT_LE(first + count, sets);
        for (const std::uint32_t offset : std::span(offsets, offsetCount))
            EXPECT_EQ(offset % alignment, 0);
        const auto bind = TALUS_REAL(vkCmdBindDescriptorSets);
        bind(commands, point, layout, first, count, bound, offsetCount, offsets);
    }

    static PFN_vkVoidFunction standIn(std::string_view name, PFN_vkVoidFunction real) {
        const auto erased = [](auto* function) {
            return reinterpret_cast<PFN_vkVoidFunction>(function);
        };
        const std::map<std::string_view, PFN_vkVoidFunction> ours{
            {"vkGetDeviceProcAddr", erased(findForDevice)},
            {"vkGetPhysicalDeviceProperties", erased(getProperties)},
            {"vkGetPhysicalDeviceMemoryProperties", erased(getMemory)},
            {"vkAllocateMemory", erased(allocate)},
            {"vkMapMemory", erased(map)},
            {"vkFlushMappedMemoryRanges", erased(flush)},
            {"vkCreateImage", erased(createImage)},
            {"vkCmdBindDescriptorSets", erased(bindSets)}};
        return ours.contains(name) ? ours.at(name) : real;
    }

    static PFN_vkVoidFunction VKAPI_CALL findForInstance(VkInstance instance, const char* name) {
        return standIn(name, current->find_(instance, name));
    }

    static PFN_vkVoidFunction VKAPI_CALL findForDevice(VkDevice device, const char* name) {
        return standIn(name, TALUS_REAL(vkGetDeviceProcAddr)(device, name));
    }

#undef TALUS_REAL

    static inline LeastDevice* current = nullptr;
    VkInstance instance_;
    PFN_vkGetInstanceProcAddr find_;
    std::map<VkDeviceMemory, Memory> memories_;
    std::size_t flushedBytes_ = 0;
};

} // namespace talus::test
