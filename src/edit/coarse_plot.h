#pragma once

#include "edit/erosion_plot.h"

namespace talus {

/// Has `change` work on a plot with a sample for every `stride` of `plot`'s, and then adds what it
/// did to `plot`, softened. That keeps the ground's own detail, and the amount of material.
void erodeCoarsely(const ErosionPlot& plot, IVec2 stride, const Hooks& hooks,
                   const std::function<void(const ErosionPlot&)>& change);

} // namespace talus
