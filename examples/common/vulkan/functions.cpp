#include "common/vulkan/functions.h"

#include "common/failure.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace talus::examples {
namespace {

// The library stays open: drivers leave threads and exit handlers behind.
PFN_vkGetInstanceProcAddr findEntryPoint() {
#ifdef _WIN32
    const HMODULE library = LoadLibraryW(L"vulkan-1.dll");
    const auto findSymbol = GetProcAddress;
#elif defined(__APPLE__)
    void* library = dlopen("libvulkan.1.dylib", RTLD_NOW | RTLD_LOCAL);
    const auto findSymbol = dlsym;
#else
    void* library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
    const auto findSymbol = dlsym;
#endif
    if (library == nullptr) {
        return nullptr;
    }
    return reinterpret_cast<PFN_vkGetInstanceProcAddr>(
        findSymbol(library, "vkGetInstanceProcAddr"));
}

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
    vkGetInstanceProcAddr = findEntryPoint();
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
