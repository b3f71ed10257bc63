#pragma once

#include "viewer/editor/editor.h"
#include "viewer/window/window.h"

namespace talus::examples {

void applyKey(const KeyPress& press, Editor& editor);

/// Who has the input that the panels do not.
struct FreeInput {
    bool mouse = true;
    bool keyboard = true;
};

/// Reads the keys that are held, and the mouse.
Steering readSteering(const Window& window, const Events& events, FreeInput free,
                      const Editor& editor);

} // namespace talus::examples
