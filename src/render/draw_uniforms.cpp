#include "render/draw_uniforms.h"

#include "lod/viewpoint.h"

#include <glm/matrix.hpp>

namespace talus {
namespace {

/// The camera's place (w = 1), or for an orthographic one the direction towards it (w = 0).
DVec4 eyeOf(const Camera& camera) {
    const Viewpoint viewpoint(camera);
    if (viewpoint.pixelAngle > 0)
        return {viewpoint.eye, 1};
    const DVec3 deeper(glm::inverse(clipFromWorld(camera))[2]);
    return {glm::normalize(camera.depth == DepthRange::OneToZero ? deeper : -deeper), 0};
}

Vec3 sunDirection(const Lighting& lighting, Space space) {
    const DVec3 fromTopLeft(-0.579, 0.574, -0.579);
    return glm::normalize(lighting.sunDirection.value_or(basisOf(space) * fromTopLeft));
}

} // namespace

Result<> checkLighting(const Lighting& lighting) {
    const Vec3 sun = lighting.sunDirection.value_or(Vec3(1));
    if (!isFinite(sun) || sun == Vec3(0))
        return invalid("the sun's direction must be finite and not zero");
    if (!isFinite(lighting.sunColor + lighting.skyColor + lighting.groundColor +
                  lighting.hazeColor))
        return invalid("the lighting's colours must be finite");
    if (!isFinite(DVec2(lighting.hazeDensity, lighting.hazeBase)) || lighting.hazeDensity < 0 ||
        !(lighting.hazeHeight > 0))
        return invalid("haze needs a finite base, a density of 0 or more and a height above 0");
    return {};
}

gpu::TalusLod describeLod(const ResidentTerrain& terrain, std::size_t view) {
    const Quadtree& tree = terrain.state().tree;
    const Selection& selection = terrain.selection(view);
    const int stepShift = std::max(tree.subdivisions, 0);
    const int cellShift = stepShift - tree.subdivisions;
    const DVec2 step = tree.cellSize / std::ldexp(1.0, cellShift);
    const IVec2 nearEye = glm::clamp(selection.eye / step, DVec2(0),
                                     DVec2(terrain.state().map().cells() << stepShift));
    const bool displaces = (terrain.features() & gpu::talusDisplaced) != 0;

    gpu::TalusLod lod{
        .grid = {nearEye, stepShift, tree.settings.levels},
        .eye = {selection.eye - DVec2(nearEye) * step, selection.nearest,
                displaces ? selection.morphs[static_cast<std::size_t>(stepShift)].end : 0},
        .cell = {step, cellShift, 0},
    };
    static_assert(std::size(lod.morphs) * 2 == maxLodLevels);
    for (std::size_t level = 0; level < selection.morphs.size(); ++level) {
        const auto [start, end] = selection.morphs[level];
        const int component = level % 2 == 0 ? 0 : 2;
        lod.morphs[level / 2][component] = start;
        lod.morphs[level / 2][component + 1] = end > start ? 1 / (end - start) : 0;
    }
    return lod;
}

gpu::TalusDraw describeView(const FrameView& seen, Space space) {
    const DVec3 up = basisOf(space)[1];
    const Camera& camera = seen.view().camera;
    const Viewpoint detail = shadingViewpointOf(seen.view());
    const Lighting& light = seen.frame.lighting;
    return {
        .clipFromWorld = clipFromWorld(camera),
        .lastClipFromWorld = seen.lastClipFromWorld,
        .jitter = {seen.view().jitter, 0, 0},
        .eye = eyeOf(camera),
        .lodEye = {detail.eye, 0},
        .up = {up, 0},
        .pixel = {detail.pixelSize, detail.pixelAngle, 0, std::exp2(seen.view().mipBias)},
        .sunDirection = {sunDirection(light, space), 0},
        .sunColor = {light.sunColor, 0},
        .skyColor = {light.skyColor, 0},
        .groundColor = {light.groundColor, 0},
        .hazeColor = {light.hazeColor, 0},
        .haze = {light.hazeDensity, 1 / light.hazeHeight,
                 light.hazeBase - glm::dot(seen.frame.origin, up), 0},
    };
}

gpu::TalusDraw describeDraw(const ResidentTerrain& terrain, const FrameView& seen) {
    gpu::TalusDraw draw = describeView(seen, terrain.state().desc.space);
    draw.lastClipFromWorld = seen.lastClipFromWorld * terrain.wayBack(seen.frame.origin);
    draw.pixel.z = static_cast<float>(terrain.state().tree.settings.resolution + 1);
    draw.terrain = terrain.record();
    draw.lod = describeLod(terrain, seen.index);
    return draw;
}

} // namespace talus
