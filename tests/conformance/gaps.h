#pragma once

#include "conformance/conformance.h"

namespace talus::test {

/// From above the ground, a ray that gets under all of it well within the map must have hit it.
inline int countGaps(const Field& field, const examples::Viewpoint& viewpoint,
                     const Picture& picture) {
    int gaps = 0;
    forEachPlace(picture.size, [&](IVec2 pixel) {
        const DVec3 ray = examples::rayThrough(viewpoint, picture.size, pixel);
        const DVec3 under = viewpoint.eye + ray * ((-1 - viewpoint.eye.y) / ray.y);
        if (ray.y < 0 && std::abs(under.x) < field.extent().x / 2 - 1 &&
            std::abs(under.z) < field.extent().y / 2 - 1)
            gaps += picture.colorAt(pixel).a == 0 ? 1 : 0;
    });
    return gaps;
}

} // namespace talus::test
