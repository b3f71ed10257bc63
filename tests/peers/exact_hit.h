#pragma once

#include "peers/elevation.h"

#include <optional>

namespace talus::test {

struct ExactHit {
    double distance;
    DVec3 normal;
};

/// The nearest hit, in doubles, by trying every triangle near the ray's track over the map. It
/// shares no code with Talus or Embree, and so can judge between them.
std::optional<ExactHit> exactHit(const Elevation& elevation, const Ray& ray);

} // namespace talus::test
