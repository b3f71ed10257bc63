#pragma once

#include <vulkan/vulkan_core.h>

#include <mutex>
#include <string>
#include <vector>

namespace talus::examples {

/// Collects the validation layer's warnings and errors. It outlives the device, so that it also
/// hears of the objects that were never destroyed.
class ValidationLog {
public:
    /// The messages since the last call.
    std::vector<std::string> take();

    /// If there are messages, prints them and throws a Failure.
    void requireSilence();

    /// Describes a messenger that writes here.
    VkDebugUtilsMessengerCreateInfoEXT messengerInfo();

private:
    static VKAPI_ATTR VkBool32 VKAPI_CALL receive(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                  VkDebugUtilsMessageTypeFlagsEXT types,
                                                  const VkDebugUtilsMessengerCallbackDataEXT* data,
                                                  void* log);

    std::mutex mutex_;
    std::vector<std::string> messages_;
};

} // namespace talus::examples
