#include "viewer/commands/asking.h"
#include "viewer/panels/panels.h"
#include "viewer/panels/widgets.h"

namespace talus::examples {
namespace {

constexpr std::array<Choice<ToolGroup>, 6> toolGroups{{{"Camera (V)", ToolGroup::Look},
                                                       {"Sculpt (B)", ToolGroup::Sculpt},
                                                       {"Paint (P)", ToolGroup::Paint},
                                                       {"Holes (O)", ToolGroup::Holes},
                                                       {"Foliage (I)", ToolGroup::Foliage},
                                                       {"Objects (M)", ToolGroup::Objects}}};

constexpr std::array<Choice<tool::Stamp::Mode>, 4> stampModes{
    {{"add", tool::Stamp::Mode::Add},
     {"replace", tool::Stamp::Mode::Replace},
     {"only raise", tool::Stamp::Mode::OnlyRaise},
     {"only lower", tool::Stamp::Mode::OnlyLower}}};

/// Buttons in rows of three, of which one is lit.
bool showToggle(const char* name, bool isOn, int place) {
    const float width =
        (ImGui::GetWindowContentRegionMax().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3;
    if (place % 3 != 0) {
        ImGui::SameLine();
    }
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered}) {
        ImGui::PushStyleColor(part, ImGui::GetStyleColorVec4(isOn ? ImGuiCol_ButtonActive : part));
    }
    const bool isPressed = ImGui::Button(name, {width, ems(1.7f)});
    ImGui::PopStyleColor(2);
    return isPressed;
}

void chooseTool(ToolSettings& tools) {
    const ToolGroup current = infoOf(tools.kind).group;
    for (int place = 0; const auto& [name, group] : toolGroups) {
        if (showToggle(name, group == current, place++) && group != current) {
            tools.chooseGroup(group);
        }
    }
    ImGui::Separator();
    for (int place = 0; const ToolInfo& tool : allTools()) {
        if (tool.group == current && current != ToolGroup::Look &&
            showToggle(tool.name, tool.kind == tools.kind, place++)) {
            tools.kind = tool.kind;
        }
    }
    const ToolInfo& tool = infoOf(tools.kind);
    showHint(tool.hint + (tool.inverse != tool.kind
                              ? std::string(" With Ctrl: ") + infoOf(tool.inverse).name + "."
                              : ""));
}

/// `image` is one of the editor's.
void chooseToolImage(const Panel& panel, const char* label, Image& image) {
    ImGui::PushID(label);
    if (button("Choose...")) {
        askForImage(panel.editor, label, [&image](const Image& chosen) { image = chosen; });
    }
    ImGui::SameLine();
    if (button("Round", !image.empty())) {
        image = {};
    }
    ImGui::SameLine();
    if (!image.empty()) {
        ImGui::Image(idOf(panel.thumbnails.of(image)),
                     {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
        ImGui::SameLine();
    }
    ImGui::TextUnformatted(label);
    ImGui::PopID();
}

void showOwnSettings(const Panel& panel, ToolSettings& tools) {
    switch (tools.kind) {
    case ToolKind::Flatten:
        editOptional("To a set height", tools.flattenHeight, 0,
                     [](double& height) { editNumber("Height", height, 0.5f, "%.2f m"); });
        break;
    case ToolKind::Terrace:
        editWithin("Step", tools.terrace.meters, 0.1, 500, "%.1f m");
        editShare("Tread", tools.terrace.tread);
        break;
    case ToolKind::Noise:
        editWithin("Bump width", tools.noiseRadii, 0.05f, 2, "%.2f radii");
        editNumber("Seed", tools.noiseSeed, 0.1f);
        break;
    case ToolKind::Stamp: choose("Mode", stampModes, tools.stampMode); [[fallthrough]];
    case ToolKind::AddModifier:
        editWithin("Height", tools.reliefRadii, -2, 2, "%.2f radii");
        chooseToolImage(panel, "Relief", tools.relief);
        break;
    case ToolKind::Slide:
        editWithin("Steepest", tools.slide.angle, 0, 90, "%.0f deg");
        editWithin("Iterations", tools.slide.iterations, 1, 64);
        break;
    case ToolKind::Rain: editWithin("Amount", tools.rain.rain, 0.1f, 8, "%.1f"); break;
    case ToolKind::Tint: ImGui::ColorEdit3("Colour", &tools.tint.color.x); break;
    case ToolKind::Plant: editShare("Of its density", tools.foliageDensity); break;
    case ToolKind::AddMesh:
        if (button(tools.model ? "Choose another model..." : "Choose a model...")) {
            askForModel(panel.editor, [&tools](const io::Model& model, const std::string&) {
                tools.model = orThrow(MeshTerrain::create(model.mesh, {.layers = model.layers}));
            });
        }
        break;
    default: break;
    }
}

void showBrushLimits(const Panel& panel, const Terrain& terrain, Brush& brush) {
    chooseToolImage(panel, "Shape", brush.shape);
    editWithin("Rotation", brush.rotation, -180, 180, "%.0f deg");
    editRule("Only on slopes", brush.slope, {30, 90}, RuleUnit::Degrees);
    editRule("Only at altitudes", brush.altitude, upperHalfOf(terrain), RuleUnit::Meters);
}

void showRoad(Editor& editor, const Terrain& terrain, const RoadPointId& id, const Road& road) {
    Road copy = road;
    editWithin("Width", copy.width, 0.5, 200, "%.1f m");
    editWithin("Shoulder", copy.falloff, 0, 200, "%.1f m");
    chooseLayerId("Surface", terrain, copy.layer);
    editNumber("Point", copy.points[id.point].position, 0.2f, "%.1f");
    editWithin("Banking", copy.points[id.point].banking, -45, 45, "%.0f deg");
    if (copy != road) {
        editor.changeTerrain(editor.chosen().heightMap,
                             [&](Terrain& changed) { return changed.setRoad(id.road, copy); });
    }
}

void showModifier(Editor& editor, const ModifierId& id, const HeightModifier& modifier) {
    HeightModifier copy = modifier;
    editNumber("Column, row", copy.position, 0.3f);
    editNumber("Its height", copy.scale, 0.3f, "%.1f m");
    if (copy != modifier) {
        editor.changeTerrain(editor.chosen().heightMap,
                             [&](Terrain& changed) { return changed.setModifier(id, copy); });
    }
}

void showChosenObject(const Panel& panel) {
    Editor& editor = panel.editor;
    Chosen chosen = editor.chosen();
    chosen.fitTo(panel.scene);
    if (!chosen.object || !showSection("Chosen")) {
        return;
    }
    if (const auto* point = chosen.objectAs<RoadPointId>()) {
        showRoad(editor, *panel.terrain(), *point, panel.terrain()->road(point->road).value());
    } else if (const auto* modifier = chosen.objectAs<ModifierId>()) {
        showModifier(editor, *modifier, panel.terrain()->modifier(*modifier).value());
    } else {
        showMeshTransform(panel, static_cast<std::size_t>(*chosen.objectAs<MeshIndex>()));
    }
    if (button("Delete")) {
        editor.removeChosenObject();
    }
}

} // namespace

void showTools(const Panel& panel) {
    ToolSettings& tools = panel.editor.tools;
    chooseTool(tools);
    const ToolGroup group = infoOf(tools.kind).group;
    if (group == ToolGroup::Look) {
        choose("Camera", cameraModes, panel.editor.preferences.cameraMode);
        showHint("With any tool, the right button turns, the middle one pans and the wheel zooms. "
                 "F1 lists all controls.");
    }
    if (usesBrush(tools.kind) || tools.kind == ToolKind::AddModifier) {
        editWithin("Radius  [ ]", tools.brush.radius, 0.2, 5000, "%.1f m");
    }
    if (usesBrush(tools.kind) && group != ToolGroup::Holes) {
        if (tools.kind != ToolKind::Ramp && tools.kind != ToolKind::Stamp) {
            editShare("Strength  { }", tools.brush.strength);
        }
        editShare("Falloff", tools.brush.falloff);
    }
    showOwnSettings(panel, tools);
    if (group == ToolGroup::Objects) {
        showChosenObject(panel);
    }
    const Terrain* terrain = panel.terrain();
    if (terrain == nullptr) {
        return;
    }
    if (tools.kind == ToolKind::Paint) {
        chooseLayer(panel, *terrain);
    } else if (group == ToolGroup::Foliage) {
        chooseFoliage(panel, *terrain);
    }
    if (usesBrush(tools.kind) && showSection("Shape and limits", false)) {
        showBrushLimits(panel, *terrain, tools.brush);
    }
}

} // namespace talus::examples
