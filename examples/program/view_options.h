#pragma once

#include "common/camera.h"
#include "program/input.h"
#include "program/scenery.h"
#include "program/values.h"
#include "sample/sample.h"

#include <talus/frame.h>

#include <array>

namespace talus::examples {

inline constexpr std::array<Choice<Show>, 5> shows{{{"lit", Show::Lit},
                                                    {"albedo", Show::Albedo},
                                                    {"normal", Show::Normal},
                                                    {"lod", Show::Lod},
                                                    {"wireframe", Show::Wireframe}}};

inline constexpr std::array<Choice<Quality>, 4> qualities{{{"lowest", Quality::Lowest},
                                                           {"low", Quality::Low},
                                                           {"medium", Quality::Medium},
                                                           {"high", Quality::High}}};

inline constexpr std::array<Choice<SampleView>, 6> sampleViews{{{"hillside", SampleView::Hillside},
                                                                {"air", SampleView::Air},
                                                                {"shore", SampleView::Shore},
                                                                {"meadow", SampleView::Meadow},
                                                                {"forest", SampleView::Forest},
                                                                {"cave", SampleView::Cave}}};

/// How the ground is drawn.
struct Style {
    Show show = Show::Lit;
    Quality quality = Frame{}.quality;
    bool farColor = Frame{}.farColor;
    float cellPixels = View{}.cellPixels;
    float foliageDistance = Frame{}.foliageDistanceScale;
    Sun sun{};
    bool shadows = true;

    bool showsShadows() const { return shadows && show == Show::Lit; }

    /// Whether pixels are values to read, which no sky, tone map or anti-aliasing may touch.
    bool showsData() const { return show == Show::Albedo || show == Show::Normal; }

    bool operator==(const Style&) const = default;
};

/// The flags that `talus render` and the viewer share.
struct ViewOptions {
    IVec2 size{1280, 720};
    std::optional<SampleView> sampleView{};
    std::optional<DVec3> eye{};
    std::optional<DVec3> target{};
    std::optional<double> fov{};
    Style style{};
    bool validate = false;
};

void addViewOptions(Command& command, ViewOptions& options);

/// The viewpoint that the flags ask for. What they leave open comes from the default view.
Viewpoint chooseViewpoint(const ViewOptions& options, const Input& input, const io::Scene& scene);

} // namespace talus::examples
