#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace talus::examples {
namespace {

void showLook(Editor& editor) {
    Preferences& preferences = editor.preferences;
    Style& style = preferences.style;
    choose("Camera", cameraModes, preferences.cameraMode);
    choose("Show", shows, style.show);
    choose("Survey", surveys, preferences.survey);
    switch (preferences.survey) {
    case Survey::Weights: showHint("The chosen layer is orange."); break;
    case Survey::Slope:
        showHint("Green to 15 degrees, yellow to 30, orange to 45, red to 60, then purple.");
        break;
    case Survey::Contours:
        editWithin("Interval", preferences.contourInterval, 0.1f, 500, "%.1f m");
        break;
    default: break;
    }
    preferences.contourInterval = std::max(preferences.contourInterval, 0.01f);
}

void showDetail(Editor& editor) {
    Style& style = editor.preferences.style;
    choose("Quality", qualities, style.quality);
    ImGui::SliderFloat("Cell pixels", &style.cellPixels, 0, mostCellPixels, "%.0f",
                       ImGuiSliderFlags_AlwaysClamp);
    ImGui::SliderFloat("Foliage distance", &style.foliageDistance, 0, 2, "%.2f",
                       ImGuiSliderFlags_AlwaysClamp);
    ImGui::Checkbox("Far colour", &style.farColor);
    ViewerState& view = editor.workspace().view;
    if (bool frozen = view.frozen.has_value(); ImGui::Checkbox("Freeze the selection", &frozen)) {
        view.toggleFrozen();
    }
}

void showWeather(Preferences& preferences) {
    Sun& sun = preferences.style.sun;
    ImGui::SliderFloat("Azimuth", &sun.azimuth, 0, 360, "%.0f deg", ImGuiSliderFlags_AlwaysClamp);
    ImGui::SliderFloat("Elevation", &sun.elevation, 0, 90, "%.0f deg",
                       ImGuiSliderFlags_AlwaysClamp);
    ImGui::SliderFloat("Wind", &preferences.windSpeed, 0, 20, "%.0f m/s",
                       ImGuiSliderFlags_AlwaysClamp);
    ImGui::Checkbox("Shadows", &preferences.style.shadows);
}

void showCounts(const Counts& counts, const DVec3& eye) {
    const FrameStatistics& frame = counts.frame;
    const auto row = [](const char* name) {
        ImGui::TextDisabled("%s", name);
        ImGui::SameLine(ems(7));
    };
    showText(counts.device);
    row("Triangles");
    ImGui::Text("%.0f", static_cast<double>(counts.drawn.triangles));
    row("Patches");
    ImGui::Text("%u in %u draws", counts.drawn.patches, counts.drawn.drawCalls);
    row("Foliage");
    ImGui::Text("%.0f in %u draws", static_cast<double>(counts.drawn.foliageInstances),
                counts.drawn.foliageDrawCalls);
    row("Selection");
    ImGui::Text("%.3f ms", frame.selectSeconds * 1000);
    row("GPU time");
    ImGui::Text("%.2f ms", counts.gpuSeconds * 1000);
    row("GPU memory");
    ImGui::Text("%.1f MiB", static_cast<double>(counts.memory.resident()) / mebibyte);
    row("Pages");
    ImGui::Text("%zu, %zu to come", frame.residentPages, frame.pendingUploads);
    row("Eye");
    ImGui::Text("%.0f, %.0f, %.0f", eye.x, eye.y, eye.z);
}

} // namespace

void showViewSettings(const Panel& panel) {
    showLook(panel.editor);
    if (showSection("Detail")) {
        showDetail(panel.editor);
    }
    if (showSection("Sun and wind")) {
        showWeather(panel.editor.preferences);
    }
    if (showSection("Counts")) {
        showCounts(panel.counts, panel.editor.workspace().view.navigator.viewpoint().eye);
    }
}

} // namespace talus::examples
