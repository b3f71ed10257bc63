#include "viewer/panel.h"

#include "viewer/keys.h"

#include <imgui.h>

namespace talus::examples {
namespace {

template <class Value, std::size_t Count>
void choose(const char* label, const std::array<Choice<Value>, Count>& choices, Value& value) {
    if (!ImGui::BeginCombo(label, nameOf(choices, value))) {
        return;
    }
    for (const Choice<Value>& choice : choices) {
        if (ImGui::Selectable(choice.name, choice.value == value)) {
            value = choice.value;
        }
    }
    ImGui::EndCombo();
}

void showSettings(ViewerState& state) {
    ImGui::PushItemWidth(10 * ImGui::GetFontSize());
    choose("Camera", cameraModes, state.cameraMode);
    choose("Show", shows, state.style.show);
    choose("Quality", qualities, state.style.quality);
    ImGui::SliderFloat("Cell pixels", &state.style.cellPixels, 0, mostCellPixels, "%.0f",
                       ImGuiSliderFlags_NoInput);
    ImGui::SliderFloat("Sun azimuth", &state.style.sun.azimuth, 0, 360, "%.0f",
                       ImGuiSliderFlags_NoInput);
    ImGui::SliderFloat("Sun elevation", &state.style.sun.elevation, 0, 90, "%.0f",
                       ImGuiSliderFlags_NoInput);
    ImGui::PopItemWidth();
    ImGui::Checkbox("Shadows", &state.style.shadows);
    ImGui::SameLine();
    ImGui::Checkbox("Far colour", &state.style.farColor);
    if (bool frozen = state.frozen.has_value(); ImGui::Checkbox("Freeze the selection", &frozen)) {
        state.toggleFrozen();
    }
}

void showCounts(const Counts& counts, const DVec3& eye) {
    const FrameStatistics& frame = counts.frame;
    ImGui::TextWrapped("%.*s", static_cast<int>(counts.device.size()), counts.device.data());
    ImGui::Text("Triangles     %.0f", static_cast<double>(counts.drawn.triangles));
    ImGui::Text("Patches       %u in %u draws", counts.drawn.patches, counts.drawn.drawCalls);
    ImGui::Text("Selection     %.3f ms", frame.selectSeconds * 1000);
    ImGui::Text("GPU time      %.2f ms", counts.gpuSeconds * 1000);
    ImGui::Text("GPU memory    %.1f MiB", static_cast<double>(counts.memory.resident()) / mebibyte);
    ImGui::Text("Pages         %zu, %zu to come", frame.residentPages, frame.pendingUploads);
    ImGui::Text("Eye           %.0f, %.0f, %.0f", eye.x, eye.y, eye.z);
}

void showHelp() {
    for (const HelpLine& line : controlsHelp()) {
        ImGui::Text("%-13s %s", line.control, line.effect);
    }
}

} // namespace

void showPanel(ViewerState& state, const Counts& counts) {
    const float margin = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({margin, margin}, ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowBgAlpha(0.7f);
    if (ImGui::Begin("Talus", nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        showSettings(state);
        if (ImGui::CollapsingHeader("Counts", ImGuiTreeNodeFlags_DefaultOpen)) {
            showCounts(counts, state.navigator.viewpoint().eye);
        }
        if (ImGui::CollapsingHeader("Controls", ImGuiTreeNodeFlags_DefaultOpen)) {
            showHelp();
        }
    }
    ImGui::End();
}

} // namespace talus::examples
