#include "common/thread_pool.h"
#include "viewer/keys.h"
#include "viewer/presenter.h"
#include "viewer/streaming.h"
#include "viewer/streaming_panel.h"

namespace talus::examples {
namespace {

/// Draws for as long as anything changes, and sleeps otherwise.
void runLoop(Window& window, const Device& device, const Input& input, const OpenInput& opened,
             ViewerState& state, const Hooks& hooks) {
    // The panel shows the frame before, and Dear ImGui takes one more to fit it around its text.
    constexpr int framesToSettle = 3;

    Gui gui(window.contentScale());
    Presenter presenter(device, input.rendererSettings(), hooks);
    Streaming streaming(opened);
    int framesLeft = framesToSettle;
    while (!state.closing && !window.closeRequested()) {
        const Events events = window.poll(framesLeft == 0);
        const IVec2 size = window.size();
        if (size.x == 0 || size.y == 0) {
            framesLeft = 0;
            continue;
        }
        if (framesLeft == 0 && !events.any) {
            continue;
        }

        for (const int key : events.pressedKeys) {
            applyKey(key, state);
        }
        gui.update(events, size, [&] {
            if (state.panelShown) {
                showPanel(state, presenter.counts());
                showStreamingPanel(opened, state.navigator.viewpoint().eye, presenter.counts());
            }
        });
        const Steering steering = readSteering(window, events, !gui.hasMouse(), state.cameraMode);
        state.navigator.steer(steering, state.cameraMode);

        const bool isFinal = presenter.present(state, size);
        streaming.follow(state.navigator.viewpoint().eye, events.seconds);
        window.setTitle("Talus: " + input.name() + " (" + state.summary() + ")");
        const bool isChanging =
            events.any || steering != Steering{} || !isFinal || streaming.isBusy();
        framesLeft = isChanging ? framesToSettle : framesLeft - 1;
    }
}

void view(const Input& input, const ViewOptions& options) {
    ThreadPool threads;
    const Hooks hooks = threads.hooks();
    const OpenInput opened = openInput(input, hooks);
    ViewerState state(opened.scene, chooseViewpoint(options, input, opened.scene), options.style);

    Window window(options.size);
    withDevice(window.deviceDesc(), options.validate,
               [&](const Device& device) { runLoop(window, device, input, opened, state, hooks); });
}

} // namespace
} // namespace talus::examples

int main(int argc, char** argv) {
    using namespace talus::examples;

    Input input;
    ViewOptions options;
    CommandLine program("talus-viewer", "Shows terrain in a window.");
    addInputOptions(program, input, Command::Need::Optional);
    addViewOptions(program, options);
    program.setAction([&] { view(input, options); });
    return program.run(argc, argv);
}
