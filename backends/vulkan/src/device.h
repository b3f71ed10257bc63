#pragma once

#include <talus/backend.h>
#include <talus/vulkan.h>

#include <bit>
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
    X(vkCmdFillBuffer) \
    X(vkCmdCopyBufferToImage) \
    X(vkCmdCopyImage) \
    X(vkCmdCopyImageToBuffer) \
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

// Null unless the host has enabled VK_EXT_debug_utils.
#define TALUS_DEBUG_FUNCTIONS(X) \
    X(vkCmdBeginDebugUtilsLabelEXT) \
    X(vkCmdEndDebugUtilsLabelEXT) \
    X(vkSetDebugUtilsObjectNameEXT)

// clang-format on

namespace talus::vulkan {

/// The host's device, and the functions that we call on it.
struct Device {
    static Result<Device> borrow(const RendererDesc& desc);

    /// For debuggers and validation messages.
    void name(VkObjectType type, std::uint64_t handle, std::string_view text) const;

    RendererDesc desc{};
    VkPhysicalDeviceLimits limits{};

#define TALUS_DECLARE(name) PFN_##name name = nullptr;
    TALUS_INSTANCE_FUNCTIONS(TALUS_DECLARE)
    TALUS_DEVICE_FUNCTIONS(TALUS_DECLARE)
    TALUS_DEBUG_FUNCTIONS(TALUS_DECLARE)
#undef TALUS_DECLARE
};

/// `task` completes "Vulkan could not ...".
Result<> check(VkResult result, std::string_view task);

template <class List>
std::uint32_t countOf(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

/// Groups the commands that are recorded while it lasts, for debuggers.
class Label {
public:
    Label(const Device& device, VkCommandBuffer commands, const char* name);
    ~Label();
    Label(const Label&) = delete;
    Label& operator=(const Label&) = delete;

private:
    const Device& device_;
    VkCommandBuffer commands_;
};

/// Destroys a Vulkan object in its turn. The Device must outlive it.
template <class Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(const Device& device, VkObjectType type, Destroy destroy)
        : device_(&device), type_(type), destroy_(destroy) {}
    Owned(Owned&& other) noexcept { *this = std::move(other); }
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(type_, other.type_);
        std::swap(destroy_, other.destroy_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE)
            destroy_(device_->desc.device, handle_, device_->desc.allocationCallbacks);
    }

    const Handle& get() const { return handle_; }

    /// Takes what `create` makes, and names it. A call that fails leaves its output undefined.
    template <class Create, class... Arguments>
    Result<> make(std::string_view name, Create create, const Arguments&... arguments) {
        Handle made = VK_NULL_HANDLE;
        const RendererDesc& desc = device_->desc;
        TALUS_TRY(check(create(desc.device, arguments..., desc.allocationCallbacks, &made),
                        "create the " + std::string(name)));
        handle_ = made;
        device_->name(type_, std::bit_cast<std::uint64_t>(made), name);
        return {};
    }

private:
    const Device* device_ = nullptr;
    VkObjectType type_ = VK_OBJECT_TYPE_UNKNOWN;
    Destroy destroy_ = nullptr;
    Handle handle_ = VK_NULL_HANDLE;
};

} // namespace talus::vulkan
