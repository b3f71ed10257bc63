#pragma once

// Dear ImGui's own backends are missing from some of its packages, and differ between the versions
// that distributions carry. The viewer needs little of them.

#include "viewer/window/window.h"

namespace talus::examples {

/// Dear ImGui's context, its look and its input.
class Gui {
public:
    /// The window must outlive it.
    explicit Gui(Window& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// Makes the font and the sizes suit the window's screen. True if the font has changed.
    bool fitToScreen();

    /// Runs a frame of the interface, in which `declare` calls Dear ImGui.
    void update(const Events& events, const std::function<void()>& declare);

    /// Whether the pointer is on the interface, or dragging a part of it.
    bool hasMouse() const;
    /// Whether text is being typed.
    bool hasKeyboard() const;
    /// Whether a field is being dragged or typed in.
    bool isEditing() const;

private:
    void passKeys(const Events& events) const;

    Window& window_;
    float scale_ = 0;
};

} // namespace talus::examples
