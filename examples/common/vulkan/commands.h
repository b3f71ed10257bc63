#pragma once

#include "common/vulkan/device.h"

namespace talus::examples {

/// A command buffer to record and submit again and again.
class Commands {
public:
    explicit Commands(const Device& device);
    ~Commands();
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;

    /// Waits for the last submission, and starts a new recording.
    VkCommandBuffer begin();

    /// Colour output waits for `ready`, and `done` is signalled at the end. Either may be null.
    void submit(VkSemaphore ready, VkSemaphore done);

    /// Afterwards, all that the commands wrote to a HostBuffer can be read.
    void submitAndWait();

private:
    VkResult wait();

    const Device& device_;
    Owned<VkCommandPool> pool_;
    Owned<VkFence> fence_;
    VkCommandBuffer buffer_ = VK_NULL_HANDLE;
    bool inFlight_ = false;
};

/// Records, submits and waits.
void runCommands(const Device& device, const std::function<void(VkCommandBuffer)>& record);

} // namespace talus::examples
