#include "common/vulkan/device.h"

#include "common/failure.h"

#include <algorithm>

namespace talus::examples {
namespace {

constexpr const char* validationLayer = "VK_LAYER_KHRONOS_validation";
constexpr const char* noDriver =
    "no Vulkan driver was found. Install your graphics card's, or Mesa's, which also works without "
    "a card (on Debian and Ubuntu: mesa-vulkan-drivers)";

// MoltenVK is only listed for those who ask. Older headers lack these names.
constexpr const char* portabilityEnumeration = "VK_KHR_portability_enumeration";
constexpr const char* portabilitySubset = "VK_KHR_portability_subset";
constexpr VkInstanceCreateFlags enumeratePortability = 1;

std::uint32_t apiVersion(const DeviceDesc& desc) {
    return desc.apiVersion.value_or(desc.dynamicRendering ? VK_API_VERSION_1_3
                                                          : VK_API_VERSION_1_1);
}

bool hasExtension(const std::vector<VkExtensionProperties>& extensions, std::string_view name) {
    return std::ranges::any_of(extensions,
                               [&](const auto& offered) { return offered.extensionName == name; });
}

bool hasLayer(const std::vector<VkLayerProperties>& layers, std::string_view name) {
    return std::ranges::any_of(layers,
                               [&](const auto& offered) { return offered.layerName == name; });
}

int rank(VkPhysicalDeviceType type) {
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 2;
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 0;
    default: return 1;
    }
}

VKAPI_ATTR VkBool32 VKAPI_CALL addToLog(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                        VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                        const VkDebugUtilsMessengerCallbackDataEXT* data,
                                        void* log) {
    static_cast<ValidationLog*>(log)->add(data->pMessage);
    return VK_FALSE;
}

VkDebugUtilsMessengerCreateInfoEXT messengerFor(ValidationLog& log) {
    return {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                               VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            // General messages are the loader's remarks on drivers that we do not use.
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = addToLog,
            .pUserData = &log};
}

} // namespace

Device::Device(const DeviceDesc& desc) {
    try {
        openLoader();
        createInstance(desc);
        if (desc.createSurface) {
            surface_ = desc.createSurface(instance_);
        }
        choosePhysicalDevice(desc);
        createDevice(desc);
    } catch (...) {
        close();
        throw;
    }
}

Device::~Device() {
    close();
}

vulkan::RendererDesc Device::rendererDesc() const {
    return {.instance = instance_,
            .physicalDevice = physicalDevice_,
            .device = device_,
            .getInstanceProcAddr = vkGetInstanceProcAddr,
            .features = features_,
            .dynamicRendering = dynamicRendering_,
            .framesInFlight = 2};
}

Owned<VkDeviceMemory> Device::allocate(const VkMemoryRequirements& requirements,
                                       VkMemoryPropertyFlags needed,
                                       VkMemoryPropertyFlags wanted) const {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(physicalDevice_, &memory);
    for (const VkMemoryPropertyFlags flags : {needed | wanted, needed}) {
        for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            if ((requirements.memoryTypeBits >> type & 1U) == 0 ||
                (memory.memoryTypes[type].propertyFlags & flags) != flags) {
                continue;
            }
            return create(vkAllocateMemory, vkFreeMemory,
                          {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                           .allocationSize = requirements.size,
                           .memoryTypeIndex = type});
        }
    }
    throw Failure("the graphics device has no memory of the kind that is needed");
}

void Device::createInstance(const DeviceDesc& desc) {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .pApplicationName = "Talus",
                                        .apiVersion = apiVersion(desc)};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                              .pApplicationInfo = &application};

    std::vector<const char*> extensions = desc.windowExtensions;
    if (hasExtension(
            enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr),
            portabilityEnumeration)) {
        extensions.push_back(portabilityEnumeration);
        info.flags = enumeratePortability;
    }

    VkDebugUtilsMessengerCreateInfoEXT messenger{};
    const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .pNext = &messenger,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronization};
    if (desc.validation != nullptr) {
        if (!hasLayer(enumerate<VkLayerProperties>(vkEnumerateInstanceLayerProperties),
                      validationLayer)) {
            throw Failure("Vulkan's validation layer is not installed (on Debian and Ubuntu: "
                          "vulkan-validationlayers)");
        }
        messenger = messengerFor(*desc.validation);
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
        info.pNext = &features;
        info.enabledLayerCount = 1;
        info.ppEnabledLayerNames = &validationLayer;
    }
    info.enabledExtensionCount = static_cast<std::uint32_t>(extensions.size());
    info.ppEnabledExtensionNames = extensions.data();

    VkInstance instance = VK_NULL_HANDLE;
    const VkResult result = vkCreateInstance(&info, nullptr, &instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        throw Failure(noDriver);
    }
    check(result, "start Vulkan");
    instance_ = instance;
    loadInstanceFunctions(instance_);

    if (desc.validation != nullptr) {
        check(vkCreateDebugUtilsMessengerEXT(instance_, &messenger, nullptr, &messenger_),
              "listen to the validation layer");
    }
}

