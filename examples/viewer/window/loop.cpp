#include "viewer/window/loop.h"

#include "viewer/commands/opening.h"
#include "viewer/commands/saving.h"
#include "viewer/panels/panels.h"
#include "viewer/window/gui.h"
#include "viewer/window/keys.h"
#include "viewer/window/presenter.h"

#include <cmath>
#include <utility>

namespace talus::examples {
namespace {

double secondsSince(Clock::time_point time) {
    return std::chrono::duration<double>(Clock::now() - time).count();
}

class Loop {
public:
    Loop(Editor& editor, Window& window, const Device& device, const RendererSettings& settings)
        : editor_(editor),
          window_(window),
          gui_(window),
          presenter_(device, settings, editor.background.hooks(), editor.notices) {}

    void runOnce() {
        constexpr double dozeSeconds = 0.1;
        const Events events = window_.poll(framesLeft_ > 0 && isVisible() ? 0 : dozeSeconds);
        takeCommands(events);
        const std::pair messages(editor_.question.index(), editor_.notices.current().size());
        if (std::exchange(messages_, messages) != messages || events.any ||
            presenter_.hasMoreToShow(idleSeconds()) || editor_.workspace().streaming.isBusy()) {
            framesLeft_ = framesToSettle;
        }
        // Progress needs no more than a few frames a second, which leaves the processor to the
        // task.
        if (editor_.isBusy()) {
            framesLeft_ = std::max(framesLeft_, 1);
        }

        if (framesLeft_ > 0 && isVisible()) {
            --framesLeft_;
            runFrame(events);
        } else {
            update();
        }
    }

private:
    /// Panels show the frame before, and Dear ImGui takes one more to fit them around their text.
    static constexpr int framesToSettle = 3;

    bool isVisible() const { return window_.size().x > 0 && window_.size().y > 0; }
    double idleSeconds() const {
        return editor_.wantsScreenshot ? HUGE_VAL : secondsSince(lastInput_);
    }

    void takeCommands(const Events& events) {
        if (events.any) {
            lastInput_ = Clock::now();
        }
        editor_.attempt([&] {
            for (const KeyPress& press : events.keys) {
                if (!gui_.hasKeyboard()) {
                    applyKey(press, editor_);
                }
            }
            for (const std::string& path : events.droppedPaths) {
                openPath(editor_, path);
            }
            if (events.closeRequested) {
                requestClose(editor_);
            }
            constexpr double secondsBetweenLooks = 0.5;
            if (secondsSince(lastLookAtFiles_) > secondsBetweenLooks) {
                lastLookAtFiles_ = Clock::now();
                reloadIfChanged(editor_);
            }
        });
    }

    void runFrame(const Events& events) {
        if (gui_.fitToScreen()) {
            presenter_.gui().uploadFont();
        }
        Rect area;
        gui_.update(events, [&] {
            area = sceneArea(editor_);
            const Lens lens = useHands(events, area);
            declareScene(editor_, lens, guides_);
            declarePanels({editor_, editor_.scene(), presenter_.stage().counts(), thumbnails_});
        });
        presenter_.gui().upload(thumbnails_);
        thumbnails_.endFrame();
        update();

        presenter_.present(editor_.sight(area.size), window_.size(), idleSeconds());
        Workspace& workspace = editor_.workspace();
        editor_.attempt([&] {
            workspace.streaming.follow(workspace.view.navigator.viewpoint().eye, events.seconds);
        });
        if (editor_.wantsScreenshot && presenter_.isFinal()) {
            editor_.wantsScreenshot = false;
            saveScreenshot(editor_, presenter_.stage().download());
        }
    }

    /// Moves the camera and works the tool.
    Lens useHands(const Events& events, const Rect& area) {
        const bool isAsking = !std::holds_alternative<std::monostate>(editor_.question);
        const FreeInput free{!gui_.hasMouse() && !isAsking, !gui_.hasKeyboard() && !isAsking};
        Workspace& workspace = editor_.workspace();
        const Steering steering = readSteering(window_, events, free, editor_);
        workspace.view.navigator.steer(steering, editor_.preferences.cameraMode);

        const Pointing pointing{{workspace.view.navigator.viewpoint(), area},
                                events.path,
                                events.pointer,
                                events.buttons[0],
                                window_.isControlHeld(),
                                free.mouse && !events.buttons[1],
                                events.seconds};
        guides_ = {};
        editor_.attempt([&] {
            workspace.hand.update(editor_.bench(), pointing);
            guides_ = workspace.hand.guides(editor_.bench(), pointing);
        });
        if (steering != Steering{} || workspace.hand.isWorking() ||
            (gui_.isEditing() && !gui_.hasKeyboard())) {
            lastInput_ = Clock::now();
            framesLeft_ = framesToSettle;
        }
        return pointing.lens;
    }

    void update() {
        const bool wasBusy = editor_.isBusy();
        editor_.update(gui_.isEditing());
        if (wasBusy && !editor_.isBusy()) {
            lastInput_ = Clock::now();
            framesLeft_ = framesToSettle;
        }
        window_.setTitle(editor_.title());
    }

    Editor& editor_;
    Window& window_;
    Gui gui_;
    Presenter presenter_;
    Thumbnails thumbnails_;
    Guides guides_;
    int framesLeft_ = framesToSettle;
    std::pair<std::size_t, std::size_t> messages_; ///< The kind of question, and how many notices.
    Clock::time_point lastInput_ = Clock::now();
    Clock::time_point lastLookAtFiles_ = Clock::now();
};

} // namespace

void runEditor(Editor& editor, Window& window, const Device& device,
               const RendererSettings& settings) {
    // Wind would keep a software driver busy for ever.
    editor.preferences.windSpeed = device.isSoftware() ? 0 : 4;
    Loop loop(editor, window, device, settings);
    while (!editor.closing) {
        loop.runOnce();
    }
}

} // namespace talus::examples
