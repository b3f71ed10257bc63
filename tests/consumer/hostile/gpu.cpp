#include "gpu.h"

#include <cstddef>
#include <cstdio>
#include <cstdlib>

#include <dlfcn.h>

#define VK(name) reinterpret_cast<PFN_##name>(getInstanceProcAddr(instance, #name))

namespace {

constexpr const char* noDriver = "no Vulkan driver was found";
constexpr VkFormat formats[] = {Gpu::colorFormat, Gpu::depthFormat};
constexpr VkImageAspectFlags aspects[] = {VK_IMAGE_ASPECT_COLOR_BIT, VK_IMAGE_ASPECT_DEPTH_BIT};

[[noreturn]] void fail(const char* message) {
    std::fprintf(stderr, "%s\n", message);
    std::_Exit(1);
}

void check(VkResult result, const char* message = "a Vulkan call of the engine's failed") {
    if (result < VK_SUCCESS)
        fail(message);
}

} // namespace

Gpu::Gpu() {
    openDevice();
    const VmaVulkanFunctions functions{.vkGetInstanceProcAddr = getInstanceProcAddr,
                                       .vkGetDeviceProcAddr = VK(vkGetDeviceProcAddr)};
    const VmaAllocatorCreateInfo info{.physicalDevice = physicalDevice,
                                      .device = device,
                                      .pVulkanFunctions = &functions,
                                      .instance = instance};
    check(vmaCreateAllocator(&info, &allocator_));
    createRenderPass();
    createFramebuffer();
    beginCommands();
}

void Gpu::openDevice() {
    void* loader = dlopen("libvulkan.so.1", RTLD_NOW);
    if (loader == nullptr)
        fail(noDriver);
    getInstanceProcAddr =
        reinterpret_cast<PFN_vkGetInstanceProcAddr>(dlsym(loader, "vkGetInstanceProcAddr"));

    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                            .pApplicationInfo = &application};
    check(VK(vkCreateInstance)(&instanceInfo, nullptr, &instance), noDriver);
    std::uint32_t count = 1;
    check(VK(vkEnumeratePhysicalDevices)(instance, &count, &physicalDevice), noDriver);
    if (count == 0)
        fail(noDriver);

    VkQueueFamilyProperties families[8]{};
    count = 8;
    VK(vkGetPhysicalDeviceQueueFamilyProperties)(physicalDevice, &count, families);
    while ((families[queueFamily_].queueFlags & VK_QUEUE_GRAPHICS_BIT) == 0)
        if (++queueFamily_ == count)
            fail(noDriver);

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queueFamily_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo deviceInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                        .queueCreateInfoCount = 1,
                                        .pQueueCreateInfos = &queue};
    check(VK(vkCreateDevice)(physicalDevice, &deviceInfo, nullptr, &device));
}

void Gpu::createRenderPass() {
    VkAttachmentDescription attachments[2]{};
    for (int i = 0; i < 2; ++i)
        attachments[i] = {.format = formats[i],
                          .samples = VK_SAMPLE_COUNT_1_BIT,
                          .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                          .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                          .finalLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_GENERAL};
    const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_GENERAL};
    const VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &color, .pDepthStencilAttachment = &depth};
    const VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                      .attachmentCount = 2,
                                      .pAttachments = attachments,
                                      .subpassCount = 1,
                                      .pSubpasses = &subpass};
    check(VK(vkCreateRenderPass)(device, &info, nullptr, &renderPass));
}