void Device::choosePhysicalDevice(const DeviceDesc& desc) {
    const auto candidates = enumerate<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance_);
    if (candidates.empty()) {
        throw Failure(noDriver);
    }
    int bestRank = -1;
    for (VkPhysicalDevice candidate : candidates) {
        VkPhysicalDeviceProperties properties{};
        vkGetPhysicalDeviceProperties(candidate, &properties);
        const std::optional<std::uint32_t> family = findQueueFamily(candidate);
        if (family && properties.apiVersion >= apiVersion(desc) &&
            rank(properties.deviceType) > bestRank) {
            bestRank = rank(properties.deviceType);
            physicalDevice_ = candidate;
            properties_ = properties;
            queueFamily_ = *family;
        }
    }
    if (physicalDevice_ == VK_NULL_HANDLE) {
        throw Failure("no device can draw here with Vulkan 1." +
                      std::to_string(VK_API_VERSION_MINOR(apiVersion(desc))) + " or later");
    }
}

std::optional<std::uint32_t> Device::findQueueFamily(VkPhysicalDevice candidate) const {
    constexpr VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    const auto families =
        enumerate<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, candidate);
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        VkBool32 presents = VK_TRUE;
        if (surface_ != VK_NULL_HANDLE) {
            check(vkGetPhysicalDeviceSurfaceSupportKHR(candidate, family, surface_, &presents),
                  "ask which device can draw to the window");
        }
        if ((families[family].queueFlags & needed) == needed && presents == VK_TRUE) {
            return family;
        }
    }
    return std::nullopt;
}

void Device::createDevice(const DeviceDesc& desc) {
    VkPhysicalDeviceFeatures offered{};
    vkGetPhysicalDeviceFeatures(physicalDevice_, &offered);
    // Software drivers offer anisotropic filtering too, but are far too slow at it.
    features_.samplerAnisotropy = isSoftware() ? VK_FALSE : offered.samplerAnisotropy;
    features_.depthClamp = offered.depthClamp;
    features_.textureCompressionBC = offered.textureCompressionBC;
    dynamicRendering_ = desc.dynamicRendering;
    const VkPhysicalDeviceDynamicRenderingFeatures dynamicRendering{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DYNAMIC_RENDERING_FEATURES,
        .dynamicRendering = VK_TRUE};

    std::vector<const char*> extensions;
    if (surface_ != VK_NULL_HANDLE) {
        extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    }
    if (hasExtension(enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties,
                                                      physicalDevice_, nullptr),
                     portabilitySubset)) {
        extensions.push_back(portabilitySubset);
    }
    const bool rendersByExtension = desc.dynamicRendering && apiVersion(desc) < VK_API_VERSION_1_3;
    if (rendersByExtension) {
        extensions.push_back(VK_KHR_DYNAMIC_RENDERING_EXTENSION_NAME);
        extensions.push_back(VK_KHR_DEPTH_STENCIL_RESOLVE_EXTENSION_NAME);
        extensions.push_back(VK_KHR_CREATE_RENDERPASS_2_EXTENSION_NAME);
    }

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queueFamily_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = desc.dynamicRendering ? &dynamicRendering : nullptr,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount =
                                      static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data(),
                                  .pEnabledFeatures = &features_};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physicalDevice_, &info, nullptr, &device), "open the graphics device");
    device_ = device;
    loadDeviceFunctions(device_);
    if (rendersByExtension) {
        vkCmdBeginRendering = reinterpret_cast<PFN_vkCmdBeginRendering>(
            vkGetDeviceProcAddr(device_, "vkCmdBeginRenderingKHR"));
        vkCmdEndRendering = reinterpret_cast<PFN_vkCmdEndRendering>(
            vkGetDeviceProcAddr(device_, "vkCmdEndRenderingKHR"));
    }
    vkGetDeviceQueue(device_, queueFamily_, 0, &queue_);
}

void Device::close() {
    if (device_ != VK_NULL_HANDLE) {
        vkDestroyDevice(device_, nullptr);
    }
    if (surface_ != VK_NULL_HANDLE) {
        vkDestroySurfaceKHR(instance_, surface_, nullptr);
    }
    if (messenger_ != VK_NULL_HANDLE) {
        vkDestroyDebugUtilsMessengerEXT(instance_, messenger_, nullptr);
    }
    if (instance_ != VK_NULL_HANDLE) {
        vkDestroyInstance(instance_, nullptr);
    }
}

void withDevice(DeviceDesc desc, bool validate, const std::function<void(const Device&)>& work) {
    ValidationLog log;
    desc.validation = validate ? &log : nullptr;
    work(Device(desc));
    log.requireSilence();
}

} // namespace talus::examples
