#pragma once

#include "common/program/compositor.h"
#include "common/program/sunlit.h"
#include "common/vulkan/canvas.h"
#include "common/vulkan/commands.h"
#include "common/vulkan/gpu_timer.h"
#include "viewer/gui.h"
#include "viewer/panel.h"
#include "viewer/swapchain.h"

#include <map>

namespace talus::examples {

/// The viewer's frame on the GPU: Talus draws to a canvas, and the sky, the tone map and the
/// interface finish that in the window.
class Presenter {
public:
    static constexpr std::uint32_t framesInFlight = 2;

    /// There must be a Gui.
    Presenter(const Device& device, const RendererSettings& settings, const Hooks& hooks);
    ~Presenter();
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;

    /// Returns whether the picture is final. If not, another frame will improve it.
    bool present(const ViewerState& state, IVec2 windowSize);

    const Counts& counts() const { return counts_; }

private:
    /// What a frame needs for itself while it is in flight.
    struct Slot {
        explicit Slot(const Device& device)
            : screenReady(createSemaphore(device)), timer(device), commands(device) {}

        Owned<VkSemaphore> screenReady;
        GpuTimer timer;
        Commands commands;
    };

    bool resize(IVec2 windowSize);
    void upload(VkCommandBuffer commands, const ViewerState& state);
    void preparePasses();
    void drawTerrain(VkCommandBuffer commands, const ViewerState& state, GpuTimer& timer);

    const Device& device_;
    Swapchain swapchain_;
    RenderPass terrainPass_;
    std::unique_ptr<Canvas> canvas_;
    vulkan::Renderer renderer_;
    std::map<Show, vulkan::Pass> passes_;
    Sunlit sunlit_;
    std::optional<Quality> preparedFor_;
    Compositor compositor_;
    GuiRenderer gui_;
    std::array<Slot, framesInFlight> slots_;
    std::uint64_t frameNumber_ = 0;
    Counts counts_;
};

} // namespace talus::examples
