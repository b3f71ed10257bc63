#include "gpu.h"

#include <array>
#include <stdexcept>
#include <string>

namespace {

void check(VkResult result, const std::string& failure) {
    if (result < VK_SUCCESS)
        throw std::runtime_error(failure + " (VkResult " + std::to_string(result) + ")");
}

} // namespace

template <class Info, class Handle, class Destroy>
Handle Gpu::create(VkResult(VKAPI_PTR* make)(VkDevice, const Info*, const VkAllocationCallbacks*,
                                             Handle*),
                   Destroy destroy, const Info& info) {
    Handle handle = VK_NULL_HANDLE;
    check(make(device_, &info, nullptr, &handle), "cannot create the Vulkan render target");
    cleanups_.emplace_back([this, destroy, handle] { destroy(device_, handle, nullptr); });
    return handle;
}

// Once the constructor that this one delegates to is done, an exception runs the destructor.
Gpu::Gpu(VkExtent2D size) : Gpu() {
    size_ = size;
    createInstance();
    choosePhysicalDevice();
    createDevice();
    createRenderPass();
    createFramebuffer();
    createReadback();
    beginCommands();
}

Gpu::~Gpu() {
    for (; !cleanups_.empty(); cleanups_.pop_back())
        cleanups_.back()();
}

void Gpu::createInstance() {
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application};
    check(vkCreateInstance(&info, nullptr, &instance_), "no working Vulkan driver was found");
    cleanups_.emplace_back([this] { vkDestroyInstance(instance_, nullptr); });
}

void Gpu::choosePhysicalDevice() {
    std::array<VkPhysicalDevice, 16> devices{};
    std::uint32_t deviceCount = devices.size();
    check(vkEnumeratePhysicalDevices(instance_, &deviceCount, devices.data()),
          "no Vulkan driver has a device");
    for (VkPhysicalDevice candidate : std::span(devices).first(deviceCount)) {
        std::array<VkQueueFamilyProperties, 16> families{};
        std::uint32_t familyCount = families.size();
        vkGetPhysicalDeviceQueueFamilyProperties(candidate, &familyCount, families.data());
        for (queueFamily_ = 0; queueFamily_ < familyCount; ++queueFamily_) {
            if ((families[queueFamily_].queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0) {
                physicalDevice_ = candidate;
                return;
            }
        }
    }
    throw std::runtime_error("no Vulkan device can draw");
}

void Gpu::createDevice() {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queueFamily_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue};
    check(vkCreateDevice(physicalDevice_, &info, nullptr, &device_),
          "cannot create a Vulkan device");
    cleanups_.emplace_back([this] { vkDestroyDevice(device_, nullptr); });
}

void Gpu::createRenderPass() {
    const std::array attachments{
        VkAttachmentDescription{.format = colorFormat,
                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
        VkAttachmentDescription{.format = depthFormat,
                                .samples = VK_SAMPLE_COUNT_1_BIT,
                                .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                .finalLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL}};
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                       .colorAttachmentCount = 1,
                                       .pColorAttachments = &color,
                                       .pDepthStencilAttachment = &depth};
    const VkSubpassDependency beforeReadback{.srcSubpass = 0,
                                             .dstSubpass = VK_SUBPASS_EXTERNAL,
                                             .srcStageMask =
                                                 VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                             .dstStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
                                             .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                             .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT};
    renderPass_ = create(vkCreateRenderPass, vkDestroyRenderPass,
                         {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                          .attachmentCount = attachments.size(),
                          .pAttachments = attachments.data(),
                          .subpassCount = 1,
                          .pSubpasses = &subpass,
                          .dependencyCount = 1,
                          .pDependencies = &beforeReadback});
}

VkDeviceMemory Gpu::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags properties) {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(physicalDevice_, &memory);
    for (std::uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
        if ((needs.memoryTypeBits >> type & 1U) != 0 &&
            (memory.memoryTypes[type].propertyFlags & properties) == properties)
            return create(vkAllocateMemory, vkFreeMemory,
                          {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                           .allocationSize = needs.size,
                           .memoryTypeIndex = type});
    }
    throw std::runtime_error("the Vulkan device has no suitable memory");
}

