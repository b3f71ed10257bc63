#pragma once

#include "common/validation_log.h"
#include "common/vulkan/functions.h"
#include "common/vulkan/owned.h"

#include <talus/vulkan.h>

namespace talus::examples {

struct DeviceDesc {
    /// Turns on the validation layer, synchronisation included. It must outlive the device.
    ValidationLog* validation = nullptr;

    /// Before Vulkan 1.3 it comes from VK_KHR_dynamic_rendering, under the functions' core names.
    bool dynamicRendering = false;

    /// What the device is held to. By default Vulkan 1.1, or 1.3 with dynamic rendering.
    std::optional<std::uint32_t> apiVersion{};

    /// For a window: the instance extensions that it needs, and how to make its surface.
    std::vector<const char*> windowExtensions{};
    std::function<VkSurfaceKHR(VkInstance)> createSurface{};
};

/// The machine's best Vulkan device, with its functions and one queue for graphics and compute.
class Device : public VulkanFunctions {
public:
    /// Throws a Failure that says what is missing: the loader, a driver or the validation layer.
    explicit Device(const DeviceDesc& desc = {});
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    VkDevice handle() const { return device_; }
    VkPhysicalDevice physicalDevice() const { return physicalDevice_; }
    VkSurfaceKHR surface() const { return surface_; }
    VkQueue queue() const { return queue_; }
    std::uint32_t queueFamily() const { return queueFamily_; }
    const VkPhysicalDeviceProperties& properties() const { return properties_; }
    bool isSoftware() const { return properties_.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU; }

    /// What a Talus renderer borrows from this device.
    /// For a host with at most two frames in flight.
    vulkan::RendererDesc rendererDesc() const;

    /// For example: device.create(device.vkCreateSampler, device.vkDestroySampler, {...}).
    template <class Info, class Handle>
    Owned<Handle> create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*,
                                                   const VkAllocationCallbacks*, Handle*),
                         typename Owned<Handle>::Destroy destroy, const Info& info) const {
        Handle handle = VK_NULL_HANDLE;
        check(make(device_, &info, nullptr, &handle), "create a Vulkan object");
        return {device_, handle, destroy};
    }

    /// Memory with the `needed` properties, and with the `wanted` ones too if there is such a kind.
    Owned<VkDeviceMemory> allocate(const VkMemoryRequirements& requirements,
                                   VkMemoryPropertyFlags needed,
                                   VkMemoryPropertyFlags wanted) const;

private:
    void createInstance(const DeviceDesc& desc);
    void choosePhysicalDevice(const DeviceDesc& desc);
    std::optional<std::uint32_t> findQueueFamily(VkPhysicalDevice candidate) const;
    void createDevice(const DeviceDesc& desc);
    void close();

    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
    VkSurfaceKHR surface_ = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice_ = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties_{};
    VkDevice device_ = VK_NULL_HANDLE;
    VkQueue queue_ = VK_NULL_HANDLE;
    std::uint32_t queueFamily_ = 0;
    VkPhysicalDeviceFeatures features_{};
    bool dynamicRendering_ = false;
};

/// Opens a device for as long as `work` runs. With `validate`, any message from the validation
/// layer, up to the device's closing, is printed and then thrown as a Failure.
void withDevice(DeviceDesc desc, bool validate, const std::function<void(const Device&)>& work);

} // namespace talus::examples
