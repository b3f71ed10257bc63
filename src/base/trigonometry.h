#pragma once

// Trigonometry with the same bits everywhere, which libm does not promise.

#include "base/maths.h"

#include <numbers>

namespace talus {

/// The cosine and the sine of a finite angle, to about 1e-16. Quarter turns are exact.
inline DVec2 cosineAndSine(double degrees) {
    // Nothing rounds on the way to -45..45 degrees, where Taylor's series soon converge.
    const double withinTurn = std::fmod(degrees, 360.0);
    const double quarters = std::floor(withinTurn / 90 + 0.5);
    const double x = (withinTurn - 90 * quarters) * (std::numbers::pi / 180);

    double cosine = 1;
    double sine = 1;
    for (int power = 16; power > 0; power -= 2) {
        cosine = 1 - cosine * x * x / (power * (power - 1));
        sine = 1 - sine * x * x / (power * (power + 1));
    }
    sine *= x;

    switch (static_cast<int>(quarters) & 3) {
    case 0: return {cosine, sine};
    case 1: return {-sine, cosine};
    case 2: return {-cosine, -sine};
    default: return {sine, -cosine};
    }
}

/// The angle from -180 to 180 degrees whose cosine and sine are in this ratio. 0 for (0, 0).
inline double degreesOf(const DVec2& direction) {
    const double length = glm::length(direction);
    if (!(length > 0))
        return 0;
    const DVec2 unit = direction / length;
    double degrees = std::abs(unit.x) < std::abs(unit.y) ? 90 : unit.x < 0 ? 180 : 0;
    degrees = unit.y < 0 ? -degrees : degrees;
    // The sine of what is missing is nearly all of it, so each step triples the digits.
    for (int step = 0; step < 4; ++step) {
        const DVec2 guess = cosineAndSine(degrees);
        degrees += (guess.x * unit.y - guess.y * unit.x) * (180 / std::numbers::pi);
    }
    return degrees;
}

} // namespace talus
