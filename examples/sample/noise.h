#pragma once

// Seeded patterns on a lattice of unit cells. Each repeats after `period` cells, a power of two,
// which is what lets a texture tile.

#include <talus/vectors.h>

#include <cstdint>

namespace talus::examples {

inline constexpr int noRepeat = 1 << 30;
inline constexpr float noiseLimit = 1.75f;

/// Faster than std::floor, which is a call on the processors that compilers assume.
inline int roundDown(float value) {
    const int truncated = static_cast<int>(value);
    return truncated - (value < static_cast<float>(truncated) ? 1 : 0);
}

/// 32 bits that depend only on the arguments.
inline std::uint32_t hashOf(IVec2 cell, std::uint32_t seed) {
    std::uint32_t bits = static_cast<std::uint32_t>(cell.x) * 0x9E3779B1U +
                         static_cast<std::uint32_t>(cell.y) * 0x85EBCA77U + seed * 0xC2B2AE3DU;
    bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 13U) * 0x297A2D39U;
    return bits ^ bits >> 16U;
}

/// Four independent values from 0 to 1, which depend only on the arguments.
Vec4 randomAt(IVec2 cell, std::uint32_t seed);

/// Perlin's gradient noise, from about -1 to 1, and never beyond `noiseLimit`.
float noise(Vec2 point, std::uint32_t seed, int period = noRepeat);

/// Two independent noises, to bend other patterns with.
Vec2 noiseVector(Vec2 point, std::uint32_t seed);

/// Noise in space, from about -1 to 1: a sum of three that are seen along the axes.
float solidNoise(Vec3 point, std::uint32_t seed);

struct Fractal {
    std::uint32_t seed = 0;
    int octaves = 4;
    float gain = 0.5f; ///< Each octave's strength against the one before, which is twice as large.
    int period = noRepeat;
};

/// Octaves of noise(), the first at full strength.
float fractalNoise(Vec2 point, const Fractal& fractal);

/// The part of the plane that is nearest to one of a scatter of points.
struct VoronoiCell {
    Vec2 offset{0}; ///< From the cell's point to the one asked about.
    float edge = 0; ///< How much farther the second nearest point is: 0 on the cell's border.
    Vec4 random{0}; ///< The same all over the cell.
};

/// Worley's cellular pattern, with one point in each lattice cell.
VoronoiCell voronoi(Vec2 point, std::uint32_t seed, int period = noRepeat);

/// Goes smoothly from 0 at `from` to 1 at `to`, which may be the lower of the two.
inline float ramp(float from, float to, float value) {
    const float linear = (value - from) / (to - from);
    const float t = linear < 0 ? 0 : linear > 1 ? 1 : linear;
    return t * t * (3 - 2 * t);
}

} // namespace talus::examples
