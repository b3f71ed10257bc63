#pragma once

#include "common/vulkan/device.h"

#include <array>
#include <deque>
#include <map>

struct GLFWwindow;

namespace talus::examples {

struct KeyPress {
    int key = 0;          ///< GLFW's code, which goes by the key's place.
    char letter = 0;      ///< What the user's layout has there, in lower case, if that is ASCII.
    bool control = false; ///< Or Command.
    bool shift = false;
    bool isRepeat = false;
};

/// What happened in one frame. Positions are in the framebuffer's pixels.
struct Events {
    std::vector<KeyPress> keys{};
    std::u32string text{};
    std::vector<std::string> droppedPaths{};
    DVec2 pointer{0};
    std::vector<DVec2> path{};     ///< Where the pointer has gone.
    DVec2 drag{0};                 ///< How far, with a button down.
    std::array<bool, 3> buttons{}; ///< Left, right and middle.
    double wheel = 0;
    double seconds = 0;
    bool closeRequested = false;
    bool any = false; ///< Whether anything happened that may change the picture.
};

class Window {
public:
    /// Throws a Failure if there is no display.
    explicit Window(IVec2 size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// What a device needs in order to draw here.
    DeviceDesc deviceDesc() const;

    /// Sleeps for at most `patience` seconds, until something happens. On a software driver a whole
    /// click fits between two frames, so it hands out one change of a button or key at a time.
    Events poll(double patience);

    /// As of the events that have been handed out.
    bool isHeld(int key) const { return held_.contains(key); }
    /// The same, unless it went down with Ctrl.
    bool isHeldAlone(int key) const { return isHeld(key) && !held_.at(key); }
    bool isControlHeld() const;
    bool isShiftHeld() const;

    /// In pixels. Zero while the window is minimised.
    IVec2 size() const;
    /// How much larger than usual the user wants text to be.
    float contentScale() const;
    void setTitle(const std::string& title);
    const char* clipboard() const;
    void setClipboard(const char* text);

private:
    struct Library {
        Library();
        ~Library();
    };

    struct Queued {
        std::function<void(Window&)> apply;
        bool standsAlone = false; ///< Whether it needs a frame to itself.
    };

    static void queue(GLFWwindow* handle, Queued event);
    void listen();
    void listenToKeys();
    DVec2 pixelsPerPoint() const;

    Library library_; ///< Its end also destroys the window.
    GLFWwindow* window_ = nullptr;
    std::deque<Queued> queued_;
    Events events_;            ///< Those that are being gathered.
    std::map<int, bool> held_; ///< And whether it went down with Ctrl.
    DVec2 pixelsPerPoint_{1};
    double lastTime_ = 0;
    std::string title_;
};

} // namespace talus::examples
