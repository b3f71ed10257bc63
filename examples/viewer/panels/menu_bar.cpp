#include "viewer/commands/opening.h"
#include "viewer/commands/saving.h"
#include "viewer/panels/panels.h"

namespace talus::examples {
namespace {

void showFileMenu(Editor& editor) {
    const bool hasScene = !editor.scene().order.empty();
    if (ImGui::MenuItem("New...", "Ctrl+N")) {
        editor.question = NewTerrain{};
    }
    if (ImGui::MenuItem("Open...", "Ctrl+O")) {
        askToOpen(editor);
    }
    if (ImGui::MenuItem("Open the sample")) {
        openAsGiven(editor, {});
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Save", "Ctrl+S", false, hasScene)) {
        save(editor);
    }
    if (ImGui::MenuItem("Save as...", "Ctrl+Shift+S", false, hasScene)) {
        saveAs(editor);
    }
    if (ImGui::MenuItem("Export...", "Ctrl+E", false, hasScene)) {
        editor.question = Export{};
    }
    if (ImGui::MenuItem("Screenshot", "F12")) {
        editor.wantsScreenshot = true;
    }
    ImGui::Separator();
    if (ImGui::MenuItem("Quit", "Ctrl+Q")) {
        requestClose(editor);
    }
}

void showEditMenu(Editor& editor) {
    if (ImGui::MenuItem("Undo", "Ctrl+Z", false, editor.document().canUndo())) {
        editor.answer([&editor] { editor.undo(); });
    }
    if (ImGui::MenuItem("Redo", "Ctrl+Y", false, editor.document().canRedo())) {
        editor.answer([&editor] { editor.redo(); });
    }
}

} // namespace

void showMenuBar(const Panel& panel) {
    Editor& editor = panel.editor;
    if (!ImGui::BeginMainMenuBar()) {
        return;
    }
    if (ImGui::BeginMenu("File")) {
        showFileMenu(editor);
        ImGui::EndMenu();
    }
    if (ImGui::BeginMenu("Edit")) {
        showEditMenu(editor);
        ImGui::EndMenu();
    }
    ImGui::MenuItem("Help", nullptr, &editor.helpShown);
    ImGui::TextDisabled("    %s%s", editor.workspace().origin.name.c_str(),
                        editor.document().isModified() ? " (unsaved)" : "");
    ImGui::EndMainMenuBar();
}

} // namespace talus::examples
