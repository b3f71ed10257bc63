#include "common/vulkan/validation_log.h"

#include "common/console.h"
#include "common/failure.h"

namespace talus::examples {

std::vector<std::string> ValidationLog::take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(messages_, {});
}

void ValidationLog::requireSilence() {
    const std::vector<std::string> messages = take();
    for (const std::string& message : messages) {
        printMessage("validation", message);
    }
    if (!messages.empty()) {
        throw Failure("Vulkan's validation found the faults above");
    }
}

VkDebugUtilsMessengerCreateInfoEXT ValidationLog::messengerInfo() {
    return {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
            .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                               VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
            // General messages are the loader's remarks on drivers that we do not use.
            .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
            .pfnUserCallback = receive,
            .pUserData = this};
}

VkBool32 ValidationLog::receive(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                VkDebugUtilsMessageTypeFlagsEXT /*types*/,
                                const VkDebugUtilsMessengerCallbackDataEXT* data, void* log) {
    ValidationLog& self = *static_cast<ValidationLog*>(log);
    const std::scoped_lock lock(self.mutex_);
    self.messages_.emplace_back(data->pMessage);
    return VK_FALSE;
}

} // namespace talus::examples
