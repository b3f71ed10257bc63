#include "sample/highlands.h"

#include "sample/noise.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace talus::examples {
namespace {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;

constexpr int gullyOctaves = 6;
constexpr float widestGully = 2600;
constexpr float widestGullysDepth = 210;
constexpr float gullyShrinking = 0.49f; ///< Of the width, from one octave to the next.
constexpr float gullyGain = 0.495f;     ///< Likewise of the depth.

constexpr float meanHeight = 350;

/// Near enough to the cosine of so many turns. It stays within 1, and its slope within 6.
inline float wave(float turns) {
    const float zigzag = 4 * std::abs(turns - static_cast<float>(roundDown(turns)) - 0.5f) - 1;
    return zigzag * (1.5f - 0.5f * zigzag * zigzag);
}

/// The cosine and the sine.
inline Vec2 phasor(float turns) {
    return {wave(turns), wave(turns - 0.25f)};
}

inline Vec2 stripesFrom(IVec2 corner, Vec2 point, Vec2 across, std::uint32_t seed) {
    const float phase = static_cast<float>(static_cast<int>(hashOf(corner, seed) >> 16U)) / 65536;
    return phasor(glm::dot(point - Vec2(corner), across) + phase);
}

/// Stripes about a unit apart, as a phasor no longer than 1. Each corner of a lattice starts them
/// at a phase of its own, so `across` can turn from place to place without tearing them.
inline Vec2 stripesAt(Vec2 point, Vec2 across, std::uint32_t seed) {
    const IVec2 cell(roundDown(point.x), roundDown(point.y));
    const Vec2 within = point - Vec2(cell);
    const Vec2 fade = within * within * (3.0f - 2.0f * within);
    const auto from = [&](int x, int y) {
        return stripesFrom(cell + IVec2(x, y), point, across, seed);
    };
    const Vec2 sum = glm::mix(glm::mix(from(0, 0), from(1, 0), fade.x),
                              glm::mix(from(0, 1), from(1, 1), fade.x), fade.y);
    return sum / glm::max(glm::length(sum), 0.55f);
}

/// Flattens what is low into plains and lakes. It makes no difference of heights larger.
float silted(float height) {
    constexpr float knee = 700;
    return std::max((height + std::sqrt(height * height + knee * knee)) / 2, Highlands::lakeLevel);
}

} // namespace

/// Places in a row, laid out so that a compiler can work on several at once.
struct Highlands::Batch {
    static constexpr int size = 4;
    using Values = std::array<float, size>;

    Values x{};
    float y = 0;
    Values height{};
    Values riseX{}, riseY{}; ///< The gradient that the next gullies run down.
    Values sloping{};        ///< From 0 to 1: how much of them that lets through.
    Values crest{}; ///< What shows in their place: -1 for a valley's floor, 1 for a summit.

    /// Adds no more than `depth`, up or down.
    void cutGullies(float width, float depth, std::uint32_t seed) {
        for (int i = 0; i < size; ++i) {
            const Vec2 rise(riseX[i], riseY[i]);
            const Vec2 across = Vec2(-rise.y, rise.x) / (glm::length(rise) + 0.02f);
            const Vec2 stripes = stripesAt(Vec2(x[i], y) / width, across, seed);
            const float strength = sloping[i] * (2 - sloping[i]);
            // Less of the crest is left each time, or ridges would be as thin as blades.
            crest[i] = glm::mix(0.75f * crest[i], stripes.x, strength);
            height[i] += depth * crest[i];

            // Finer gullies run down this one's sides, and leave its ridge and its bed unbroken.
            const float side =
                glm::clamp(3 * stripes.y, -1.0f, 1.0f) * strength * 4.5f * depth / width;
            riseX[i] -= side * across.x;
            riseY[i] -= side * across.y;
            sloping[i] = (0.5f + 0.5f * strength) * glm::min(1.5f * stripes.y * stripes.y, 1.0f);
        }
    }
};

Highlands::Highlands() {
    float length = 90'000;
    for (int index = 0; Wave & entry : waves_) {
        const Vec4 random = randomAt({index, 0}, 3);
        // By the golden angle, so that waves of like lengths cross.
        const float heading = 2.4f * static_cast<float>(index++) + 0.5f * random.x;
        entry = {.turnsPerMeter = Vec2(std::cos(heading), std::sin(heading)) / length,
                 .phase = random.y,
                 .amplitude = std::min(0.026f * length, 430.0f)};
        length *= 0.82f;
    }
}

void Highlands::readRow(Vec2 first, float step, std::span<float> heights) const {
    for (std::size_t start = 0; start < heights.size(); start += Batch::size) {
        Batch batch{.y = first.y};
        for (std::size_t i = 0; i < Batch::size; ++i)
            batch.x[i] = first.x + step * static_cast<float>(start + i);
        addWaves(batch);

        float width = widestGully;
        float depth = widestGullysDepth;
        for (std::uint32_t octave = 0; octave < gullyOctaves; ++octave) {
            batch.cutGullies(width, depth, 70 + octave);
            width *= gullyShrinking;
            depth *= gullyGain;
        }
        for (std::size_t i = 0; i < Batch::size && start + i < heights.size(); ++i)
            heights[start + i] = silted(meanHeight + batch.height[i]);
    }
}

void Highlands::addWaves(Batch& batch) const {
    Batch::Values bulge{};
    for (const auto [turns, phase, amplitude] : waves_) {
        for (int i = 0; i < Batch::size; ++i) {
            const Vec2 swing = amplitude * phasor(batch.x[i] * turns.x + batch.y * turns.y + phase);
            batch.height[i] += swing.x;
            batch.riseX[i] -= fullTurn * swing.y * turns.x;
            batch.riseY[i] -= fullTurn * swing.y * turns.y;
            bulge[i] += swing.x * glm::dot(turns, turns);
        }
    }
    for (int i = 0; i < Batch::size; ++i) {
        const float steepness = glm::length(Vec2(batch.riseX[i], batch.riseY[i]));
        batch.sloping[i] = glm::min(6 * steepness, 1.0f);
        batch.crest[i] = glm::clamp(1.1e5f * bulge[i], -1.0f, 1.0f);
        // Taken for a hillside's everywhere, or gentle ground would leave gullies no direction.
        batch.riseX[i] *= 0.4f / (steepness + 1e-6f);
        batch.riseY[i] *= 0.4f / (steepness + 1e-6f);
    }
}

float Highlands::steepestWaves() const {
    float sum = 0;
    for (const Wave& entry : waves_)
        sum += 6 * entry.amplitude * glm::length(entry.turnsPerMeter);
    return sum;
}

float Highlands::deepestGullies() {
    return widestGullysDepth / (1 - gullyGain);
}

} // namespace talus::examples
