#include "lod/viewpoint.h"

#include "base/errors.h"

#include <glm/matrix.hpp>

namespace talus {
namespace {

Result<> checkCamera(const Camera& camera, std::string_view name) {
    const double determinant = glm::determinant(clipFromWorld(camera));
    if (!std::isfinite(determinant) || determinant == 0)
        return invalid("the matrices of a view's ", name, " must be finite and invertible");
    return {};
}

} // namespace

Result<> checkView(const View& view, const DVec3& origin) {
    if (!isFinite(origin))
        return invalid("the render origin must be finite");
    TALUS_TRY(checkCamera(view.camera, "camera"));
    if (view.cullingCamera)
        TALUS_TRY(checkCamera(*view.cullingCamera, "culling camera"));
    if (view.lodCamera)
        TALUS_TRY(checkCamera(*view.lodCamera, "LOD camera"));
    if (const IVec2 size = lodCameraOf(view).viewport; size.x < 1 || size.y < 1)
        return invalid("levels of detail need the camera's viewport in pixels, but it is ", size);
    if (!(view.cellPixels >= 0) || std::isinf(view.cellPixels))
        return invalid("cell pixels must be finite and not negative, but it is ", view.cellPixels);
    if (!isFinite(view.jitter))
        return invalid("a view's jitter must be finite");
    return checkWithin(view.mipBias, -16, 16, "a view's mip bias");
}

DMat4 clipFromWorld(const Camera& camera) {
    return DMat4(camera.projection) * DMat4(camera.view);
}

bool mirrors(const Camera& camera) {
    // The usual projection has a negative determinant. Reversed depth turns that, and no winding.
    return (glm::determinant(clipFromWorld(camera)) > 0) != (camera.depth == DepthRange::OneToZero);
}

Viewpoint::Viewpoint(const Camera& camera) : eye(glm::inverse(DMat4(camera.view))[3]) {
    // Lengths of rows rather than single entries, as phones turn their projections by quarters.
    const DMat4 rows = glm::transpose(DMat4(camera.projection));
    const DVec2 magnification(glm::length(DVec2(rows[0])), glm::length(DVec2(rows[1])));
    const DVec2 pixels = magnification * DVec2(camera.viewport) / 2.0;
    const double perspective = std::abs(rows[3].z);
    if (perspective > 0)
        pixelAngle = perspective / std::max(pixels.x, pixels.y);
    else
        pixelSize = std::abs(rows[3].w) / std::max(pixels.x, pixels.y);
}

Viewpoint shadingViewpointOf(const View& view) {
    Viewpoint viewpoint(lodCameraOf(view));
    viewpoint.pixelAngle *= std::exp2(view.mipBias);
    viewpoint.pixelSize *= std::exp2(view.mipBias);
    return viewpoint;
}

Frustum::Frustum(const View& view, const DMat4& toWorld) {
    const Camera& camera = view.cullingCamera ? *view.cullingCamera : view.camera;
    DMat4 rows = glm::transpose(clipFromWorld(camera) * toWorld);
    if (!view.cullingCamera)
        for (int axis = 0; axis < 2; ++axis)
            rows[axis] += rows[3] * double{view.jitter[axis]};
    const DVec4 lowDepth = camera.depth == DepthRange::MinusOneToOne ? rows[3] + rows[2] : rows[2];
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
               rows[3] - rows[1], lowDepth,          rows[3] - rows[2]};
}

} // namespace talus
