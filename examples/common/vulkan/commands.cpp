#include "common/vulkan/commands.h"

namespace talus::examples {

Commands::Commands(const Device& device)
    : device_(device),
      pool_(device.create(device.vkCreateCommandPool, device.vkDestroyCommandPool,
                          {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                           .queueFamilyIndex = device.queueFamily()})),
      fence_(device.create(device.vkCreateFence, device.vkDestroyFence,
                           {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO})) {
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool_,
                                           .commandBufferCount = 1};
    check(device.vkAllocateCommandBuffers(device.handle(), &info, &buffer_),
          "allocate a command buffer");
}

Commands::~Commands() {
    wait();
}

VkCommandBuffer Commands::begin() {
    check(wait(), "finish drawing");
    check(device_.vkResetCommandPool(device_.handle(), pool_, 0), "reuse a command buffer");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(device_.vkBeginCommandBuffer(buffer_, &info), "record commands");
    return buffer_;
}

void Commands::submit(VkSemaphore ready, VkSemaphore done) {
    check(device_.vkEndCommandBuffer(buffer_), "record commands");
    const VkPipelineStageFlags waitingStage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = ready != VK_NULL_HANDLE ? 1U : 0U,
                            .pWaitSemaphores = &ready,
                            .pWaitDstStageMask = &waitingStage,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &buffer_,
                            .signalSemaphoreCount = done != VK_NULL_HANDLE ? 1U : 0U,
                            .pSignalSemaphores = &done};
    check(device_.vkResetFences(device_.handle(), 1, fence_.address()), "reset a fence");
    check(device_.vkQueueSubmit(device_.queue(), 1, &info, fence_), "submit commands");
    inFlight_ = true;
}

void Commands::submitAndWait() {
    const VkMemoryBarrier toHost{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                 .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    device_.vkCmdPipelineBarrier(buffer_, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                 VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &toHost, 0, nullptr, 0, nullptr);
    submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
    check(wait(), "finish drawing");
}

VkResult Commands::wait() {
    if (!std::exchange(inFlight_, false)) {
        return VK_SUCCESS;
    }
    return device_.vkWaitForFences(device_.handle(), 1, fence_.address(), VK_TRUE, UINT64_MAX);
}

void runCommands(const Device& device, const std::function<void(VkCommandBuffer)>& record) {
    Commands commands(device);
    record(commands.begin());
    commands.submitAndWait();
}

} // namespace talus::examples
