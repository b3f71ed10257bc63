#include "viewer/keys.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>

namespace talus::examples {
namespace {

constexpr auto help = std::to_array<HelpLine>({{"Drag, arrows", "turn"},
                                               {"Right drag", "pan"},
                                               {"Wheel", "zoom"},
                                               {"W A S D Q E", "move; Shift: faster"},
                                               {"C", "orbit or fly"},
                                               {"R", "back to the start"},
                                               {"1 to 5", "what to show"},
                                               {"T", "quality tier"},
                                               {"G", "far colour"},
                                               {"L", "shadows"},
                                               {"[ ]", "finer, coarser cells"},
                                               {"F", "freeze the selection"},
                                               {"H", "hide this panel"},
                                               {"Escape", "close"}});

template <class Value, std::size_t Count>
void advance(const std::array<Choice<Value>, Count>& choices, Value& value) {
    const auto next = std::ranges::find(choices, value, &Choice<Value>::value) + 1;
    value = (next == choices.end() ? choices.front() : *next).value;
}

void changeCellPixels(Style& style, float change) {
    style.cellPixels = std::clamp(std::round(style.cellPixels) + change, 0.0f, mostCellPixels);
}

Steering readKeyboard(const Window& window, double seconds) {
    const auto axis = [&](int negative, int positive) {
        return (window.isHeld(positive) ? 1.0 : 0.0) - (window.isHeld(negative) ? 1.0 : 0.0);
    };
    const bool hurried = window.isHeld(GLFW_KEY_LEFT_SHIFT) || window.isHeld(GLFW_KEY_RIGHT_SHIFT);
    const DVec2 turn(axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_DOWN, GLFW_KEY_UP));
    const DVec3 move(axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_Q, GLFW_KEY_E),
                     axis(GLFW_KEY_S, GLFW_KEY_W));
    return {.turn = turn * seconds, .move = move * seconds * (hurried ? 4.0 : 1.0)};
}

} // namespace

std::span<const HelpLine> controlsHelp() {
    return help;
}

void applyKey(int key, ViewerState& state) {
    Style& style = state.style;
    if (key >= GLFW_KEY_1 && key < GLFW_KEY_1 + std::ssize(shows)) {
        style.show = shows[static_cast<std::size_t>(key - GLFW_KEY_1)].value;
    }
    switch (key) {
    case GLFW_KEY_C: advance(cameraModes, state.cameraMode); break;
    case GLFW_KEY_R: state.goHome(); break;
    case GLFW_KEY_T: advance(qualities, style.quality); break;
    case GLFW_KEY_G: style.farColor = !style.farColor; break;
    case GLFW_KEY_L: style.shadows = !style.shadows; break;
    case GLFW_KEY_LEFT_BRACKET: changeCellPixels(style, -2); break;
    case GLFW_KEY_RIGHT_BRACKET: changeCellPixels(style, 2); break;
    case GLFW_KEY_F: state.toggleFrozen(); break;
    case GLFW_KEY_H: state.panelShown = !state.panelShown; break;
    case GLFW_KEY_ESCAPE: state.closing = true; break;
    default: break;
    }
}

Steering readSteering(const Window& window, const Events& events, bool mouseIsFree,
                      CameraMode mode) {
    // After a pause or a slow frame, a key must not fling the camera away.
    constexpr double longestStep = 0.1;
    Steering steering = readKeyboard(window, std::min(events.seconds, longestStep));
    if (!mouseIsFree) {
        return steering;
    }
    const DVec2 drag = events.drag / static_cast<double>(std::max(window.size().y, 1));
    if (events.leftButton) {
        const double radiansPerWindow = mode == CameraMode::Orbit ? 3 : 1.5;
        steering.turn += DVec2(drag.x, -drag.y) * radiansPerWindow;
    } else if (events.otherButton) {
        constexpr double stridesPerWindow = 3;
        steering.move += DVec3(-drag.x, 0, drag.y) * stridesPerWindow;
    }
    steering.zoom = events.wheel;
    return steering;
}

} // namespace talus::examples
