#pragma once

#include <vk_mem_alloc.h>

#include <cstdint>

/// The engine's Vulkan, for one frame: the loader is opened by name, and all memory comes from the
/// engine's own VMA. A failure ends the program, whose end is also what frees it all.
class Gpu {
public:
    static constexpr std::uint32_t side = 48;
    static constexpr VkFormat colorFormat = VK_FORMAT_R32G32B32A32_SFLOAT;
    static constexpr VkFormat depthFormat = VK_FORMAT_D16_UNORM;

    struct Pixels {
        float color[side][side][4];
        std::uint16_t depth[side][side];
    };

    /// Leaves `commands` recording.
    Gpu();

    /// Clears, and sets a viewport of negative height.
    void beginPass() const;

    /// Ends the pass, submits and waits.
    const Pixels& finishFrame();

    std::uint32_t allocationCount() const;

    PFN_vkGetInstanceProcAddr getInstanceProcAddr = nullptr;
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkRenderPass renderPass = VK_NULL_HANDLE;
    VkCommandBuffer commands = VK_NULL_HANDLE;

private:
    void openDevice();
    void createRenderPass();
    void createFramebuffer();
    void beginCommands();

    std::uint32_t queueFamily_ = 0;
    VmaAllocator allocator_ = nullptr;
    VkImage images_[2]{}; ///< Colour and depth.
    VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
};
