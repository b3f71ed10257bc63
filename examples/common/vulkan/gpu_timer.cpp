#include "common/vulkan/gpu_timer.h"

#include <array>

namespace talus::examples {

GpuTimer::GpuTimer(const Device& device)
    : device_(device),
      pool_(device.create(device.vkCreateQueryPool, device.vkDestroyQueryPool,
                          {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                           .queryType = VK_QUERY_TYPE_TIMESTAMP,
                           .queryCount = 2})),
      validBits_(enumerate<VkQueueFamilyProperties>(device.vkGetPhysicalDeviceQueueFamilyProperties,
                                                    device.physicalDevice())
                     .at(device.queueFamily())
                     .timestampValidBits) {}

void GpuTimer::start(VkCommandBuffer commands) {
    started_ = validBits_ > 0;
    if (started_) {
        device_.vkCmdResetQueryPool(commands, pool_, 0, 2);
        device_.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_, 0);
    }
}

void GpuTimer::stop(VkCommandBuffer commands) {
    if (started_) {
        device_.vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_, 1);
    }
}

double GpuTimer::seconds() const {
    if (!started_) {
        return 0;
    }
    std::array<std::uint64_t, 2> stamps{};
    check(device_.vkGetQueryPoolResults(device_.handle(), pool_, 0, 2, sizeof(stamps),
                                        stamps.data(), sizeof(stamps[0]),
                                        VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read the GPU's clock");
    const std::uint64_t ticks = (stamps[1] - stamps[0]) & (UINT64_MAX >> (64 - validBits_));
    return static_cast<double>(ticks) * device_.properties().limits.timestampPeriod * 1e-9;
}

} // namespace talus::examples
