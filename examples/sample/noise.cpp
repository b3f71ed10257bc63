#include "sample/noise.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace talus::examples {
namespace {

/// Two values from 0 to 1.
Vec2 halves(std::uint32_t bits) {
    return Vec2(static_cast<int>(bits & 0xFFFFU), static_cast<int>(bits >> 16U)) * (1.0f / 65536);
}

IVec2 cellOf(Vec2 point) {
    return {roundDown(point.x), roundDown(point.y)};
}

} // namespace

Vec4 randomAt(IVec2 cell, std::uint32_t seed) {
    return {halves(hashOf(cell, seed)), halves(hashOf(cell, ~seed))};
}

float noise(Vec2 point, std::uint32_t seed, int period) {
    const IVec2 cell = cellOf(point);
    const Vec2 within = point - Vec2(cell);
    const auto slopeFrom = [&](IVec2 corner) {
        const Vec2 direction = halves(hashOf((cell + corner) & (period - 1), seed)) - 0.5f;
        return glm::dot(direction, within - Vec2(corner));
    };
    const Vec2 fade = within * within * within * (within * (within * 6.0f - 15.0f) + 10.0f);
    return 3.5f * glm::mix(glm::mix(slopeFrom({0, 0}), slopeFrom({1, 0}), fade.x),
                           glm::mix(slopeFrom({0, 1}), slopeFrom({1, 1}), fade.x), fade.y);
}

Vec2 noiseVector(Vec2 point, std::uint32_t seed) {
    return {noise(point, seed), noise(point + 0.5f, ~seed)};
}

float solidNoise(Vec3 point, std::uint32_t seed) {
    return 0.6f * (noise({point.x, point.y}, seed) + noise({point.y + 0.3f, point.z}, seed + 1) +
                   noise({point.z + 0.6f, point.x + 0.5f}, seed + 2));
}

float fractalNoise(Vec2 point, const Fractal& fractal) {
    float sum = 0;
    float strength = 1;
    int period = fractal.period;
    for (int octave = 0; octave < fractal.octaves; ++octave) {
        sum += strength * noise(point, fractal.seed * 16 + octave, period);
        // The shift keeps the octaves' lattices, on which noise is zero, apart.
        point = 2.0f * point + Vec2(0.37f, 0.61f);
        period = period == noRepeat ? period : 2 * period;
        strength *= fractal.gain;
    }
    return sum;
}

VoronoiCell voronoi(Vec2 point, std::uint32_t seed, int period) {
    const IVec2 home = cellOf(point);
    IVec2 owner{0};
    Vec2 ownerOffset{0};
    float nearest = INFINITY;
    float second = INFINITY;
    for (int row = home.y - 1; row <= home.y + 1; ++row) {
        for (int column = home.x - 1; column <= home.x + 1; ++column) {
            const IVec2 cell = IVec2(column, row) & (period - 1);
            const Vec2 offset = point - Vec2(column, row) - halves(hashOf(cell, seed));
            const float squared = glm::dot(offset, offset);
            second = glm::min(second, glm::max(nearest, squared));
            if (squared < nearest) {
                nearest = squared;
                owner = cell;
                ownerOffset = offset;
            }
        }
    }
    return {ownerOffset, std::sqrt(second) - std::sqrt(nearest), randomAt(owner, seed + 1)};
}

} // namespace talus::examples
