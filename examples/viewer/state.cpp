#include "viewer/state.h"

#include "common/program/numbers.h"
#include "common/program/scenery.h"

#include <cmath>

namespace talus::examples {

ViewerState::ViewerState(const io::Scene& shown, const Viewpoint& start, const Style& startStyle)
    : scene(shown),
      bounds(boundsOf(shown)),
      home(start),
      navigator(shown, start),
      style(startStyle) {}

void ViewerState::toggleFrozen() {
    frozen = frozen ? std::nullopt : std::optional(navigator.viewpoint());
}

void ViewerState::goHome() {
    navigator = Navigator(scene, home);
}

View ViewerState::view(IVec2 viewport) const {
    const Viewpoint viewpoint = navigator.viewpoint();
    View result{.camera = perspectiveCamera(viewpoint, viewport), .cellPixels = style.cellPixels};
    if (frozen) {
        // Made anew in each frame, because the render origin moves with the eye.
        result.cullingCamera = perspectiveCamera(*frozen, viewport, viewpoint.eye);
        result.lodCamera = result.cullingCamera;
    }
    return result;
}

std::string ViewerState::summary() const {
    return std::string(nameOf(shows, style.show)) + ", " + nameOf(qualities, style.quality) +
           " quality, " + formatNumber(std::round(style.cellPixels)) + " px cells, " +
           nameOf(cameraModes, cameraMode) + (style.shadows ? "" : ", no shadows") +
           (frozen ? ", frozen" : "");
}

} // namespace talus::examples
