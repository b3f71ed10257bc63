#pragma once

#include "viewer/editor/editor.h"
#include "viewer/window/window.h"

namespace talus::examples {

/// Runs the editor in a window until it is closed. It draws for as long as anything changes, and
/// sleeps otherwise.
void runEditor(Editor& editor, Window& window, const Device& device,
               const RendererSettings& settings);

} // namespace talus::examples
