#pragma once

#include "common/program/view_options.h"
#include "viewer/navigator.h"

namespace talus::examples {

inline constexpr std::array<Choice<CameraMode>, 2> cameraModes{
    {{"orbit", CameraMode::Orbit}, {"fly", CameraMode::Fly}}};

/// The far end of what the keys and the panel offer.
inline constexpr float mostCellPixels = 64;

/// All that the keys and the panel change.
struct ViewerState {
    ViewerState(const io::Scene& shown, const Viewpoint& start, const Style& startStyle);

    const io::Scene& scene;
    Box bounds;
    Viewpoint home;
    Navigator navigator;
    CameraMode cameraMode = CameraMode::Orbit;
    Style style;
    /// Where patches are selected from, while the camera moves on to look at them.
    std::optional<Viewpoint> frozen{};
    bool panelShown = true;
    bool closing = false;

    void toggleFrozen();
    void goHome();

    /// The render origin is the navigator's eye.
    View view(IVec2 viewport) const;

    Lighting lighting() const { return lightingFor(bounds, style.sun); }

    /// The settings in a few words, for the window's title.
    std::string summary() const;
};

} // namespace talus::examples
