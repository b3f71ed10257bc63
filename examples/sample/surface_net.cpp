#include "sample/surface_net.h"

#include <array>

namespace talus::examples {
namespace {

using Cube = glm::ivec3;
constexpr std::array<Cube, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

template <class Visit>
void forEachCube(Cube size, const Visit& visit) {
    for (int z = 0; z < size.z; ++z)
        for (int y = 0; y < size.y; ++y)
            for (int x = 0; x < size.x; ++x)
                visit(Cube(x, y, z));
}

/// The mean of the places where the surface crosses a cube's edges, in a unit cube.
std::optional<Vec3> meanCrossing(const std::array<float, 8>& corners) {
    Vec4 sum(0);
    for (unsigned from = 0; from < 8; ++from) {
        for (int axis = 0; axis < 3; ++axis) {
            const unsigned to = from | 1U << axis;
            if ((corners[from] < 0) != (corners[to] < 0)) {
                Vec4 crossing(from & 1U, from >> 1U & 1U, from >> 2U, 1);
                crossing[axis] = corners[from] / (corners[from] - corners[to]);
                sum += crossing;
            }
        }
    }
    return sum.w > 0 ? std::optional(Vec3(sum) / sum.w) : std::nullopt;
}

} // namespace

TriangleMeshDesc surfaceNet(const std::function<float(Vec3)>& distanceAt, Vec3 corner,
                            glm::ivec3 cubes, float side) {
    const auto indexOf = [&](Cube at) {
        return (at.z * (cubes.y + 1) + at.y) * (cubes.x + 1) + at.x;
    };
    std::vector<float> distances;
    forEachCube(cubes + 1,
                [&](Cube at) { distances.push_back(distanceAt(corner + side * Vec3(at))); });

    TriangleMeshDesc desc{.tangentCount = 1};
    std::vector<std::uint32_t> vertices(distances.size());
    const std::array strides{indexOf(axes[0]), indexOf(axes[1]), indexOf(axes[2])};
    forEachCube(cubes, [&](Cube at) {
        const int index = indexOf(at);
        std::array<float, 8> corners{};
        for (int bits = 0; bits < 8; ++bits)
            corners[bits] =
                distances[index + bits % 2 + bits / 2 % 2 * strides[1] + bits / 4 * strides[2]];
        const std::optional<Vec3> crossing = meanCrossing(corners);
        if (!crossing)
            return;
        vertices[index] = desc.normalCount++;
        desc.positions.push_back(corner + side * (Vec3(at) + *crossing));

        // A quad joins the four cubes around each crossed edge. The other three came earlier.
        for (int axis = 0; axis < 3; ++axis) {
            const int next = (axis + 1) % 3;
            const int last = (axis + 2) % 3;
            if (at[next] == 0 || at[last] == 0 || (corners[0] < 0) == (corners[1U << axis] < 0))
                continue;
            const int first = strides[corners[0] < 0 ? next : last];
            const int both = strides[next] + strides[last];
            for (const auto& [b, c] : {std::pair{first, both}, {both, both - first}}) {
                const std::array face{vertices[index], vertices[index - b], vertices[index - c]};
                desc.faces.push_back({.vertices = face, .normals = face});
            }
        }
    });
    return desc;
}

} // namespace talus::examples
