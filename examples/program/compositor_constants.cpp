#include "program/compositor_constants.h"

namespace talus::examples {
namespace {

int finishFor(Show show) {
    switch (show) {
    case Show::Albedo: return finishSrgb;
    case Show::Normal: return finishNone;
    default: return finishPhotograph;
    }
}

} // namespace

CompositorConstants compositorConstants(Show show, const Viewpoint& viewpoint, IVec2 size,
                                        const Lighting& lighting) {
    const Basis basis = basisOf(viewpoint);
    const DVec2 tangents = halfTangents(viewpoint, size);
    return {.forward = vec4(basis.forward, 0),
            .right = vec4(basis.right * tangents.x, 0),
            .down = vec4(basis.up * -tangents.y, 0),
            .toSun = lighting.sunDirection.value(),
            .finish = finishFor(show)};
}

} // namespace talus::examples
