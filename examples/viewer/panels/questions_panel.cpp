#include "program/paths.h"
#include "viewer/commands/adding.h"
#include "viewer/commands/opening.h"
#include "viewer/commands/saving.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

#include <utility>

namespace talus::examples {
namespace {

constexpr std::array<Choice<io::HeightEncoding>, 2> colorEncodings{
    {{"Terrain-RGB", io::HeightEncoding::TerrainRgb},
     {"Terrarium", io::HeightEncoding::Terrarium}}};

constexpr std::array<Choice<SampleType>, 4> sampleTypes{{{"8 bits", SampleType::UInt8},
                                                         {"16 bits", SampleType::UInt16},
                                                         {"16 bits, signed", SampleType::Int16},
                                                         {"float", SampleType::Float32}}};

/// Not the press that has raised the question.
bool isKeyPressed(ImGuiKey key) {
    if (ImGui::IsWindowAppearing()) {
        return false;
    }
#if IMGUI_VERSION_NUM >= 18900
    return ImGui::IsKeyPressed(key, false);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false);
#endif
}

/// Its button, or Enter where no field has that.
bool isAccepted(const char* label) {
    ImGui::Separator();
    return button(label) || (!ImGui::GetIO().WantTextInput && isKeyPressed(ImGuiKey_Enter));
}

void showFields(Editor& editor, const Confirmation& question) {
    showText(question.text);
    for (bool isFirst = true; const auto& [label, action] : question.answers) {
        if (!isFirst) {
            ImGui::SameLine();
        }
        if (std::exchange(isFirst, false) ? isAccepted(label.c_str()) : button(label.c_str())) {
            editor.answer(action);
        }
    }
}

void showFields(Editor& editor, FileQuestion& question) {
    showFileQuestion(editor, question);
}

void showRawFields(io::HeightFileDesc& file) {
    editOptional("Give its size", file.rawSize, IVec2(1025, 513),
                 [](IVec2& size) { ImGui::InputInt2("Columns, rows", &size.x); });
    editOptional("Say what a sample is", file.rawType, SampleType::UInt16,
                 [](SampleType& type) { choose("Sample", sampleTypes, type); });
    ImGui::Checkbox("High byte first (Mac)", &file.bigEndian);
}

void showFields(Editor& editor, ImportQuestion& question) {
    io::HeightFileDesc& file = question.input.heightFile;
    showText(fileNameOf(question.input.path));
    if (!question.trouble.empty()) {
        ImGui::TextColored(troubleColor, "It cannot be read without more:");
        showHint(question.trouble);
    }
    DVec2 spacing = file.spacing.value_or(DVec2(1));
    const bool isSquare = spacing.x == spacing.y;
    if (ImGui::InputScalarN("Metres between samples", ImGuiDataType_Double, &spacing.x,
                            isSquare ? 1 : 2, nullptr, nullptr, "%.6g")) {
        file.spacing = isSquare ? DVec2(spacing.x) : spacing;
    }
    if (question.samples) {
        const DVec2 extent = DVec2(*question.samples - 1) * spacing;
        ImGui::TextDisabled("%d x %d samples, so %.0f x %.0f m", question.samples->x,
                            question.samples->y, extent.x, extent.y);
    }
    editOptional("Give the heights of black and white", file.range, {0, 100},
                 [](HeightRange& range) {
                     ImGui::InputDouble("Black, or a value of 0", &range.low, 0, 0, "%.6g");
                     ImGui::InputDouble("White, or a value of 1", &range.high, 0, 0, "%.6g");
                 });
    if (question.isRaw) {
        showRawFields(file);
    } else if (!question.samples) {
        editOptional(
            "Its colours spell metres", file.encoding, io::HeightEncoding::TerrainRgb,
            [](io::HeightEncoding& encoding) { choose("Encoding", colorEncodings, encoding); });
    }
    editOptional("A value marks missing samples", file.nodata, -32768,
                 [](double& value) { ImGui::InputDouble("Value", &value, 0, 0, "%.9g"); });
    ImGui::Checkbox("Fill missing samples in", &file.fillVoids);
    if (isAccepted("Import")) {
        editor.answer([&editor, question] { importHeights(editor, question); });
    }
}

void showFields(Editor& editor, NewTerrain& desc) {
    ImGui::InputInt2("Columns, rows", &desc.samples.x);
    for (const int side : {257, 513, 1025, 2049, 4097}) {
        desc.samples =
            ImGui::SmallButton(std::to_string(side).c_str()) ? IVec2(side) : desc.samples;
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ImGui::InputDouble("Metres between samples", &desc.spacing, 0, 0, "%.6g");
    ImGui::TextDisabled("%.0f x %.0f m", (desc.samples.x - 1.0) * desc.spacing,
                        (desc.samples.y - 1.0) * desc.spacing);
    ImGui::Checkbox("Generate mountains", &desc.generated);
    if (desc.generated) {
        editNumber("Seed", desc.seed, 0.1f);
    }
    if (isAccepted("Create")) {
        editor.answer([&editor, desc] { openNew(editor, desc); });
    }
}

void showFields(Editor& editor, Resizing& to) {
    ImGui::InputScalarN("Width, depth in metres", ImGuiDataType_Double, &to.extent.x, 2, nullptr,
                        nullptr, "%.7g");
    ImGui::InputDouble("Lowest ground", &to.heights.low, 0, 0, "%.6g");
    ImGui::InputDouble("Highest ground", &to.heights.high, 0, 0, "%.6g");
    ImGui::InputInt2("Columns, rows", &to.samples.x);
    editOptional("Set how fine the paint is", to.paintTexel,
                 to.extent.x / std::max(2.0 * to.samples.x - 2, 1.0),
                 [](double& texel) { ImGui::InputDouble("Metres a texel", &texel, 0, 0, "%.6g"); });
    if (isAccepted("Resize")) {
        editor.answer([&editor, to] { resize(editor, to); });
    }
}

void showFields(Editor& editor, Export& what) {
    for (const auto& [name, kind] : exportKinds) {
        what.kind = ImGui::RadioButton(name, kind == what.kind) ? kind : what.kind;
    }
    if (what.kind == Export::Kind::Model) {
        ImGui::InputDouble("Greatest error, metres", &what.maxError, 0, 0, "%.6g");
    }
    if (isAccepted("Export...")) {
        editor.answer([&editor, what] { exportAs(editor, what); });
    }
}

void showFields(Editor& /*editor*/, std::monostate /*nothing*/) {}

std::string titleOf(const Question& question) {
    if (const auto* confirmation = std::get_if<Confirmation>(&question)) {
        return confirmation->title;
    }
    if (const auto* file = std::get_if<FileQuestion>(&question)) {
        return file->request.title;
    }
    return std::holds_alternative<ImportQuestion>(question) ? "Import heights"
           : std::holds_alternative<NewTerrain>(question)   ? "New terrain"
           : std::holds_alternative<Resizing>(question)     ? "Resize"
                                                            : "Export";
}

} // namespace

void showQuestion(Editor& editor) {
    if (std::holds_alternative<std::monostate>(editor.question)) {
        return;
    }
    const std::string title = titleOf(editor.question);
    if (!ImGui::IsPopupOpen(title.c_str())) {
        ImGui::OpenPopup(title.c_str());
    }
    const ImVec2 window = ImGui::GetIO().DisplaySize;
    const float width = std::min(
        ems(std::holds_alternative<FileQuestion>(editor.question) ? 36.0f : 27.0f), window.x);
    ImGui::SetNextWindowPos({window.x / 2, window.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, window.y});
    if (!ImGui::BeginPopupModal(title.c_str(), nullptr,
                                ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove)) {
        return;
    }
    ImGui::PushItemWidth(ems(12));
    std::visit([&](auto& question) { showFields(editor, question); }, editor.question);
    ImGui::PopItemWidth();
    ImGui::SameLine();
    // The file panel's field always has the keyboard.
    const bool canEscape =
        !ImGui::GetIO().WantTextInput || std::holds_alternative<FileQuestion>(editor.question);
    if (button("Cancel") || (canEscape && isKeyPressed(ImGuiKey_Escape))) {
        editor.answer({});
    }
    if (editor.isAnswered()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace talus::examples
