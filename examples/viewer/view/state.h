#pragma once

#include "program/view_options.h"
#include "viewer/view/navigator.h"

namespace talus::examples {

inline constexpr std::array<Choice<CameraMode>, 3> cameraModes{
    {{"orbit", CameraMode::Orbit}, {"fly", CameraMode::Fly}, {"walk", CameraMode::Walk}}};

/// Pictures for judging the ground, in place of its look.
enum class Survey { None, Weights, Slope, Contours };

inline constexpr std::array<Choice<Survey>, 4> surveys{{{"none", Survey::None},
                                                        {"weights", Survey::Weights},
                                                        {"slope", Survey::Slope},
                                                        {"contours", Survey::Contours}}};

/// The far end of what the keys and the panel offer.
inline constexpr float mostCellPixels = 64;

/// How the user wants to see things. It lasts from one document to the next.
struct Preferences {
    CameraMode cameraMode = CameraMode::Orbit;
    Style style{};
    Survey survey = Survey::None;
    float contourInterval = 10;
    float windSpeed = 0;

    bool operator==(const Preferences&) const = default;
};

/// Where one document is seen from.
struct ViewerState {
    /// The scene must outlive it.
    ViewerState(const io::Scene& shown, const Viewpoint& start);

    const io::Scene& scene;
    Viewpoint home;
    Navigator navigator;
    /// Where patches are selected from, while the camera moves on to look at them.
    std::optional<Viewpoint> frozen{};

    void toggleFrozen();
    void goHome();
};

/// All that a picture of the scene depends on. While it stays the same, so can the picture.
struct Sight {
    std::vector<Terrain> terrains{};
    std::vector<MeshTerrain> meshTerrains{};
    Viewpoint viewpoint{};
    std::optional<Viewpoint> frozen{};
    Preferences preferences{};
    IVec2 size{0};
    /// For Survey::Weights: the height map and its layer that stand out.
    std::pair<std::size_t, std::size_t> highlighted{};

    /// The render origin is the eye.
    View view(IVec2 viewport) const;
    /// What the survey of weights draws: copies in which each layer is one colour.
    std::vector<Terrain> coloredByLayer() const;
    bool movesInWind() const;

    bool operator==(const Sight&) const = default;
};

/// The settings in a few words, for the window's title.
std::string summarize(const Preferences& preferences, bool isFrozen);

} // namespace talus::examples
