#pragma once

#include "query/scaled_space.h"

// GCC would unroll a loop this short before it thought of vectorising it.
#if defined(__GNUC__) && !defined(__clang__)
#define TALUS_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define TALUS_KEEP_LOOP
#endif

namespace talus {

/// A ray in a mesh's local floats, to try on four boxes or faces at once. It is thicker than their
/// rounding, so it never loses what the true ray hits.
class RaySieve {
public:
    using Floats = Hierarchy::Lanes<float>;
    static constexpr float never = std::numeric_limits<float>::infinity();

    /// `ray` is in scaled space, starts at the mesh's bounds or inside, and is `slack` thick.
    RaySieve(const MeshTerrainState& terrain, const Ray& ray, double slack) {
        const TriangleMeshData& mesh = dataOf(terrain.mesh);
        const DVec3 shrink = 1.0 / terrain.placement.scale;
        const DVec3 origin = ray.origin * shrink;
        const DVec3 direction = ray.direction * shrink;
        thickness_ = static_cast<float>(floatRounding * magnitudeOf(Box{mesh.low, mesh.high}) +
                                        2 * slack * magnitudeOf(shrink));

        const DVec3 size = glm::abs(direction);
        const int major = largestAxis(size);
        stepsPerMetre_ = size[major];
        // The axes are put in the order of ShearedRay, with the ray running along the last.
        for (std::size_t i = 0; i < 3; ++i) {
            const int axis = (major + 1 + static_cast<int>(i)) % 3;
            const auto step = static_cast<float>(direction[axis] / stepsPerMetre_);
            const auto start = static_cast<float>(origin[axis]);
            const float margin = std::copysign(thickness_, step);
            axes_[i] = {.index = static_cast<std::size_t>(axis),
                        .nearSide = std::signbit(step) ? 1U : 0U,
                        .origin = start,
                        .ahead = start + margin,
                        .behind = start - margin,
                        .step = step,
                        .inverseStep = std::clamp(1 / step, -slowest, slowest)};
        }
    }

    /// The sieve counts in steps, each of one local unit along the axis that the ray follows most.
    float stepsIn(double metres) const { return static_cast<float>(metres * stepsPerMetre_); }

    /// The step at which it enters each box, or `never` if that is not by `lastStep`.
    Floats entries(const Hierarchy::Node& node, float lastStep) const {
        Floats steps;
        TALUS_KEEP_LOOP
        for (std::size_t lane = 0; lane < Hierarchy::width; ++lane) {
            float enter = 0;
            float leave = lastStep;
            for (const Axis& axis : axes_) {
                const float nearSide = node.sides[axis.nearSide][axis.index][lane];
                const float farSide = node.sides[1 - axis.nearSide][axis.index][lane];
                enter = std::max(enter, (nearSide - axis.ahead) * axis.inverseStep);
                leave = std::min(leave, (farSide - axis.behind) * axis.inverseStep);
            }
            steps[lane] = enter <= leave ? enter : never;
        }
        return steps;
    }

    /// Positive for each face that its line surely passes by.
    Floats clearances(const Hierarchy::Leaf& leaf) const {
        const auto& [x, y, z] = axes_;
        Floats result;
        for (std::size_t lane = 0; lane < Hierarchy::width; ++lane) {
            std::array<float, 3> u;
            std::array<float, 3> v;
            float size = thickness_;
            for (std::size_t i = 0; i < 3; ++i) {
                const float steps = (leaf.corners[i][z.index][lane] - z.origin) * z.step;
                u[i] = leaf.corners[i][x.index][lane] - x.origin - x.step * steps;
                v[i] = leaf.corners[i][y.index][lane] - y.origin - y.step * steps;
                size += std::abs(u[i]) + std::abs(v[i]);
            }
            const float a = u[1] * v[2] - v[1] * u[2];
            const float b = u[2] * v[0] - v[2] * u[0];
            const float c = u[0] * v[1] - v[0] * u[1];
            // It passes by if it is left of one edge and right of another.
            const float left = std::max(a, std::max(b, c));
            const float right = -std::min(a, std::min(b, c));
            result[lane] = std::min(left, right) - 2 * thickness_ * size;
        }
        return result;
    }

private:
    static constexpr double floatRounding = 8 * std::numeric_limits<float>::epsilon();
    /// Stands in for infinity, which would give NaN on a box's side.
    static constexpr float slowest = 1e20f;

    struct Axis {
        std::size_t index;
        std::size_t nearSide;
        float origin;
        float ahead; ///< The origin, moved by the thickness either way.
        float behind;
        float step;
        float inverseStep;
    };

    std::array<Axis, 3> axes_;
    float thickness_;
    double stepsPerMetre_;
};

} // namespace talus
