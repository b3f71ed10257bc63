#include "sample/boulder.h"

#include "sample/noise.h"
#include "sample/shape.h"

#include <glm/geometric.hpp>

namespace talus::examples {
namespace {

/// How far a ball reaches in a direction once planes have cut it all round.
float cutBallReach(Vec3 direction, std::uint32_t seed) {
    float reach = 0.62f;
    for (int cut = 0; cut < 18; ++cut) {
        const Vec4 chance = randomAt({cut, 0}, seed);
        const float facing = glm::dot(direction, glm::normalize(Vec3(chance) - 0.5f));
        reach = std::min(reach, (0.3f + 0.17f * chance.w) / std::max(facing, 0.01f));
    }
    return reach + 0.018f * solidNoise(direction * 4.0f, seed);
}

/// A cube with `cells` along each edge, blown up to that.
Shape shapeBoulder(Vec3 size, std::uint32_t seed, int cells) {
    Shape shape;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const float sign = side % 2 == 0 ? 1 : -1;
        shape.addSheet(IVec2(cells), 0, [&](Vec2 uv) {
            Vec3 onCube(sign);
            onCube[(axis + 1) % 3] = sign * (2 * uv.x - 1);
            onCube[(axis + 2) % 3] = 1 - 2 * uv.y;
            const Vec3 direction = glm::normalize(onCube);
            return (direction * cutBallReach(direction, seed) + Vec3(0, 0.15f, 0)) * size;
        });
    }
    return shape;
}

} // namespace

Result<std::vector<FoliageMesh>> makeBoulder(const Material& rock, Vec3 size, std::uint32_t seed) {
    const MeshLayer look{
        .material = rock,
        .tiling = {.scale = DVec2(0.8 / size.x), .triplanar = true, .distanceTiling = false}};
    return allOf({shapeBoulder(size, seed, size.x < 1 ? 4 : 14).finish({look}, 0, 0),
                  shapeBoulder(size, seed, 3).finish({look}, 30 * size.x, 0),
                  shapeBoulder(size, seed, 1).finish({look}, 110 * size.x, 0)});
}

} // namespace talus::examples
