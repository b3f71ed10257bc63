#include "viewer/commands/asking.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

#include <utility>

namespace talus::examples {
namespace {

/// True if an entry is to be taken at once.
bool listFolder(FileQuestion& question) {
    const FolderView& view = question.view;
    std::string& name = question.request.name;
    std::optional<std::string> entered;
    bool isTaken = false;
    ImGui::BeginChild(view.folder().c_str(),
                      {0, std::clamp(ImGui::GetIO().DisplaySize.y - ems(10), ems(3), ems(20))},
                      true);
    if (ImGui::Selectable("../")) {
        entered = "..";
    }
    ImGuiListClipper rows;
    rows.Begin(static_cast<int>(view.entries().size()));
    while (rows.Step()) {
        for (int row = rows.DisplayStart; row < rows.DisplayEnd; ++row) {
            const FolderView::Entry& entry = view.entries()[static_cast<std::size_t>(row)];
            ImGui::PushID(row);
            // A name is no label, as it may hold the ## that hides the rest of one.
            const bool isClicked =
                ImGui::Selectable("", entry.name == name, ImGuiSelectableFlags_AllowDoubleClick);
            ImGui::SameLine();
            ImGui::Text("%s%s", entry.name.c_str(), entry.isFolder ? "/" : "");
            ImGui::PopID();
            if (isClicked && entry.isFolder) {
                entered = entry.name;
            } else if (isClicked) {
                isTaken = std::exchange(name, entry.name) == entry.name &&
                          ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            }
        }
    }
    if (!view.trouble().empty()) {
        ImGui::TextColored(troubleColor, "%s", view.trouble().c_str());
    }
    ImGui::EndChild();
    if (entered) {
        question.view.enter(*entered);
        name = question.request.kind == FileRequest::Kind::NewFile ? name : "";
    }
    return isTaken;
}

const char* verbFor(const FileRequest& request) {
    using enum FileRequest::Kind;
    return request.kind == NewFile                        ? "Save"
           : request.kind != File && request.name.empty() ? "Take this folder"
                                                          : "Open";
}

} // namespace

void showFileQuestion(Editor& editor, FileQuestion& question) {
    showHint(question.view.folder());
    const bool isTaken = listFolder(question);
    // So that a name or a path can be typed or pasted at any time.
    if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left) &&
        !ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-1);
    const bool isEntered = editText("##name", question.request.name);
    if (button(verbFor(question.request)) || isEntered || isTaken) {
        acceptFile(editor, question);
    }
}

} // namespace talus::examples
