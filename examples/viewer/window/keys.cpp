#include "viewer/window/keys.h"

#include "viewer/commands/opening.h"
#include "viewer/commands/saving.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>

namespace talus::examples {
namespace {

template <class Value, std::size_t Count>
void advance(const std::array<Choice<Value>, Count>& choices, Value& value) {
    const auto next = std::ranges::find(choices, value, &Choice<Value>::value) + 1;
    value = (next == choices.end() ? choices.front() : *next).value;
}

/// These go by the letter, so that Ctrl+Z is where the user's keyboard says.
void applyShortcut(const KeyPress& press, Editor& editor) {
    const char letter =
        press.letter != 0 ? press.letter : static_cast<char>(press.key - GLFW_KEY_A + 'a');
    if (press.key > GLFW_KEY_Z || (press.isRepeat && letter != 'z' && letter != 'y')) {
        return;
    }
    switch (letter) {
    case 'z': press.shift ? editor.redo() : editor.undo(); break;
    case 'y': editor.redo(); break;
    case 's': press.shift ? saveAs(editor) : save(editor); break;
    case 'o': askToOpen(editor); break;
    case 'n': editor.question = NewTerrain{}; break;
    case 'e': editor.question = Export{}; break;
    case 'q': requestClose(editor); break;
    default: break;
    }
}

/// Each press leaves the innermost of what is going on.
void backOut(Editor& editor) {
    Chosen& chosen = editor.chosen();
    if (editor.helpShown) {
        editor.helpShown = false;
    } else if (chosen.object || chosen.roadStart) {
        chosen.object.reset();
        chosen.roadStart.reset();
    } else if (editor.tools.kind != ToolKind::Look) {
        editor.tools.kind = ToolKind::Look;
    } else {
        requestClose(editor);
    }
    editor.workspace().hand.letGo();
}

void applyViewKey(int key, Editor& editor) {
    Preferences& preferences = editor.preferences;
    Style& style = preferences.style;
    if (key >= GLFW_KEY_1 && key <= GLFW_KEY_8) {
        const auto number = static_cast<std::size_t>(key - GLFW_KEY_1);
        style.show = shows.at(number < shows.size() ? number : 0).value;
        preferences.survey =
            surveys.at(number < shows.size() ? 0 : number + 1 - shows.size()).value;
    }
    switch (key) {
    case GLFW_KEY_C: advance(cameraModes, preferences.cameraMode); break;
    case GLFW_KEY_R: editor.workspace().view.goHome(); break;
    case GLFW_KEY_T: advance(qualities, style.quality); break;
    case GLFW_KEY_G: style.farColor = !style.farColor; break;
    case GLFW_KEY_L: style.shadows = !style.shadows; break;
    case GLFW_KEY_MINUS:
    case GLFW_KEY_EQUAL:
        style.cellPixels =
            std::clamp(std::round(style.cellPixels) + (key == GLFW_KEY_MINUS ? -2.0f : 2.0f), 0.0f,
                       mostCellPixels);
        break;
    case GLFW_KEY_F: editor.workspace().view.toggleFrozen(); break;
    case GLFW_KEY_H: editor.panelsShown = !editor.panelsShown; break;
    case GLFW_KEY_F1: editor.helpShown = !editor.helpShown; break;
    case GLFW_KEY_F12: editor.wantsScreenshot = true; break;
    default: break;
    }
}

/// Among the foliage for its tools, and otherwise among the layers.
void chooseNeighbor(Editor& editor, bool next) {
    Chosen& chosen = editor.chosen();
    std::size_t& index =
        infoOf(editor.tools.kind).group == ToolGroup::Foliage ? chosen.foliage : chosen.layer;
    index = next ? index + 1 : std::max<std::size_t>(index, 1) - 1;
    chosen.fitTo(editor.scene());
}

void applyToolKey(int key, Editor& editor) {
    switch (key) {
    case GLFW_KEY_V: editor.tools.chooseGroup(ToolGroup::Look); break;
    case GLFW_KEY_B: editor.tools.chooseGroup(ToolGroup::Sculpt); break;
    case GLFW_KEY_P: editor.tools.chooseGroup(ToolGroup::Paint); break;
    case GLFW_KEY_O: editor.tools.chooseGroup(ToolGroup::Holes); break;
    case GLFW_KEY_I: editor.tools.chooseGroup(ToolGroup::Foliage); break;
    case GLFW_KEY_M: editor.tools.chooseGroup(ToolGroup::Objects); break;
    case GLFW_KEY_COMMA:
    case GLFW_KEY_PERIOD: chooseNeighbor(editor, key == GLFW_KEY_PERIOD); break;
    case GLFW_KEY_DELETE: editor.removeChosenObject(); break;
    case GLFW_KEY_ESCAPE: backOut(editor); break;
    default: break;
    }
}

Steering readKeyboard(const Window& window, double seconds) {
    const auto axis = [&](int negative, int positive) {
        return (window.isHeldAlone(positive) ? 1.0 : 0.0) -
               (window.isHeldAlone(negative) ? 1.0 : 0.0);
    };
    const DVec2 turn(axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_DOWN, GLFW_KEY_UP));
    const DVec3 move(axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_Q, GLFW_KEY_E),
                     axis(GLFW_KEY_S, GLFW_KEY_W));
    return {.turn = turn * seconds, .move = move * seconds * (window.isShiftHeld() ? 4.0 : 1.0)};
}

} // namespace

void applyKey(const KeyPress& press, Editor& editor) {
    if (!std::holds_alternative<std::monostate>(editor.question)) {
        return;
    }
    if (press.control) {
        applyShortcut(press, editor);
    } else if (press.key == GLFW_KEY_LEFT_BRACKET || press.key == GLFW_KEY_RIGHT_BRACKET) {
        const int steps = press.key == GLFW_KEY_LEFT_BRACKET ? -1 : 1;
        press.shift ? editor.tools.changeStrength(steps) : editor.tools.changeSize(steps);
    } else if (!press.isRepeat) {
        applyViewKey(press.key, editor);
        applyToolKey(press.key, editor);
    }
}

Steering readSteering(const Window& window, const Events& events, FreeInput free,
                      const Editor& editor) {
    // After a pause or a slow frame, a key must not fling the camera away.
    constexpr double longestStep = 0.2;
    Steering steering;
    if (free.keyboard) {
        steering = readKeyboard(window, std::min(events.seconds, longestStep));
    }
    if (!free.mouse) {
        return steering;
    }
    const auto [left, right, middle] = events.buttons;
    const bool dragsCamera = right || (left && editor.tools.kind == ToolKind::Look);
    const DVec2 drag = events.drag / static_cast<double>(std::max(window.size().y, 1));
    if (middle || (dragsCamera && window.isShiftHeld() && steering.move == DVec3(0))) {
        constexpr double stridesPerWindow = 3;
        steering.move += DVec3(-drag.x, 0, drag.y) * stridesPerWindow;
    } else if (dragsCamera) {
        const double radiansPerWindow =
            editor.preferences.cameraMode == CameraMode::Orbit ? 3 : 1.5;
        steering.turn += DVec2(drag.x, -drag.y) * radiansPerWindow;
    }
    steering.zoom = events.wheel;
    return steering;
}

} // namespace talus::examples
