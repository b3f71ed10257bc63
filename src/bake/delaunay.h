#pragma once

#include <talus/vectors.h>

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace talus {

/// Columns and rows, in the order that makes doubleArea positive.
using GridTriangle = std::array<IVec2, 3>;

/// Signed: positive where `c` lies to the side of a-b that rows lie to from columns.
inline int doubleArea(IVec2 a, IVec2 b, IVec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// A Delaunay triangulation of a rectangle, which grows by one grid point at a time (Bowyer 1981,
/// Watson 1981). All its tests are exact, for sides of up to 2^14.
///
/// Two points that are one step apart are always joined by an edge, and a cell whose four corners
/// are present is split as a height map splits it.
class Delaunay {
public:
    /// Starts with the corners of the rectangle from (0, 0) to `last`.
    explicit Delaunay(IVec2 last);

    const std::vector<GridTriangle>& triangles() const { return triangles_; }

    /// Adds a point of the rectangle, unless it is present. The search for it starts at triangle
    /// `start`. Gives the triangles that are new or were replaced, until the next call.
    std::span<const std::size_t> insert(IVec2 point, std::size_t start);

private:
    static constexpr std::size_t none = ~std::size_t{0};

    /// An edge of the cavity that a new point clears.
    struct Wall {
        IVec2 from{0};
        IVec2 to{0};
        std::size_t outside = none; ///< Its twin.
    };

    // Edge 3 * t + i leads from corner i of triangle t to the next corner.
    static std::size_t next(std::size_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
    IVec2 startOf(std::size_t edge) const { return triangles_[edge / 3][edge % 3]; }

    std::size_t locate(IVec2 point, std::size_t triangle) const;
    void clearBeyond(std::size_t edge, IVec2 point);
    void fillCavity(IVec2 point);
    void link(std::size_t edge, std::size_t twin);

    std::vector<GridTriangle> triangles_;
    std::vector<std::size_t> twins_; ///< By edge: the same one in the neighbour, or none.
    std::vector<std::size_t> changed_;
    std::vector<Wall> walls_; ///< In order around the cavity.
};

} // namespace talus
