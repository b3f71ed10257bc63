#pragma once

#include "common/vulkan/device.h"

struct GLFWwindow;

namespace talus::examples {

/// What happened since the last poll. Positions are in the framebuffer's pixels.
struct Events {
    std::vector<int> pressedKeys{}; ///< GLFW's codes, in order.
    DVec2 pointer{0};
    DVec2 drag{0}; ///< How far the pointer went with a button down.
    bool leftButton = false;
    bool otherButton = false; ///< The right or the middle one.
    double wheel = 0;
    double seconds = 0;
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

    /// With `wait`, sleeps until something happens.
    Events poll(bool wait);

    /// Also true, once, for a key that went down and up again between two polls.
    bool isHeld(int key) const;

    bool closeRequested() const;
    /// In pixels. Zero while the window is minimised.
    IVec2 size() const;
    /// How much larger than usual the user wants text to be.
    float contentScale() const;
    void setTitle(const std::string& title);

private:
    struct Library {
        Library();
        ~Library();
    };

    /// Marks that something happened to a window, and returns it.
    static Window& wake(GLFWwindow* handle);
    void listen();
    void movePointer(DVec2 position);
    DVec2 pixelsPerPoint() const;

    Library library_; ///< Its end also destroys the window.
    GLFWwindow* window_ = nullptr;
    Events pending_;
    DVec2 pointer_{0}; ///< In the window system's points, as is the pending drag.
    bool dragging_ = false;
    double lastTime_ = 0;
    std::string title_;
};

} // namespace talus::examples
