#pragma once

#include <talus/vulkan.h>

#include <string_view>

// clang-format off
#define TALUS_INSTANCE_FUNCTIONS(X) \
    X(vkGetDeviceProcAddr) \
    X(vkGetPhysicalDeviceProperties)

#define TALUS_DEVICE_FUNCTIONS(X) \
    X(vkAllocateDescriptorSets) \
    X(vkCmdBindDescriptorSets) \
    X(vkCmdBindIndexBuffer) \
    X(vkCmdBindPipeline) \
    X(vkCmdBindVertexBuffers) \
    X(vkCmdClearColorImage) \
    X(vkCmdCopyBuffer) \
    X(vkCmdCopyBufferToImage) \
    X(vkCmdCopyImage) \
    X(vkCmdDrawIndexed) \
    X(vkCmdPipelineBarrier) \
    X(vkCreateDescriptorPool) \
    X(vkCreateDescriptorSetLayout) \
    X(vkCreateGraphicsPipelines) \
    X(vkCreateImageView) \
    X(vkCreatePipelineLayout) \
    X(vkCreateSampler) \
    X(vkCreateShaderModule) \
    X(vkDestroyDescriptorPool) \
    X(vkDestroyDescriptorSetLayout) \
    X(vkDestroyImageView) \
    X(vkDestroyPipeline) \
    X(vkDestroyPipelineLayout) \
    X(vkDestroySampler) \
    X(vkDestroyShaderModule) \
    X(vkUpdateDescriptorSets)

/// Returns the error of a Result that has one.
#define TALUS_TRY(expression) \
    do { \
        if (auto tried = (expression); !tried) \
            return tried.error(); \
    } while (false)
// clang-format on

namespace talus::vulkan {

/// The host's device, and the functions that we call on it.
struct Device {
    static Result<Device> borrow(const RendererDesc& desc);

    RendererDesc desc{};
    VkPhysicalDeviceLimits limits{};

#define TALUS_DECLARE(name) PFN_##name name = nullptr;
    TALUS_INSTANCE_FUNCTIONS(TALUS_DECLARE)
    TALUS_DEVICE_FUNCTIONS(TALUS_DECLARE)
#undef TALUS_DECLARE
};

/// `task` completes "Vulkan could not ...".
Result<> check(VkResult result, std::string_view task);

/// Destroys a Vulkan object in its turn.
template <class Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(const Device& device, Destroy destroy) : device_(device.desc.device), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(destroy_, other.destroy_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE)
            destroy_(device_, handle_, nullptr);
    }

    const Handle& get() const { return handle_; }

    /// Takes what `create` makes. A call that fails leaves its output undefined.
    template <class Create, class... Arguments>
    Result<> make(std::string_view task, Create create, const Arguments&... arguments) {
        Handle made = VK_NULL_HANDLE;
        TALUS_TRY(check(create(device_, arguments..., nullptr, &made), task));
        handle_ = made;
        return {};
    }

private:
    VkDevice device_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
    Handle handle_ = VK_NULL_HANDLE;
};

} // namespace talus::vulkan
