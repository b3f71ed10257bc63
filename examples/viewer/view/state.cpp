#include "viewer/view/state.h"

#include "program/numbers.h"

#include <glm/trigonometric.hpp>

#include <cmath>

namespace talus::examples {

ViewerState::ViewerState(const io::Scene& shown, const Viewpoint& start)
    : scene(shown), home(start), navigator(shown, start) {}

void ViewerState::toggleFrozen() {
    frozen = frozen ? std::nullopt : std::optional(navigator.viewpoint());
}

void ViewerState::goHome() {
    navigator = Navigator(scene, home);
}

View Sight::view(IVec2 viewport) const {
    View result{.camera = perspectiveCamera(viewpoint, viewport),
                .cellPixels = preferences.style.cellPixels};
    if (frozen) {
        // Made anew in each frame, because the render origin moves with the eye.
        result.cullingCamera = perspectiveCamera(*frozen, viewport, viewpoint.eye);
        result.lodCamera = result.cullingCamera;
    }
    return result;
}

std::vector<Terrain> Sight::coloredByLayer() const {
    const Vec3 bright(1, 0.5f, 0.02f);
    std::vector<Terrain> colored = terrains;
    for (std::size_t index = 0; index < colored.size(); ++index) {
        Terrain& terrain = colored[index];
        orThrow(terrain.setColorMap({}));
        for (std::size_t layer = 0; layer < terrain.layerCount(); ++layer) {
            // Steps of the golden angle keep neighbours apart in hue.
            const Vec3 dull =
                0.07f + 0.04f * glm::cos(2.4f * static_cast<float>(layer) + Vec3(0, 2.1f, 4.2f));
            const bool standsOut = highlighted == std::pair(index, layer);
            orThrow(terrain.setLayerMaterial(layer, {.tint = standsOut ? bright : dull}));
        }
    }
    return colored;
}

bool Sight::movesInWind() const {
    const auto sways = [](const Terrain& terrain) {
        bool found = false;
        for (std::size_t index = 0; index < terrain.foliageCount(); ++index) {
            found = found || terrain.foliage(index).sway > 0;
        }
        return found;
    };
    return preferences.windSpeed > 0 && std::ranges::any_of(terrains, sways);
}

std::string summarize(const Preferences& preferences, bool isFrozen) {
    const Style& style = preferences.style;
    return std::string(preferences.survey != Survey::None ? nameOf(surveys, preferences.survey)
                                                          : nameOf(shows, style.show)) +
           ", " + nameOf(qualities, style.quality) + " quality, " +
           formatNumber(std::round(style.cellPixels)) + " px cells, " +
           nameOf(cameraModes, preferences.cameraMode) + (style.shadows ? "" : ", no shadows") +
           (isFrozen ? ", frozen" : "");
}

} // namespace talus::examples
