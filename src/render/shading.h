#pragma once

#include "render/records.h"

namespace talus {

/// Completes a shading that has only its program, its terrains' features and its winding.
Shading shownAs(Shading shading, Show show, Faces faces);

/// `seen` and the general shadings, all shown so, with none twice.
std::vector<Shading> shadingsToCompile(std::span<const Shading> seen, Show show, Faces faces);

} // namespace talus
