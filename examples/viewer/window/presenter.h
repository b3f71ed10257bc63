#pragma once

#include "common/vulkan/commands.h"
#include "viewer/document/notices.h"
#include "viewer/window/gui_renderer.h"
#include "viewer/window/stage.h"
#include "viewer/window/swapchain.h"

namespace talus::examples {

/// The window's frames: a picture of the scene, made anew only when needed, under the interface.
class Presenter {
public:
    static constexpr std::uint32_t framesInFlight = 2;

    /// There must be a Gui. The notices hear of a scene that cannot be drawn.
    Presenter(const Device& device, const RendererSettings& settings, const Hooks& hooks,
              Notices& notices);
    ~Presenter();
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;

    /// Whether a frame would show more of the scene than the last.
    bool hasMoreToShow(double idleSeconds) const;
    /// Whether the scene's picture is a full one, and lacks nothing.
    bool isFinal() const {
        return pace_.isSharp() && !isUnfinished_ && stage_.picture() != nullptr;
    }

    /// `idleSeconds` have passed since the user last did anything.
    void present(const Sight& sight, IVec2 windowSize, double idleSeconds);

    GuiRenderer& gui() { return gui_; }
    Stage& stage() { return stage_; }

private:
    /// What a frame needs for itself while it is in flight.
    struct Slot {
        explicit Slot(const Device& device)
            : screenReady(createSemaphore(device)), timer(device), commands(device) {}

        Owned<VkSemaphore> screenReady;
        GpuTimer timer;
        Commands commands;
        std::optional<Effort> timed{};
    };

    void drawScene(VkCommandBuffer commands, const Sight& sight, double idleSeconds, Slot& slot);

    const Device& device_;
    Notices& notices_;
    Swapchain swapchain_;
    Stage stage_;
    GuiRenderer gui_;
    Pace pace_;
    std::optional<Sight> shown_;
    bool isUnfinished_ = false;
    bool hasMissedFrame_ = false; ///< The window changed under it.
    std::array<Slot, framesInFlight> slots_;
    std::uint64_t frameNumber_ = 0;
};

} // namespace talus::examples
