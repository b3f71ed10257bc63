#include "bake/delaunay.h"

#include <algorithm>
#include <cstdint>

namespace talus {
namespace {

bool circumcircleHolds(const GridTriangle& triangle, IVec2 point) {
    std::int64_t inside = 0;
    // On a grid, four points often share a circle. This is the same test for a circle that is
    // stretched ever so slightly along the cells' diagonal, so ties go to that diagonal.
    std::int64_t tieBreak = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const IVec2 arm = triangle[i] - point;
        const std::int64_t weight = doubleArea(point, triangle[(i + 1) % 3], triangle[(i + 2) % 3]);
        inside += weight * (arm.x * arm.x + arm.y * arm.y);
        tieBreak -= weight * arm.x * arm.y;
    }
    return (inside != 0 ? inside : tieBreak) > 0;
}

} // namespace

Delaunay::Delaunay(IVec2 last)
    : triangles_{{IVec2(0), IVec2(last.x, 0), last}, {IVec2(0), last, IVec2(0, last.y)}},
      twins_(6, none) {
    link(2, 3);
}

std::span<const std::size_t> Delaunay::insert(IVec2 point, std::size_t start) {
    const std::size_t holder = locate(point, start);
    if (std::ranges::count(triangles_[holder], point) != 0)
        return {};
    changed_.assign(1, holder);
    walls_.clear();
    for (std::size_t i = 0; i < 3; ++i)
        clearBeyond(3 * holder + i, point);
    fillCavity(point);
    return changed_;
}

/// Walks towards the point, which in a Delaunay triangulation never goes round in circles.
std::size_t Delaunay::locate(IVec2 point, std::size_t triangle) const {
    for (std::size_t passed = 0; passed < 3;) {
        const std::size_t edge = 3 * triangle + passed;
        if (doubleArea(startOf(edge), startOf(next(edge)), point) >= 0) {
            ++passed;
        } else {
            triangle = twins_[edge] / 3;
            passed = 0;
        }
    }
    return triangle;
}

void Delaunay::clearBeyond(std::size_t edge, IVec2 point) {
    const std::size_t twin = twins_[edge];
    if (twin != none && circumcircleHolds(triangles_[twin / 3], point)) {
        changed_.push_back(twin / 3);
        clearBeyond(next(twin), point);
        clearBeyond(next(next(twin)), point);
        return;
    }
    // A point on the rectangle's border splits that edge, and leaves the cavity open there.
    const Wall wall{startOf(edge), startOf(next(edge)), twin};
    if (doubleArea(wall.from, wall.to, point) > 0)
        walls_.push_back(wall);
}

/// Joins each wall to the point. There are always more walls than cleared triangles to reuse.
void Delaunay::fillCavity(IVec2 point) {
    while (changed_.size() < walls_.size()) {
        changed_.push_back(triangles_.size());
        triangles_.emplace_back();
    }
    twins_.resize(3 * triangles_.size());
    for (std::size_t i = 0; i < walls_.size(); ++i) {
        const std::size_t following = (i + 1) % walls_.size();
        const std::size_t base = 3 * changed_[i];
        const std::size_t followingSpoke = 3 * changed_[following] + 2;
        triangles_[changed_[i]] = {walls_[i].from, walls_[i].to, point};
        link(base, walls_[i].outside);
        if (walls_[i].to == walls_[following].from)
            link(base + 1, followingSpoke);
        else
            twins_[base + 1] = twins_[followingSpoke] = none;
    }
}

void Delaunay::link(std::size_t edge, std::size_t twin) {
    twins_[edge] = twin;
    if (twin != none)
        twins_[twin] = edge;
}

} // namespace talus
