#pragma once

#include "context.h"

namespace talus::opengl {

/// As Renderer::readBack.
Result<> startReadback(const Context& gl, Planner& planner, const ImageRegion& source,
                       std::size_t terrain, const MapEdit& edit);

} // namespace talus::opengl
