#pragma once

#include "viewer/state.h"
#include "viewer/window.h"

namespace talus::examples {

struct HelpLine {
    const char* control;
    const char* effect;
};

/// The mouse and the keys, for the panel.
std::span<const HelpLine> controlsHelp();

void applyKey(int key, ViewerState& state);

/// Reads the keys that are held and, unless the panel has it, the mouse.
Steering readSteering(const Window& window, const Events& events, bool mouseIsFree,
                      CameraMode mode);

} // namespace talus::examples
