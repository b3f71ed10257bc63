#include "device.h"

namespace talus::vulkan {

Result<Device> Device::borrow(const RendererDesc& desc) {
    if (desc.instance == VK_NULL_HANDLE || desc.physicalDevice == VK_NULL_HANDLE ||
        desc.device == VK_NULL_HANDLE || desc.getInstanceProcAddr == nullptr)
        return Error{ErrorCode::InvalidArgument,
                     "a Vulkan renderer needs the host's instance, physical device, device and "
                     "vkGetInstanceProcAddr, but one of them is null"};
    if (desc.framesInFlight == 0)
        return Error{ErrorCode::InvalidArgument,
                     "a Vulkan renderer needs the host's framesInFlight, which is at least 1"};
    if (!(desc.anisotropy >= 1))
        return Error{ErrorCode::InvalidArgument, "the anisotropy must be at least 1"};

    Device device{.desc = desc};
#define TALUS_LOAD(name, load, from)                                                               \
    device.name = reinterpret_cast<PFN_##name>(load(from, #name));                                 \
    if (device.name == nullptr)                                                                    \
        return Error{ErrorCode::Unsupported, "the Vulkan driver lacks " #name};
#define TALUS_FROM_INSTANCE(name) TALUS_LOAD(name, desc.getInstanceProcAddr, desc.instance)
#define TALUS_FROM_DEVICE(name) TALUS_LOAD(name, device.vkGetDeviceProcAddr, desc.device)
    TALUS_INSTANCE_FUNCTIONS(TALUS_FROM_INSTANCE)
    TALUS_DEVICE_FUNCTIONS(TALUS_FROM_DEVICE)
#define TALUS_IF_ENABLED(name)                                                                     \
    device.name = reinterpret_cast<PFN_##name>(desc.getInstanceProcAddr(desc.instance, #name));
    TALUS_DEBUG_FUNCTIONS(TALUS_IF_ENABLED)

    VkPhysicalDeviceProperties properties{};
    device.vkGetPhysicalDeviceProperties(desc.physicalDevice, &properties);
    device.limits = properties.limits;
    return device;
}

void Device::name(VkObjectType type, std::uint64_t handle, std::string_view text) const {
    if (vkSetDebugUtilsObjectNameEXT == nullptr)
        return;
    const std::string full = "Talus " + std::string(text);
    const VkDebugUtilsObjectNameInfoEXT info{.sType =
                                                 VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = handle,
                                             .pObjectName = full.c_str()};
    vkSetDebugUtilsObjectNameEXT(desc.device, &info); // An object works without its name.
}

Label::Label(const Device& device, VkCommandBuffer commands, const char* name)
    : device_(device), commands_(commands) {
    const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT,
                                     .pLabelName = name};
    if (device_.vkCmdBeginDebugUtilsLabelEXT != nullptr)
        device_.vkCmdBeginDebugUtilsLabelEXT(commands_, &label);
}

Label::~Label() {
    if (device_.vkCmdEndDebugUtilsLabelEXT != nullptr)
        device_.vkCmdEndDebugUtilsLabelEXT(commands_);
}

Result<> check(VkResult result, std::string_view task) {
    if (result == VK_SUCCESS)
        return {};
    const std::string failed = "Vulkan could not " + std::string(task) + ": ";
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return Error{ErrorCode::OutOfMemory, failed + "out of host memory"};
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return Error{ErrorCode::OutOfMemory, failed + "out of device memory"};
    case VK_ERROR_DEVICE_LOST:
        return Error{ErrorCode::DeviceFailure, failed + "the device is lost"};
    default: return Error{ErrorCode::DeviceFailure, failed + "VkResult " + std::to_string(result)};
    }
}

} // namespace talus::vulkan