void Gpu::createFramebuffer() {
    constexpr VkImageUsageFlags usages[] = {VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                            VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT};
    VkImageView views[2]{};
    for (int i = 0; i < 2; ++i) {
        const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                      .imageType = VK_IMAGE_TYPE_2D,
                                      .format = formats[i],
                                      .extent = {side, side, 1},
                                      .mipLevels = 1,
                                      .arrayLayers = 1,
                                      .samples = VK_SAMPLE_COUNT_1_BIT,
                                      .usage = usages[i] | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
        const VmaAllocationCreateInfo wish{.usage = VMA_MEMORY_USAGE_GPU_ONLY};
        VmaAllocation memory = nullptr;
        check(vmaCreateImage(allocator_, &image, &wish, &images_[i], &memory, nullptr));
        const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                         .image = images_[i],
                                         .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                         .format = formats[i],
                                         .subresourceRange = {aspects[i], 0, 1, 0, 1}};
        check(VK(vkCreateImageView)(device, &view, nullptr, &views[i]));
    }
    const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                       .renderPass = renderPass,
                                       .attachmentCount = 2,
                                       .pAttachments = views,
                                       .width = side,
                                       .height = side,
                                       .layers = 1};
    check(VK(vkCreateFramebuffer)(device, &info, nullptr, &framebuffer_));
}

void Gpu::beginCommands() {
    const VkCommandPoolCreateInfo poolInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                           .queueFamilyIndex = queueFamily_};
    VkCommandPool pool = VK_NULL_HANDLE;
    check(VK(vkCreateCommandPool)(device, &poolInfo, nullptr, &pool));
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool,
                                           .commandBufferCount = 1};
    check(VK(vkAllocateCommandBuffers)(device, &info, &commands));
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(VK(vkBeginCommandBuffer)(commands, &begin));
}

void Gpu::beginPass() const {
    const VkClearValue clears[] = {{.color = {}}, {.depthStencil = {.depth = 1}}};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = renderPass,
                                     .framebuffer = framebuffer_,
                                     .renderArea = {.extent = {side, side}},
                                     .clearValueCount = 2,
                                     .pClearValues = clears};
    const VkViewport viewport{.y = side, .width = side, .height = -float{side}, .maxDepth = 1};
    VK(vkCmdBeginRenderPass)(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    VK(vkCmdSetViewport)(commands, 0, 1, &viewport);
    VK(vkCmdSetScissor)(commands, 0, 1, &info.renderArea);
}

const Gpu::Pixels& Gpu::finishFrame() {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = sizeof(Pixels),
                                  .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    const VmaAllocationCreateInfo wish{.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT,
                                       .usage = VMA_MEMORY_USAGE_CPU_ONLY};
    VkBuffer buffer = VK_NULL_HANDLE;
    VmaAllocation memory = nullptr;
    VmaAllocationInfo made{};
    check(vmaCreateBuffer(allocator_, &info, &wish, &buffer, &memory, &made));

    const auto waitForWrites = [&](VkPipelineStageFlags stage, VkAccessFlags access) {
        const VkMemoryBarrier barrier{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                      VK_ACCESS_MEMORY_WRITE_BIT, access};
        VK(vkCmdPipelineBarrier)(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, stage, 0, 1,
                                 &barrier, 0, nullptr, 0, nullptr);
    };
    VK(vkCmdEndRenderPass)(commands);
    waitForWrites(VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT);
    for (int i = 0; i < 2; ++i) {
        const VkBufferImageCopy copy{.bufferOffset = i == 0 ? 0 : offsetof(Pixels, depth),
                                     .imageSubresource = {aspects[i], 0, 0, 1},
                                     .imageExtent = {side, side, 1}};
        VK(vkCmdCopyImageToBuffer)(commands, images_[i], VK_IMAGE_LAYOUT_GENERAL, buffer, 1, &copy);
    }
    waitForWrites(VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    check(VK(vkEndCommandBuffer)(commands));

    VkQueue queue = VK_NULL_HANDLE;
    VK(vkGetDeviceQueue)(device, queueFamily_, 0, &queue);
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &commands};
    check(VK(vkQueueSubmit)(queue, 1, &submit, VK_NULL_HANDLE));
    check(VK(vkQueueWaitIdle)(queue));
    return *static_cast<const Pixels*>(made.pMappedData);
}

std::uint32_t Gpu::allocationCount() const {
    VmaTotalStatistics statistics{};
    vmaCalculateStatistics(allocator_, &statistics);
    return statistics.total.statistics.allocationCount;
}
