#pragma once

#include "viewer/panel.h"

namespace talus::examples {

/// Declares to Dear ImGui what is resident, with a map of each streamed height map. It shows
/// nothing where nothing is streamed.
void showStreamingPanel(const OpenInput& input, const DVec3& eye, const Counts& counts);

} // namespace talus::examples