Gpu::Attachment Gpu::createAttachment(VkFormat format, VkImageUsageFlags usage,
                                      VkImageAspectFlags aspect) {
    VkImage image = create(vkCreateImage, vkDestroyImage,
                           {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                            .imageType = VK_IMAGE_TYPE_2D,
                            .format = format,
                            .extent = {size_.width, size_.height, 1},
                            .mipLevels = 1,
                            .arrayLayers = 1,
                            .samples = VK_SAMPLE_COUNT_1_BIT,
                            .usage = usage});
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_, image, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(device_, image, memory, 0), "cannot bind an image's memory");
    return {image, create(vkCreateImageView, vkDestroyImageView,
                          {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                           .image = image,
                           .viewType = VK_IMAGE_VIEW_TYPE_2D,
                           .format = format,
                           .subresourceRange = {aspect, 0, 1, 0, 1}})};
}

void Gpu::createFramebuffer() {
    const Attachment color = createAttachment(
        colorFormat, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
        VK_IMAGE_ASPECT_COLOR_BIT);
    const Attachment depth = createAttachment(
        depthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, VK_IMAGE_ASPECT_DEPTH_BIT);
    const std::array views{color.view, depth.view};
    color_ = color.image;
    framebuffer_ = create(vkCreateFramebuffer, vkDestroyFramebuffer,
                          {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                           .renderPass = renderPass_,
                           .attachmentCount = views.size(),
                           .pAttachments = views.data(),
                           .width = size_.width,
                           .height = size_.height,
                           .layers = 1});
}

void Gpu::createReadback() {
    const std::size_t bytes = std::size_t{4} * size_.width * size_.height;
    readback_ = create(vkCreateBuffer, vkDestroyBuffer,
                       {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                        .size = bytes,
                        .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device_, readback_, &needs);
    VkDeviceMemory memory =
        allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(device_, readback_, memory, 0), "cannot bind a buffer's memory");
    void* mapped = nullptr;
    check(vkMapMemory(device_, memory, 0, bytes, 0, &mapped), "cannot map a buffer's memory");
    pixels_ = {static_cast<const std::byte*>(mapped), bytes};
}

void Gpu::beginCommands() {
    VkCommandPool pool = create(
        vkCreateCommandPool, vkDestroyCommandPool,
        {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = queueFamily_});
    const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                           .commandPool = pool,
                                           .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(device_, &info, &commands_), "cannot create a command buffer");
    const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands_, &begin), "cannot begin a command buffer");
}

void Gpu::beginPass(VkClearColorValue background) {
    const std::array clears{VkClearValue{.color = background},
                            VkClearValue{.depthStencil = {.depth = 1}}};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = renderPass_,
                                     .framebuffer = framebuffer_,
                                     .renderArea = {.extent = size_},
                                     .clearValueCount = clears.size(),
                                     .pClearValues = clears.data()};
    vkCmdBeginRenderPass(commands_, &info, VK_SUBPASS_CONTENTS_INLINE);
    const VkViewport viewport{.width = static_cast<float>(size_.width),
                              .height = static_cast<float>(size_.height),
                              .maxDepth = 1};
    vkCmdSetViewport(commands_, 0, 1, &viewport);
    vkCmdSetScissor(commands_, 0, 1, &info.renderArea);
}

std::span<const std::byte> Gpu::finishFrame() {
    vkCmdEndRenderPass(commands_);
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {size_.width, size_.height, 1}};
    vkCmdCopyImageToBuffer(commands_, color_, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, readback_, 1,
                           &copy);
    const VkMemoryBarrier toHost{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                 .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands_, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                         1, &toHost, 0, nullptr, 0, nullptr);
    check(vkEndCommandBuffer(commands_), "cannot end a command buffer");

    VkQueue queue = VK_NULL_HANDLE;
    vkGetDeviceQueue(device_, queueFamily_, 0, &queue);
    const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                              .commandBufferCount = 1,
                              .pCommandBuffers = &commands_};
    check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE), "cannot submit the frame");
    check(vkQueueWaitIdle(queue), "the GPU did not finish the frame");
    return pixels_;
}
