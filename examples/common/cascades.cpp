#include "common/cascades.h"

#include "common/camera.h"
#include "common/view_volume.h"

#include <glm/common.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <cmath>

namespace talus::examples {
namespace {

/// The last share of a cascade's depths, over which the next one takes over.
constexpr double overlap = 0.2;

/// How far the shader's lift and filter reach from a point, in texels, with one for snapping.
constexpr double border = 5;

Box common(const Box& a, const Box& b) {
    return {glm::max(a.low, b.low), glm::min(a.high, b.high)};
}

bool isEmpty(const Box& box) {
    return !glm::all(glm::lessThanEqual(box.low, box.high));
}

/// The depths at which a perspective view's cascades end, farthest first. They are rungs of a
/// ladder that the camera's place does not change.
std::vector<double> perspectiveEnds(const Slice& seen, double sceneSize, double distance) {
    constexpr double walkersReach = 12;
    const double top = std::isinf(distance) ? sceneSize / (1 - overlap) : distance;
    const double nearest = std::min(walkersReach, top / 8);
    const double ratio = std::max(3.0, std::pow(top / nearest, 1.0 / (maxCascades - 1)));

    double end = top;
    while (std::isinf(distance) && end * (1 - overlap) < seen.end) {
        end *= ratio;
    }
    while (end / ratio * (1 - overlap) >= seen.end) {
        end /= ratio;
    }
    std::vector<double> ends{end};
    while (ends.size() < maxCascades && end > nearest && end / ratio > seen.start) {
        end /= ratio;
        ends.push_back(end);
    }
    return ends;
}

std::vector<Slice> slicesOf(const ViewVolume& volume, const Box& bounds, double distance) {
    const Slice seen = volume.depthsOf(bounds);
    std::vector<Slice> slices;
    if (!volume.isPerspective()) {
        // Equal steps, about as deep as the view is wide.
        const double depth = std::min(seen.end, distance) - seen.start;
        const double count =
            std::clamp<double>(std::ceil(depth / volume.diameter({0, 0})), 1, maxCascades);
        const double step = depth / count;
        for (int i = 0; i < count && depth > 0; ++i) {
            const double end = seen.start + (i + 1 + overlap) * step;
            slices.push_back({seen.start + i * step, std::min(end, distance), overlap * step});
        }
    } else if (seen.end > 0) {
        std::vector<double> ends =
            perspectiveEnds(seen, glm::distance(bounds.low, bounds.high), distance);
        std::ranges::reverse(ends);
        for (const double end : ends) {
            const double start = slices.empty() ? 0 : slices.back().end - slices.back().fade;
            slices.push_back({start, end, overlap * end});
        }
    }
    return slices;
}

/// From the world to axes whose z points to the sun and whose x is level.
glm::dmat3 sunRotation(const DVec3& toSun) {
    const Basis basis = basisOf({.target = -toSun});
    return glm::transpose(glm::dmat3(basis.right, basis.up, -basis.forward));
}

/// Looks from the sun through a box along those axes. Depth is 0 at the end away from the sun,
/// where the ground is, so that floats are finest there.
Camera sunCamera(const Box& box, const glm::dmat3& rotation, const CascadeDesc& desc) {
    const DVec3 anchor(DVec2(box.low + box.high) / 2.0, box.low.z);
    glm::dmat4 view(rotation);
    view[3] = glm::dvec4(rotation * desc.origin - anchor, 1);
    const glm::dmat4 projection = glm::scale(glm::dmat4(1), DVec3(2, -2, 1) / (box.high - box.low));
    return {Mat4(view), Mat4(projection), IVec2(desc.mapSize), DepthRange::OneToZero};
}

/// Metres across a map. Only a long lens, which would use a sliver of it, makes this depend on
/// where the camera looks.
DVec2 mapExtent(double diameter, const Box& slice, const Box& scene) {
    DVec2 extent(diameter);
    for (int axis = 0; axis < 2; ++axis) {
        const double needed = std::max(slice.high[axis] - slice.low[axis], diameter / 1024);
        while (extent[axis] > 4 * needed) {
            extent[axis] /= 2;
        }
    }
    return glm::min(extent, DVec2(scene.high - scene.low));
}

Mat4 toAtlas(const Camera& camera, const Rect& tile) {
    const DVec2 half = DVec2(tile.size) / 2.0;
    const glm::dmat4 toTile = glm::translate(glm::dmat4(1), DVec3(DVec2(tile.corner) + half, 0));
    return {glm::scale(toTile, DVec3(half, 1)) * glm::dmat4(camera.projection) *
            glm::dmat4(camera.view)};
}

} // namespace

std::vector<View> Cascades::viewsAfter(const View& main) const {
    std::vector<View> all{main};
    all.insert(all.end(), views.begin(), views.end());
    return all;
}

Cascades fitCascades(const CascadeDesc& desc) {
    if (isEmpty(desc.bounds)) {
        return {};
    }
    // With a little room, as flat ground has no thickness.
    const double room = 1e-3 * (1 + glm::distance(desc.bounds.low, desc.bounds.high));
    const Box bounds{desc.bounds.low - room, desc.bounds.high + room};
    const ViewVolume volume(desc.view.camera, desc.origin);
    const glm::dmat3 rotation = sunRotation(desc.toSun);
    const Box scene = boxAround(cornersOf(bounds), rotation);

    Cascades result;
    ShadowBlock& block = result.block;
    block.viewDepth = {volume.forward(), glm::dot(volume.forward(), desc.origin - volume.eye())};
    block.toSun = glm::normalize(desc.toSun);
    for (const Slice& slice : slicesOf(volume, bounds, desc.distance)) {
        const Corners corners = volume.corners(slice);
        const Box inWorld = common(boxAround(corners), bounds);
        const Box whole = boxAround(corners, rotation);
        const Box shaded = common(boxAround(cornersOf(inWorld), rotation), whole);
        if (isEmpty(inWorld) || isEmpty(shaded)) {
            continue;
        }
        // The nearest slice starts at the eye, and any slice may become the nearest.
        const double diameter =
            volume.diameter({volume.isPerspective() ? 0 : slice.start, slice.end});
        const DVec2 texel = mapExtent(diameter, whole, scene) / (desc.mapSize - 2 * border);
        const DVec3 margin = (border - 1) * DVec3(texel, std::max(texel.x, texel.y));
        const Box casters{shaded.low - margin, {DVec2(shaded.high + margin), scene.high.z}};

        const DVec2 corner = glm::floor(DVec2(casters.low) / texel) * texel;
        const Box map{{corner, casters.low.z},
                      {corner + texel * DVec2(desc.mapSize), scene.high.z}};
        const Camera camera = sunCamera(map, rotation, desc);
        const std::size_t index = result.views.size();
        block.cascades.at(index) = {toAtlas(camera, atlasTile(index, desc.mapSize)), texel,
                                    static_cast<float>(slice.end - slice.fade),
                                    static_cast<float>(slice.end)};
        result.views.push_back({.camera = camera,
                                .cullingCamera = sunCamera(casters, rotation, desc),
                                .lodCamera = desc.view.lodCamera.value_or(desc.view.camera),
                                .cellPixels = desc.view.cellPixels,
                                .mipBias = desc.view.mipBias,
                                .depthOnly = true});
        ++block.count;
    }
    return result;
}

} // namespace talus::examples
