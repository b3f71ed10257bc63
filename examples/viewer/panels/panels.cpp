#include "viewer/panels/panels.h"

#include "viewer/panels/widgets.h"

#include <glm/common.hpp>

namespace talus::examples {
namespace {

struct Tab {
    const char* name;
    void (*show)(const Panel&);
};

constexpr std::array<Tab, 5> tabs{{{"Tools", showTools},
                                   {"Terrain", showTerrains},
                                   {"Layers", showLayers},
                                   {"Foliage", showFoliage},
                                   {"View", showViewSettings}}};

void showSidebar(const Panel& panel) {
    const Rect scene = sceneArea(panel.editor);
    ImGui::SetNextWindowPos({0, static_cast<float>(scene.corner.y)});
    ImGui::SetNextWindowSize(
        {static_cast<float>(scene.corner.x), static_cast<float>(scene.size.y)});
    ImGui::SetNextWindowBgAlpha(1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    const bool isOpen = ImGui::Begin("Sidebar", nullptr,
                                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                                         ImGuiWindowFlags_NoBringToFrontOnFocus);
    ImGui::PopStyleVar();
    if (isOpen && ImGui::BeginTabBar("Tabs")) {
        for (const Tab& tab : tabs) {
            if (ImGui::BeginTabItem(tab.name)) {
                ImGui::BeginChild(tab.name);
                ImGui::PushItemWidth(-ems(7.5f));
                tab.show(panel);
                ImGui::PopItemWidth();
                ImGui::EndChild();
                ImGui::EndTabItem();
            }
        }
        ImGui::EndTabBar();
    }
    ImGui::End();
}

} // namespace

Rect sceneArea(const Editor& editor) {
    const IVec2 window(ImGui::GetIO().DisplaySize.x, ImGui::GetIO().DisplaySize.y);
    const IVec2 corner = editor.panelsShown
                             ? glm::min(IVec2(ems(21), ImGui::GetFrameHeight()), window * 3 / 4)
                             : IVec2(0);
    return {corner, window - corner};
}

void declarePanels(const Panel& panel) {
    Editor& editor = panel.editor;
    if (editor.panelsShown) {
        showMenuBar(panel);
        showSidebar(panel);
        showStreaming(editor.document().opened(), editor.workspace().view.navigator.viewpoint().eye,
                      panel.counts);
    }
    showHelp(editor);
    showProgress(editor);
    showNotices(editor);
    showQuestion(editor);
}

} // namespace talus::examples
