#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace talus::examples {
namespace {

constexpr ImGuiWindowFlags floating = ImGuiWindowFlags_NoDecoration |
                                      ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove |
                                      ImGuiWindowFlags_NoFocusOnAppearing;

constexpr auto controls = std::to_array<std::array<const char*, 2>>({
    {"Left drag", "Use the tool; with none, turn"},
    {"Ctrl + left drag", "The tool's opposite"},
    {"Right drag, arrows", "Turn"},
    {"Middle or Shift + right drag", "Pan"},
    {"Wheel", "Zoom"},
    {"W A S D, Q E", "Move, down and up; Shift: faster"},
    {"C, R", "Orbit, fly or walk; back to the start"},
    {"V B P O I M", "Camera, sculpt, paint, holes, foliage, objects; again: the next"},
    {"[ ], with Shift", "The brush's size, its strength"},
    {", .", "The layer or foliage before, or after"},
    {"Delete", "Remove the chosen object"},
    {"Escape", "Let go of the object, then of the tool; then quit"},
    {"Ctrl + Z, Y", "Undo, redo"},
    {"Ctrl + N, O, S, E", "New, open, save, export"},
    {"1 to 5", "Lit, albedo, normal, levels, wireframe"},
    {"6 to 8", "Weights, slope, contours"},
    {"T, G, L", "Quality tier, far colour, shadows"},
    {"- =", "Finer, coarser cells"},
    {"F", "Freeze the selection"},
    {"H", "Hide the panels"},
    {"F1, F12", "This help, a screenshot"},
});

/// `where` is from 0 to 1 across the window, and also the point of the panel that lies there.
void placeAt(const ImVec2& where) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(
        {ems(1) + (size.x - ems(2)) * where.x, ems(2) + (size.y - ems(3)) * where.y},
        ImGuiCond_Always, where);
}

} // namespace

void showNotices(Editor& editor) {
    const std::vector<Notice> notices = editor.notices.current();
    if (notices.empty()) {
        return;
    }
    placeAt({1, 1});
    if (ImGui::Begin("Notices", nullptr, floating)) {
        const std::array colors{ImGui::GetStyleColorVec4(ImGuiCol_Text), ImVec4(1, 0.85f, 0.4f, 1),
                                troubleColor};
        ImGui::PushTextWrapPos(std::min(ems(36), ImGui::GetIO().DisplaySize.x - ems(3)));
        for (const Notice& notice : notices) {
            ImGui::TextColored(colors.at(static_cast<std::size_t>(notice.kind)), "%s",
                               notice.text.c_str());
        }
        ImGui::PopTextWrapPos();
        if (std::ranges::count(notices, Notice::Kind::Note, &Notice::kind) < std::ssize(notices) &&
            ImGui::SmallButton("Dismiss")) {
            editor.notices.dismiss();
        }
    }
    ImGui::End();
}

void showProgress(Editor& editor) {
    if (!editor.background.isBusy()) {
        return;
    }
    const Background::Status status = editor.background.status();
    placeAt({0.6f, 0});
    if (ImGui::Begin("Progress", nullptr, floating)) {
        ImGui::TextUnformatted(status.title.c_str());
        ImGui::ProgressBar(status.fraction, {ems(18), 0}, status.step.c_str());
        ImGui::SameLine();
        if (button("Cancel")) {
            editor.background.cancel();
        }
    }
    ImGui::End();
}

void showHelp(Editor& editor) {
    if (!editor.helpShown) {
        return;
    }
    placeAt({0.6f, 0.5f});
    if (ImGui::Begin("Controls", &editor.helpShown,
                     ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoCollapse |
                         ImGuiWindowFlags_NoMove)) {
        for (const auto& [control, effect] : controls) {
            ImGui::TextUnformatted(control);
            ImGui::SameLine(ems(15));
            ImGui::TextDisabled("%s", effect);
        }
    }
    ImGui::End();
}

} // namespace talus::examples
