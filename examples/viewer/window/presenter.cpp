#include "viewer/window/presenter.h"

#include <utility>

namespace talus::examples {

Presenter::Presenter(const Device& device, const RendererSettings& settings, const Hooks& hooks,
                     Notices& notices)
    : device_(device),
      notices_(notices),
      swapchain_(device),
      stage_(device, framesInFlight, settings, hooks),
      gui_(device, swapchain_.pass().target(), framesInFlight),
      pace_(device.isSoftware()),
      slots_{Slot(device), Slot(device)} {}

Presenter::~Presenter() {
    device_.vkDeviceWaitIdle(device_.handle());
}

bool Presenter::hasMoreToShow(double idleSeconds) const {
    return !shown_ || hasMissedFrame_ ||
           Pace(pace_).next({false, isUnfinished_ || shown_->movesInWind(), idleSeconds});
}

void Presenter::present(const Sight& sight, IVec2 windowSize, double idleSeconds) {
    hasMissedFrame_ = true;
    if (!swapchain_.suits(windowSize) || (shown_ && shown_->size != sight.size)) {
        check(device_.vkDeviceWaitIdle(device_.handle()), "finish drawing");
        stage_.forgetPictures();
        shown_.reset();
    }
    if (!swapchain_.suits(windowSize) && !swapchain_.rebuild(windowSize)) {
        return;
    }
    const std::size_t slotIndex = frameNumber_ % framesInFlight;
    Slot& slot = slots_[slotIndex];
    VkCommandBuffer commands = slot.commands.begin();
    if (const std::optional<Effort> effort = std::exchange(slot.timed, std::nullopt)) {
        stage_.counts().gpuSeconds = slot.timer.seconds();
        pace_.measure(*effort, stage_.counts().gpuSeconds);
    }
    const Swapchain::Screen* screen = swapchain_.acquire(slot.screenReady);
    if (screen == nullptr) {
        return;
    }
    ++frameNumber_;

    drawScene(commands, sight, idleSeconds, slot);
    swapchain_.pass().begin(commands, screen->framebuffer, swapchain_.size());
    gui_.draw(commands, slotIndex, stage_.picture());
    swapchain_.pass().end(commands);

    slot.commands.submit(slot.screenReady, screen->drawn);
    swapchain_.present(*screen);
    hasMissedFrame_ = !swapchain_.suits(windowSize);
}

void Presenter::drawScene(VkCommandBuffer commands, const Sight& sight, double idleSeconds,
                          Slot& slot) {
    const std::optional<Effort> effort =
        pace_.next({shown_ != sight, isUnfinished_ || sight.movesInWind(), idleSeconds});
    if (!effort) {
        return;
    }
    shown_ = sight;
    const Result<bool> drawn = stage_.draw(commands, sight, *effort, slot.timer);
    if (!drawn) {
        notices_.add(Notice::Kind::Error, "the scene cannot be drawn: " + drawn.error().message);
    }
    isUnfinished_ = drawn && stage_.counts().frame.pendingUploads > 0;
    slot.timed = drawn && *drawn && !(sight.terrains.empty() && sight.meshTerrains.empty())
                     ? effort
                     : std::nullopt;
}

} // namespace talus::examples
