#pragma once

#include "common/vulkan/render_pass.h"

namespace talus::examples {

/// The window's images, and the pass that draws to them.
class Swapchain {
public:
    /// One of the images.
    struct Screen {
        Owned<VkImageView> view;
        Owned<VkFramebuffer> framebuffer;
        Owned<VkSemaphore> drawn; ///< To be signalled by the commands that draw it.
        std::uint32_t index = 0;
    };

    /// It has no images until it is rebuilt.
    explicit Swapchain(const Device& device);

    const RenderPass& pass() const { return pass_; }
    IVec2 size() const { return size_; }

    /// Whether its images are fit for a window of this size.
    bool suits(IVec2 windowSize) const { return !outdated_ && windowSize == windowSize_; }

    /// The device must be idle. False if the window has no area by now.
    bool rebuild(IVec2 windowSize);

    /// The image may be drawn to once `ready` is signalled. Null if the window has changed.
    const Screen* acquire(VkSemaphore ready);
    void present(const Screen& screen);

private:
    void note(VkResult result);

    const Device& device_;
    RenderPass pass_;
    Owned<VkSwapchainKHR> swapchain_;
    std::vector<Screen> screens_;
    IVec2 windowSize_{0};
    IVec2 size_{0};
    bool outdated_ = true;
};

Owned<VkSemaphore> createSemaphore(const Device& device);

} // namespace talus::examples
