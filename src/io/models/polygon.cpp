// Ear clipping (Meisters, "Polygons have ears", 1975).

#include "io/models/polygon.h"

#include "base/errors.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace talus::io {
namespace {

using Triangle = std::array<std::size_t, 3>;

class Outline {
public:
    explicit Outline(std::span<const DVec3> points) : points_(points) {
        for (std::size_t i = 2; i < points.size(); ++i) {
            normal_ += glm::cross(points[i - 1] - points[0], points[i] - points[0]);
        }
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (turn((i + points.size() - 1) % points.size(), i, (i + 1) % points.size()) <= 0) {
                dents_.push_back(i);
            }
        }
    }

    /// The most corners that isEar looks at.
    std::size_t costOfEar() const { return dents_.size() + 1; }

    bool isEar(const Triangle& ear) const {
        const auto intrudes = [&](std::size_t dent) {
            return std::ranges::none_of(
                       ear, [&](std::size_t i) { return points_[i] == points_[dent]; }) &&
                   turn(ear[0], ear[1], dent) >= 0 && turn(ear[1], ear[2], dent) >= 0 &&
                   turn(ear[2], ear[0], dent) >= 0;
        };
        return turn(ear[0], ear[1], ear[2]) > 0 && std::ranges::none_of(dents_, intrudes);
    }

private:
    /// Positive where the three wind as the polygon does.
    double turn(std::size_t a, std::size_t b, std::size_t c) const {
        return glm::dot(glm::cross(points_[b] - points_[a], points_[c] - points_[a]), normal_);
    }

    std::span<const DVec3> points_;
    DVec3 normal_{0};
    std::vector<std::size_t>
        dents_; ///< The corners that are not convex: only they can spoil an ear.
};

} // namespace

Result<> triangulate(std::span<const DVec3> outline, std::vector<Triangle>& triangles) {
    if (outline.size() == 3) {
        triangles.assign(1, {0, 1, 2});
        return {};
    }
    triangles.clear();
    const Outline polygon(outline);
    std::vector<std::size_t> next(outline.size()), previous(outline.size());
    for (std::size_t i = 0; i < next.size(); ++i) {
        next[i] = (i + 1) % next.size();
        previous[next[i]] = i;
    }

    constexpr std::uint64_t mostWork = std::uint64_t{1} << 29U;
    std::uint64_t work = 0;
    std::size_t first = 0;
    std::size_t misses = 0;
    for (std::size_t left = outline.size(); left >= 3;) {
        // A polygon that crosses itself or has no area may have no ear. Its rest becomes a fan.
        const bool isHopeless = misses > left;
        work += isHopeless ? 0 : polygon.costOfEar();
        // Most polygons take a try or two for each corner, so most that fail can do so at once.
        if (std::max<std::uint64_t>(work, outline.size() * polygon.costOfEar()) > mostWork) {
            return overLimit("a concave polygon of ", outline.size(),
                             " corners is past the limit; export the mesh as triangles");
        }
        const Triangle triangle{first, next[first], next[next[first]]};
        if (isHopeless || polygon.isEar(triangle)) {
            triangles.push_back(triangle);
            next[first] = triangle[2];
            previous[triangle[2]] = first;
            --left;
            misses = isHopeless ? misses : 0;
        } else {
            // A cut may have made an ear just behind it, which is otherwise a whole lap away.
            first = misses++ == 0 ? previous[first] : next[first];
        }
    }
    return {};
}

} // namespace talus::io
