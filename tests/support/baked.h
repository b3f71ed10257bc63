#pragma once

// Holds baked meshes against the heights that they came from.

#include "support/fields.h"

#include <talus/triangle_mesh.h>

#include <set>

namespace talus::test {

/// Meshes seen from above, with each vertex matched to the field's sample under it.
class BakedSurface {
public:
    BakedSurface(const Field& field, std::span<const TriangleMesh> meshes) : field_(field) {
        for (const TriangleMesh& mesh : meshes)
            for (const Face& face : mesh.desc().faces) {
                Triangle& triangle = triangles_.emplace_back();
                for (std::size_t i = 0; i < 3; ++i) {
                    const DVec3 position = mesh.desc().positions[face.vertices[i]];
                    const DVec2 sample = glm::round(field.gridAt(position.x, position.z));
                    EXPECT_THAT(position, IsNear(field.vertex(sample), 1e-3));
                    triangle[i] = {sample.x, position.y, sample.y};
                }
            }
    }

    std::size_t triangleCount() const { return triangles_.size(); }

    /// Over every sample under every triangle.
    double largestError() const {
        double largest = 0;
        for (const Triangle& triangle : triangles_) {
            const DVec3 low = glm::min(triangle[0], glm::min(triangle[1], triangle[2]));
            const DVec3 high = glm::max(triangle[0], glm::max(triangle[1], triangle[2]));
            forEachPlace(sampleOf(high) - sampleOf(low) + 1, [&](IVec2 offset) {
                const IVec2 sample = sampleOf(low) + offset;
                if (const std::optional<double> height = heightIn(triangle, sample))
                    largest = std::max(largest, std::abs(*height - field_[sample]));
            });
        }
        return largest;
    }

    /// At a fractional column and row.
    std::optional<double> heightAt(const DVec2& grid) const {
        for (const Triangle& triangle : triangles_)
            if (const std::optional<double> height = heightIn(triangle, grid))
                return height;
        return std::nullopt;
    }

    /// Expects triangles that face up, and cover each cell but the holes once: an edge that has no
    /// twin lies on the ground's outline, and all of that outline is such edges.
    template <class IsHole>
    void expectSeamless(const IsHole& isHole) const {
        std::set<Edge> edges;
        for (const Triangle& triangle : triangles_) {
            ASSERT_GT(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]).y, 0);
            for (std::size_t i = 0; i < 3; ++i) {
                const Edge edge = edgeOf(sampleOf(triangle[i]), sampleOf(triangle[(i + 1) % 3]));
                ASSERT_TRUE(edges.insert(edge).second) << "two triangles overlap";
            }
        }

        std::multiset<Edge> open;
        for (const Edge& edge : edges) {
            const IVec2 from(edge[0], edge[1]);
            const IVec2 to(edge[2], edge[3]);
            if (edges.contains(edgeOf(to, from)))
                continue;
            ASSERT_TRUE(from.x == to.x || from.y == to.y) << "a slanted edge has no twin";
            for (IVec2 at = from; at != to; at += glm::sign(to - from))
                open.insert(edgeOf(at, at + glm::sign(to - from)));
        }
        EXPECT_EQ(open, outline(isHole));
    }

    void expectSeamless() const {
        expectSeamless([](IVec2) { return false; });
    }

private:
    using Triangle = std::array<DVec3, 3>; ///< Column, height and row.
    using Edge = std::array<int, 4>;

    static IVec2 sampleOf(const DVec3& vertex) { return {vertex.x, vertex.z}; }
    static Edge edgeOf(IVec2 from, IVec2 to) { return {from.x, from.y, to.x, to.y}; }

    static std::optional<double> heightIn(const Triangle& triangle, const DVec2& grid) {
        const DVec3 point(grid.x, 0, grid.y);
        double total = 0;
        double sum = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const double weight =
                glm::cross(triangle[(i + 1) % 3] - point, triangle[(i + 2) % 3] - point).y;
            if (weight < 0)
                return std::nullopt;
            total += weight;
            sum += weight * triangle[i].y;
        }
        return sum / total;
    }

    /// The sides of solid cells that face a hole or the outside, counter-clockwise from above.
    template <class IsHole>
    std::multiset<Edge> outline(const IsHole& isHole) const {
        const IVec2 cells = field_.size() - 1;
        const auto isSolid = [&](IVec2 cell) {
            return glm::clamp(cell, IVec2(0), cells - 1) == cell && !isHole(cell);
        };
        const IVec2 corners[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
        const IVec2 beyond[] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};
        std::multiset<Edge> sides;
        forEachPlace(cells, [&](IVec2 cell) {
            for (std::size_t i = 0; i < 4; ++i)
                if (isSolid(cell) && !isSolid(cell + beyond[i]))
                    sides.insert(edgeOf(cell + corners[i], cell + corners[(i + 1) % 4]));
        });
        return sides;
    }

    const Field& field_;
    std::vector<Triangle> triangles_;
};

} // namespace talus::test
