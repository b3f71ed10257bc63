#pragma once

#include "query/scaled_space.h"

namespace talus {

/// A sphere whose centre follows a ray of unit direction. Distances are infinite where it misses.
struct MovingSphere {
    Ray path;
    double radius = 0;

    DVec3 centreAt(double distance) const { return path.origin + path.direction * distance; }

    /// How far it goes until it touches a triangle that it starts clear of.
    double distanceTo(const Triangle& triangle) const;

    /// How far it can surely go without touching a box: as a rule, to within `tolerance` of it.
    double distanceClearOf(const Box& box, double tolerance) const;
};

} // namespace talus
