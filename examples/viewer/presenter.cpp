#include "viewer/presenter.h"

namespace talus::examples {
namespace {

vulkan::Renderer createRenderer(const Device& device, const Hooks& hooks) {
    vulkan::RendererDesc desc = device.rendererDesc();
    desc.framesInFlight = Presenter::framesInFlight;
    return orThrow(vulkan::Renderer::create(desc, hooks));
}

} // namespace

Presenter::Presenter(const Device& device, const Hooks& hooks)
    : device_(device),
      swapchain_(device),
      terrainPass_(
          device, {.samples = device.isSoftware() ? VK_SAMPLE_COUNT_1_BIT : VK_SAMPLE_COUNT_4_BIT}),
      renderer_(createRenderer(device, hooks)),
      compositor_(device, swapchain_.pass().target()),
      gui_(device, swapchain_.pass().target(), framesInFlight),
      slots_{Slot(device), Slot(device)},
      counts_{.device = device.properties().deviceName} {}

Presenter::~Presenter() {
    device_.vkDeviceWaitIdle(device_.handle());
}

bool Presenter::present(const ViewerState& state, IVec2 windowSize) {
    if (!swapchain_.suits(windowSize) && !resize(windowSize)) {
        return false;
    }
    const std::size_t slotIndex = frameNumber_ % framesInFlight;
    Slot& slot = slots_[slotIndex];
    VkCommandBuffer commands = slot.commands.begin();
    counts_.gpuSeconds = slot.timer.seconds();
    const Swapchain::Screen* screen = swapchain_.acquire(slot.screenReady);
    if (screen == nullptr) {
        return false;
    }

    drawTerrain(commands, state, slot.timer);
    swapchain_.pass().begin(commands, screen->framebuffer, swapchain_.size());
    compositor_.draw(commands, state.style.show, state.navigator.viewpoint(), state.lighting);
    gui_.draw(commands, slotIndex);
    swapchain_.pass().end(commands);

    slot.commands.submit(slot.screenReady, screen->drawn);
    swapchain_.present(*screen);
    return counts_.frame.pendingUploads == 0;
}

bool Presenter::resize(IVec2 windowSize) {
    check(device_.vkDeviceWaitIdle(device_.handle()), "finish drawing");
    if (!swapchain_.rebuild(windowSize)) {
        return false;
    }
    canvas_ = std::make_unique<Canvas>(device_, terrainPass_, swapchain_.size());
    compositor_.setScene(canvas_->color());
    return true;
}

const vulkan::Pass& Presenter::passFor(Show show) {
    if (!passes_.contains(show)) {
        passes_[show] =
            orThrow(renderer_.createPass({.target = terrainPass_.target(), .show = show}));
    }
    return passes_[show];
}

void Presenter::drawTerrain(VkCommandBuffer commands, const ViewerState& state, GpuTimer& timer) {
    const View view = state.view(canvas_->size());
    orThrow(renderer_.upload(commands, {.number = ++frameNumber_,
                                        .origin = state.navigator.viewpoint().eye,
                                        .terrains = state.scene.terrains,
                                        .meshTerrains = state.scene.meshTerrains,
                                        .views = {&view, 1},
                                        .lighting = state.lighting,
                                        .quality = state.style.quality,
                                        .farColor = state.style.farColor}));
    timer.start(commands);
    terrainPass_.begin(commands, canvas_->framebuffer(), canvas_->size());
    orThrow(renderer_.draw(commands, passFor(state.style.show)));
    terrainPass_.end(commands);
    timer.stop(commands);

    counts_.memory = renderer_.memory();
    counts_.frame = renderer_.statistics();
    counts_.drawn = std::exchange(counts_.frame.views, {}).front();
}

} // namespace talus::examples
