#pragma once

#include <vulkan/vulkan.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

/// What an engine already has: a Vulkan device, a command buffer and a pass, here for one frame
/// with no window. It knows nothing of Talus. Failures throw std::runtime_error.
class Gpu {
public:
    /// Talus writes linear colour, which an sRGB format encodes.
    static constexpr VkFormat colorFormat = VK_FORMAT_R8G8B8A8_SRGB;
    /// The one depth format that every device has.
    static constexpr VkFormat depthFormat = VK_FORMAT_D16_UNORM;

    /// Leaves the command buffer recording.
    explicit Gpu(VkExtent2D size);
    ~Gpu();
    Gpu(const Gpu&) = delete;
    Gpu& operator=(const Gpu&) = delete;

    VkInstance instance() const { return instance_; }
    VkPhysicalDevice physicalDevice() const { return physicalDevice_; }
    VkDevice device() const { return device_; }
    VkRenderPass renderPass() const { return renderPass_; }
    VkCommandBuffer commands() const { return commands_; }

    /// Clears the picture, and sets the viewport and the scissor to all of it.
    void beginPass(VkClearColorValue background);

    /// Ends the pass, submits and waits. Returns RGBA rows from the top, which this object owns.
    std::span<const std::byte> finishFrame();

private:
    struct Attachment {
        VkImage image = VK_NULL_HANDLE;
        VkImageView view = VK_NULL_HANDLE;
    };

    Gpu() = default;
    void createInstance();
    void choosePhysicalDevice();
    void createDevice();
    void createRenderPass();
    void createFramebuffer();
    void createReadback();
    void beginCommands();
    Attachment createAttachment(VkFormat format, VkImageUsageFlags usage,
                                VkImageAspectFlags aspect);
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties);

    /// Makes an object of the device with `make`, and has it destroyed with this one.
    template <class Info, class Handle, class Destroy>
    Handle create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                            Handle*),
                  Destroy destroy, const Info& info);

    VkExtent2D size_{};
    VkInstance instance_ = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice_ = VK_NULL_HANDLE;
    std::uint32_t queueFamily_ = 0;
    VkDevice device_ = VK_NULL_HANDLE;
    VkRenderPass renderPass_ = VK_NULL_HANDLE;
    VkImage color_ = VK_NULL_HANDLE;
    VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
    VkBuffer readback_ = VK_NULL_HANDLE;
    std::span<const std::byte> pixels_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    std::vector<std::function<void()>> cleanups_; ///< Run last to first.
};
