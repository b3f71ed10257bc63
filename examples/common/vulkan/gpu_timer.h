#pragma once

#include "common/vulkan/device.h"

namespace talus::examples {

/// Measures how long the GPU takes over a stretch of commands. Both ends lie outside any pass.
class GpuTimer {
public:
    explicit GpuTimer(const Device& device);

    void start(VkCommandBuffer commands);
    void stop(VkCommandBuffer commands);

    /// Waits for the submitted commands. 0 before any, and on a device that has no clock.
    double seconds() const;

private:
    const Device& device_;
    Owned<VkQueryPool> pool_;
    std::uint32_t validBits_;
    bool started_ = false;
};

} // namespace talus::examples
