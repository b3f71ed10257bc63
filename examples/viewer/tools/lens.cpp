#include "viewer/tools/lens.h"

#include "common/failure.h"

#include <talus/query.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace talus::examples {

Ray Lens::rayAt(const DVec2& pixel) const {
    return {viewpoint.eye,
            rayThrough(viewpoint, area.size, IVec2(glm::floor(pixel)) - area.corner)};
}

std::optional<DVec2> Lens::pixelOf(const DVec3& point) const {
    const Basis basis = basisOf(viewpoint);
    const DVec3 way = point - viewpoint.eye;
    const double depth = glm::dot(way, basis.forward);
    if (!(depth > 0.05)) {
        return std::nullopt;
    }
    const DVec2 slope = DVec2(glm::dot(way, basis.right), -glm::dot(way, basis.up)) / depth;
    return DVec2(area.corner) +
           (slope / halfTangents(viewpoint, area.size) + 1.0) / 2.0 * DVec2(area.size);
}

std::optional<DVec3> aimAt(const Terrain& terrain, const HeightMap& heights, const Ray& ray) {
    const Terrain bare = orThrow(Terrain::create(heights, {terrain.space(), terrain.transform()}));
    const Hit hit = raycast({bare, Loading::Wait}, ray);
    return hit ? std::optional(hit.position) : std::nullopt;
}

} // namespace talus::examples
