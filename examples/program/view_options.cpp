#include "program/view_options.h"

#include "sample/generated_world.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace talus::examples {
namespace {

Command::Reader pointReader(std::optional<DVec3>& point) {
    return [&point](const std::string& text) {
        const std::vector<double> xyz = readLengths(text, 3);
        point = DVec3(xyz[0], xyz[1], xyz[2]);
    };
}

double readFov(std::string_view text) {
    const double degrees = readNumbers(text, 1, 1)[0];
    if (!(degrees >= 0.001 && degrees <= 179)) {
        throw UsageError("expected degrees from 0.001 to 179");
    }
    return degrees;
}

float readAmount(std::string_view text) {
    const double amount = readLengths(text, 1)[0];
    if (amount < 0) {
        throw UsageError("expected 0 or more");
    }
    return static_cast<float>(amount);
}

Sun readSun(std::string_view text) {
    const std::vector<double> degrees = readNumbers(text, 2, 2);
    if (!(std::abs(degrees[0]) <= 360 && degrees[1] >= 0 && degrees[1] <= 90)) {
        throw UsageError("expected an azimuth from -360 to 360 and an elevation from 0 to 90");
    }
    return {static_cast<float>(degrees[0]), static_cast<float>(degrees[1])};
}

} // namespace

void addViewOptions(Command& command, ViewOptions& options) {
    command.addOption("--size", "WxH", "Pixels; default 1280x720",
                      [&](const std::string& text) { options.size = readSize(text); });
    addChoiceOption(command, "--view", "A view of the sample, by default hillside", sampleViews,
                    options.sampleView);
    command.addOption("--eye", "X,Y,Z", "Where the camera is; +Y is up", pointReader(options.eye));
    command.addOption("--target", "X,Y,Z", "What it looks at", pointReader(options.target));
    command.addOption("--fov", "DEGREES", "The vertical field of view; default 50",
                      [&](const std::string& text) { options.fov = readFov(text); });

    Style& style = options.style;
    addChoiceOption(command, "--show", "What to draw, by default lit", shows, style.show);
    addChoiceOption(command, "--quality", "Work per pixel, by default high", qualities,
                    style.quality);
    command.addFlag("--no-far-color", "Read the layers' maps at any distance",
                    [&] { style.farColor = false; });
    command.addOption("--cell-pixels", "N",
                      "How large a cell may be on screen; default 12; 0 is the finest everywhere",
                      [&](const std::string& text) { style.cellPixels = readAmount(text); });
    command.addOption("--foliage-distance", "SCALE",
                      "Multiplies how far foliage is drawn; default 1; 0 hides it",
                      [&](const std::string& text) { style.foliageDistance = readAmount(text); });
    command.addOption("--sun", "AZIMUTH,ELEVATION",
                      "Degrees clockwise from -Z, and above the horizon; default 330,24",
                      [&](const std::string& text) { style.sun = readSun(text); });
    command.addFlag("--no-shadows", "Let nothing cast a shadow", [&] { style.shadows = false; });
    command.addFlag("--validate", "Turn on the graphics API's validation, and fail on any message",
                    [&] { options.validate = true; });
}

Viewpoint chooseViewpoint(const ViewOptions& options, const Input& input, const io::Scene& scene) {
    Viewpoint viewpoint;
    viewpoint.fov = options.fov.value_or(viewpoint.fov);
    if (options.sampleView && (!input.path.empty() || input.generated)) {
        throw UsageError("--view names a view of the built-in sample; use --eye and --target");
    }
    if (input.path.empty()) {
        const SampleViewpoint known =
            input.generated ? generatedViewpoint()
                            : sampleViewpoint(options.sampleView.value_or(SampleView::Hillside),
                                              scene.terrains.front());
        viewpoint.eye = known.eye;
        viewpoint.target = known.target;
    } else if (!options.eye) {
        viewpoint = overview(scene, viewpoint.fov, options.size);
    } else {
        const Box bounds = boundsOf(scene);
        viewpoint.target = (bounds.low + bounds.high) / 2.0;
    }
    viewpoint.eye = options.eye.value_or(viewpoint.eye);
    viewpoint.target = options.target.value_or(viewpoint.target);
    if (glm::distance(viewpoint.eye, viewpoint.target) == 0) {
        throw UsageError("the eye and the target are the same point");
    }
    return viewpoint;
}

} // namespace talus::examples
