#pragma once

#include "sample/sketch.h"

#include <talus/foliage.h>

#include <map>

namespace talus::examples {

/// A mesh while it is being built. Corners in one place are joined, and share their normal.
class Shape {
public:
    using PointAt = std::function<Vec3(Vec2 uv)>;

    /// Adds a grid of quads. Its front is the side from which an image on it is not mirrored.
    void addSheet(IVec2 cells, std::uint32_t slot, const PointAt& pointAt);

    /// Adds a flat card, with `up` from the middle of its bottom edge to that of its top.
    void addCard(Vec3 foot, Vec3 right, Vec3 up, std::uint32_t slot = 0);

    /// The shape as seen along -Z, with a sketch for each slot. It stands on the picture's bottom
    /// edge, and `size` is the metres across that picture and up it.
    Sketch sideView(std::span<const Sketch* const> slots, Vec2 size) const;

    /// The least such size that holds all of it.
    Vec2 sideSize() const;

    Result<FoliageMesh> finish(std::vector<MeshLayer> layers, float from, float rounding) const;

private:
    std::uint32_t vertexAt(Vec3 point);

    TriangleMeshDesc desc_{.tangentCount = 1, .slotNames = {}};
    std::map<std::array<long, 3>, std::uint32_t> vertices_;
};

/// All of the meshes, or the first error.
Result<std::vector<FoliageMesh>> allOf(std::initializer_list<Result<FoliageMesh>> meshes);

/// The level unit vector at an angle from +Z towards +X.
Vec3 bearing(float radians);

/// Turning by this again and again spreads things evenly, as it does the leaves of a plant.
inline constexpr float goldenAngle = 2.399963f;
inline constexpr float fullTurn = 6.283185f;

} // namespace talus::examples
