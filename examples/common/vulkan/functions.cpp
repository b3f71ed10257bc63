#include "common/vulkan/functions.h"

#include "common/failure.h"
#include "common/shared_library.h"

namespace talus::examples {
namespace {

#ifdef _WIN32
constexpr const char* loaderName = "vulkan-1.dll";
#elif defined(__APPLE__)
constexpr const char* loaderName = "libvulkan.1.dylib";
#else
constexpr const char* loaderName = "libvulkan.so.1";
#endif

std::string describe(VkResult result) {
    switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "out of graphics memory";
    case VK_ERROR_INITIALIZATION_FAILED: return "the Vulkan driver failed to initialise";
    case VK_ERROR_DEVICE_LOST: return "the graphics device was lost";
    case VK_ERROR_LAYER_NOT_PRESENT: return "a Vulkan layer is missing";
    case VK_ERROR_EXTENSION_NOT_PRESENT: return "the Vulkan driver lacks an extension";
    case VK_ERROR_SURFACE_LOST_KHR: return "the window is gone";
    default: return "Vulkan error " + std::to_string(result);
    }
}

} // namespace

#define TALUS_LOAD(name) name = reinterpret_cast<PFN_##name>(find(#name));

void VulkanFunctions::openLoader() {
    vkGetInstanceProcAddr = reinterpret_cast<PFN_vkGetInstanceProcAddr>(
        findInLibrary(loaderName, "vkGetInstanceProcAddr"));
    if (vkGetInstanceProcAddr == nullptr) {
        throw Failure("no Vulkan loader was found, and drawing needs one, with a driver. On Debian "
                      "and Ubuntu, install libvulkan1 and mesa-vulkan-drivers");
    }
    const auto find = [&](const char* name) { return vkGetInstanceProcAddr(nullptr, name); };
    TALUS_LOADER_FUNCTIONS(TALUS_LOAD)
}

void VulkanFunctions::loadInstanceFunctions(VkInstance instance) {
    const auto find = [&](const char* name) { return vkGetInstanceProcAddr(instance, name); };
    TALUS_INSTANCE_FUNCTIONS(TALUS_LOAD)
}

void VulkanFunctions::loadDeviceFunctions(VkDevice device) {
    const auto find = [&](const char* name) { return vkGetDeviceProcAddr(device, name); };
    TALUS_DEVICE_FUNCTIONS(TALUS_LOAD)
}

void check(VkResult result, std::string_view action) {
    if (result < VK_SUCCESS) {
        throw Failure("cannot " + std::string(action) + ": " + describe(result));
    }
}

} // namespace talus::examples
