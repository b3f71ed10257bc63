#include "viewer/presenter.h"

namespace talus::examples {
namespace {

vulkan::Renderer createRenderer(const Device& device, const RendererSettings& settings,
                                const Hooks& hooks) {
    vulkan::RendererDesc desc = device.rendererDesc();
    desc.framesInFlight = Presenter::framesInFlight;
    desc.settings = settings;
    return orThrow(vulkan::Renderer::create(desc, hooks));
}

} // namespace

Presenter::Presenter(const Device& device, const RendererSettings& settings, const Hooks& hooks)
    : device_(device),
      swapchain_(device),
      terrainPass_(
          device, {.samples = device.isSoftware() ? VK_SAMPLE_COUNT_1_BIT : VK_SAMPLE_COUNT_4_BIT}),
      renderer_(createRenderer(device, settings, hooks)),
      sunlit_(device, renderer_, terrainPass_.target()),
      compositor_(device, swapchain_.pass().target()),
      gui_(device, swapchain_.pass().target(), framesInFlight),
      slots_{Slot(device), Slot(device)},
      counts_{.device = device.properties().deviceName, .pageBudget = settings.pageBudget} {
    for (const Choice<Show>& show : shows) {
        passes_[show.value] = orThrow(renderer_.createPass(
            {.name = show.name, .target = terrainPass_.target(), .show = show.value}));
    }
}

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

    upload(commands, state);
    drawTerrain(commands, state, slot.timer);
    swapchain_.pass().begin(commands, screen->framebuffer, swapchain_.size());
    compositor_.draw(commands, compositorConstants(state.style.show, state.navigator.viewpoint(),
                                                   canvas_->size(), state.lighting()));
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

void Presenter::upload(VkCommandBuffer commands, const ViewerState& state) {
    const View view = state.view(canvas_->size());
    const DVec3 origin = state.navigator.viewpoint().eye;
    const std::span<const View> views =
        state.style.showsShadows()
            ? sunlit_.fit({view, origin, state.style.sun.direction(), state.bounds})
            : std::span(&view, 1);
    orThrow(
        renderer_.upload(commands, {.number = ++frameNumber_,
                                    .origin = origin,
                                    .terrains = state.scene.terrains,
                                    .meshTerrains = state.scene.meshTerrains,
                                    .views = views,
                                    .lighting = state.lighting(),
                                    .quality = state.style.quality,
                                    .farColor = state.style.farColor,
                                    .foliageDistanceScale = state.style.foliageDistance,
                                    .wind = {{4, 0, 2}, static_cast<double>(frameNumber_) / 60}}));
    // Only an upload tells the renderer what the scene and the quality leave out of the shaders.
    if (std::exchange(preparedFor_, state.style.quality) != state.style.quality) {
        preparePasses();
    }
}

void Presenter::preparePasses() {
    // A software driver would take seconds over this, and still compile at each first draw.
    if (device_.isSoftware()) {
        return;
    }
    sunlit_.prepare();
    for (const auto& [show, pass] : passes_) {
        orThrow(renderer_.prepare(pass, DepthRange::OneToZero));
    }
}

void Presenter::drawTerrain(VkCommandBuffer commands, const ViewerState& state, GpuTimer& timer) {
    const bool shadows = state.style.showsShadows();
    timer.start(commands);
    if (shadows) {
        sunlit_.drawShadows(commands);
        sunlit_.bind(commands);
    }
    terrainPass_.begin(commands, canvas_->framebuffer(), canvas_->size());
    orThrow(renderer_.draw(commands, shadows ? sunlit_.pass() : passes_.at(state.style.show)));
    terrainPass_.end(commands);
    timer.stop(commands);

    counts_.memory = renderer_.memory();
    counts_.frame = renderer_.statistics();
    counts_.drawn = std::exchange(counts_.frame.views, {}).front();
}

} // namespace talus::examples
