#include "viewer/window/swapchain.h"

#include "common/failure.h"
#include "common/vulkan/resources.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>

namespace talus::examples {
namespace {

/// The compositor encodes sRGB itself, because it dithers afterwards.
VkFormat chooseFormat(const Device& device) {
    for (const VkSurfaceFormatKHR& offered :
         enumerate<VkSurfaceFormatKHR>(device.vkGetPhysicalDeviceSurfaceFormatsKHR,
                                       device.physicalDevice(), device.surface())) {
        const bool isUnorm = offered.format == VK_FORMAT_B8G8R8A8_UNORM ||
                             offered.format == VK_FORMAT_R8G8B8A8_UNORM ||
                             offered.format == VK_FORMAT_A2R10G10B10_UNORM_PACK32 ||
                             offered.format == VK_FORMAT_A2B10G10R10_UNORM_PACK32;
        if (isUnorm && offered.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
            return offered.format;
        }
    }
    throw Failure("the display offers no format with 8 or 10 bits a channel");
}

IVec2 chooseSize(const VkSurfaceCapabilitiesKHR& surface, IVec2 windowSize) {
    const auto toSize = [](VkExtent2D extent) { return IVec2(extent.width, extent.height); };
    const bool isOursToChoose = surface.currentExtent.width == UINT32_MAX;
    return isOursToChoose ? glm::clamp(windowSize, toSize(surface.minImageExtent),
                                       toSize(surface.maxImageExtent))
                          : toSize(surface.currentExtent);
}

std::uint32_t chooseImageCount(const VkSurfaceCapabilitiesKHR& surface) {
    const std::uint32_t wanted = std::max(surface.minImageCount, 3U);
    return surface.maxImageCount == 0 ? wanted : std::min(wanted, surface.maxImageCount);
}

/// Opaque, which is the lowest bit, wherever that is offered.
VkCompositeAlphaFlagBitsKHR chooseAlpha(const VkSurfaceCapabilitiesKHR& surface) {
    return static_cast<VkCompositeAlphaFlagBitsKHR>(
        1 << std::countr_zero(surface.supportedCompositeAlpha));
}

} // namespace

Swapchain::Swapchain(const Device& device)
    : device_(device),
      pass_(device, {.colorFormat = chooseFormat(device),
                     .finalLayout = VK_IMAGE_LAYOUT_PRESENT_SRC_KHR,
                     .depthFormat = VK_FORMAT_UNDEFINED}) {}

bool Swapchain::rebuild(IVec2 windowSize) {
    VkSurfaceCapabilitiesKHR surface{};
    check(device_.vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physicalDevice(),
                                                            device_.surface(), &surface),
          "measure the window");
    const IVec2 size = chooseSize(surface, windowSize);
    if (size.x == 0 || size.y == 0) {
        return false;
    }

    const VkFormat format = pass_.desc().colorFormat;
    screens_.clear();
    swapchain_ = device_.create(device_.vkCreateSwapchainKHR, device_.vkDestroySwapchainKHR,
                                {.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                 .surface = device_.surface(),
                                 .minImageCount = chooseImageCount(surface),
                                 .imageFormat = format,
                                 .imageColorSpace = VK_COLOR_SPACE_SRGB_NONLINEAR_KHR,
                                 .imageExtent = toExtent(size),
                                 .imageArrayLayers = 1,
                                 .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                 .preTransform = surface.currentTransform,
                                 .compositeAlpha = chooseAlpha(surface),
                                 .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                 .clipped = VK_TRUE,
                                 .oldSwapchain = swapchain_});
    for (VkImage image : enumerate<VkImage>(device_.vkGetSwapchainImagesKHR, device_.handle(),
                                            *swapchain_.address())) {
        Screen screen{.view = createImageView(device_, image, format),
                      .drawn = createSemaphore(device_),
                      .index = static_cast<std::uint32_t>(screens_.size())};
        screen.framebuffer = pass_.createFramebuffer(size, {screen.view.address(), 1});
        screens_.push_back(std::move(screen));
    }
    windowSize_ = windowSize;
    size_ = size;
    outdated_ = false;
    return true;
}

const Swapchain::Screen* Swapchain::acquire(VkSemaphore ready) {
    std::uint32_t index = 0;
    const VkResult result = device_.vkAcquireNextImageKHR(device_.handle(), swapchain_, UINT64_MAX,
                                                          ready, VK_NULL_HANDLE, &index);
    note(result);
    return result == VK_ERROR_OUT_OF_DATE_KHR ? nullptr : &screens_[index];
}

void Swapchain::present(const Screen& screen) {
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = screen.drawn.address(),
                                .swapchainCount = 1,
                                .pSwapchains = swapchain_.address(),
                                .pImageIndices = &screen.index};
    note(device_.vkQueuePresentKHR(device_.queue(), &info));
}

void Swapchain::note(VkResult result) {
    if (result == VK_ERROR_OUT_OF_DATE_KHR || result == VK_SUBOPTIMAL_KHR) {
        outdated_ = true;
    } else {
        check(result, "show a frame");
    }
}

Owned<VkSemaphore> createSemaphore(const Device& device) {
    return device.create(device.vkCreateSemaphore, device.vkDestroySemaphore,
                         {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO});
}

} // namespace talus::examples
