#include "viewer/panels/material_fields.h"

#include "program/paths.h"
#include "viewer/commands/asking.h"

#include <talus/io/image_file.h>

#include <glm/common.hpp>
#include <glm/exponential.hpp>

namespace talus::examples {
namespace {

constexpr std::array<Choice<Axis>, 6> axes{{{"-y", Axis::NegativeY},
                                            {"+y", Axis::PositiveY},
                                            {"-z", Axis::NegativeZ},
                                            {"+z", Axis::PositiveZ},
                                            {"-x", Axis::NegativeX},
                                            {"+x", Axis::PositiveX}}};
constexpr std::array<Choice<Filter>, 2> filters{
    {{"linear", Filter::Linear}, {"nearest", Filter::Nearest}}};
constexpr std::array<Choice<Wrap>, 3> wraps{
    {{"repeat", Wrap::Repeat}, {"mirror", Wrap::Mirror}, {"clamp", Wrap::Clamp}}};
constexpr std::array<Choice<Projection>, 3> projections{
    {{"planar", Projection::Planar}, {"cube", Projection::Cube}, {"uv", Projection::Uv}}};
constexpr std::array<Choice<NormalConvention>, 2> greens{
    {{"up (OpenGL)", NormalConvention::OpenGL}, {"down (DirectX)", NormalConvention::DirectX}}};

struct MapSlot {
    const char* name;
    Image Material::* image;
    PackedSlice Material::* packed; ///< What an image takes the place of.
};

constexpr std::array<MapSlot, 6> mapSlots{
    {{"Colour", &Material::color, &Material::packedColor},
     {"Norm.", &Material::normal, &Material::packedNormal},
     {"Height", &Material::height, &Material::packedColor},
     {"Rough", &Material::roughness, &Material::packedFinish},
     {"Metal", &Material::metallic, &Material::packedFinish},
     {"Occl.", &Material::occlusion, &Material::packedFinish}}};

ImU32 shownColorOf(const Vec3& linear) {
    const Vec3 shown = glm::pow(glm::clamp(linear, 0.0f, 1.0f), Vec3(1 / 2.2f));
    return ImColor(shown.r, shown.g, shown.b);
}

void showMapSlot(const Panel& panel, const MapSlot& slot, const Material& material,
                 const Apply<Material>& apply, float side) {
    const Image& image = material.*slot.image;
    const bool isPacked = !(material.*slot.packed).empty();
    const auto assign = [apply, slot](const Image& chosen) {
        apply([&](Material& changed) {
            changed.*slot.image = chosen;
            changed.*slot.packed = {};
        });
    };
    ImGui::PushID(slot.name);
    ImGui::BeginGroup();
    if (ImGui::Button(isPacked ? "packed" : "+", {side, side})) {
        askForImage(panel.editor, std::string(slot.name) + " map", assign);
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        assign({});
    }
    if (!image.empty()) {
        ImGui::GetWindowDrawList()->AddImage(idOf(panel.thumbnails.of(image)),
                                             ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
    }
    ImGui::TextDisabled("%s", slot.name);
    ImGui::EndGroup();
    ImGui::PopID();
}

} // namespace

void showList(const char* name, std::size_t count,
              const std::function<void(std::size_t)>& showRow) {
    if (count == 0) {
        return;
    }
    const float rows = std::min(static_cast<float>(count), 6.5f);
    ImGui::BeginChild(name, {0, rows * (ems(2) + ImGui::GetStyle().ItemSpacing.y)});
    for (std::size_t index = 0; index < count; ++index) {
        ImGui::PushID(static_cast<int>(index));
        showRow(index);
        ImGui::PopID();
    }
    ImGui::EndChild();
}

bool showListRow(const Panel& panel, const std::string& label, const Material& material,
                 bool isChosen) {
    const float side = ems(2);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 end(corner.x + side, corner.y + side);
    const bool isClicked = ImGui::Selectable("##row", isChosen, 0, {0, side});
    if (!ImGui::IsItemVisible()) {
        return isClicked;
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (!material.color.empty()) {
        list.AddImage(idOf(panel.thumbnails.of(material.color)), corner, end, {0, 0}, {1, 1},
                      shownColorOf(material.tint));
    } else {
        const PackedSlice& packed = material.packedColor;
        list.AddRectFilled(
            corner, end,
            shownColorOf(material.tint *
                         (packed.empty() ? Vec3(1) : Vec3(packed.desc().mean.value()))));
    }
    list.AddText({end.x + ems(0.5f), corner.y + ems(0.5f)}, ImGui::GetColorU32(ImGuiCol_Text),
                 label.c_str());
    return isClicked;
}

void showMaterial(const Panel& panel, const Material& material, const Apply<Material>& apply) {
    const float pitch = ImGui::GetContentRegionAvail().x / mapSlots.size();
    const float start = ImGui::GetCursorPosX();
    for (std::size_t i = 0; i < mapSlots.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(start + pitch * static_cast<float>(i));
        }
        showMapSlot(panel, mapSlots[i], material, apply, pitch - ems(0.3f));
    }
    showHint("Click to choose a map. A right click removes it.");
    editCopy(material, apply, [](Material& copy) {
        editLinearColor("Tint", copy.tint);
        editWithin("Normal strength", copy.normalStrength, 0, 4, "%.2f");
        choose("Normal's green", greens, copy.normalConvention);
        editShare("Roughness", copy.roughnessFactor);
        editShare("Metallic", copy.metallicFactor);
        editShare("Occlusion", copy.occlusionStrength);
        editWithin("Height strength", copy.heightStrength, 0, 4, "%.2f");
        editWithin("Displacement", copy.displacement, 0, 2, "%.2f m");
    });
}

void editTiling(Tiling& tiling) {
    if (!tiling.repeats) {
        const double before = 1 / std::max(std::abs(tiling.scale.x), 1e-9);
        double width = before;
        editWithin("Width", width, 0.05, 2000, "%.2f m");
        tiling.scale *= width > 0 ? before / width : 1;
        editNumber("Repeats a metre", tiling.scale, 0.002f);
    }
    editOptional("Fit to the terrain", tiling.repeats, DVec2(1),
                 [](DVec2& repeats) { editNumber("Repeats", repeats, 0.1f); });
    editNumber("Offset", tiling.offset, 0.005f);
    editWithin("Rotation", tiling.rotation, -180, 180, "%.0f deg");
    choose("Axis", axes, tiling.axis);
    choose("Filter", filters, tiling.filter);
    choose("Wrap", wraps, tiling.wrap);
    ImGui::Checkbox("Triplanar", &tiling.triplanar);
    flowOn("Distance tiling");
    ImGui::Checkbox("Distance tiling", &tiling.distanceTiling);
    ImGui::Checkbox("Hide repetition", &tiling.noTile);
}

void showMeshLayers(const Panel& panel, const TriangleMesh& mesh, std::span<const MeshLayer> layers,
                    const std::function<Apply<MeshLayer>(std::size_t slot)>& applyTo) {
    for (std::size_t slot = 0; slot < layers.size(); ++slot) {
        if (!ImGui::TreeNode(std::to_string(slot).c_str(), "%s",
                             labelOf(mesh.desc().slotNames[slot], "Slot", slot).c_str())) {
            continue;
        }
        const Apply<MeshLayer> apply = applyTo(slot);
        showMaterial(panel, layers[slot].material, narrowed(apply, &MeshLayer::material));
        editCopy(layers[slot], apply, [](MeshLayer& copy) {
            choose("Projection", projections, copy.projection);
            editTiling(copy.tiling);
            ImGui::Checkbox("Two-sided", &copy.twoSided);
            editShare("Alpha cutoff", copy.alphaCutoff);
        });
        ImGui::TreePop();
    }
}

void showMask(const Panel& panel, const char* label, const Mask& mask, const Apply<Mask>& apply) {
    Editor& editor = panel.editor;
    const auto load = [&editor, apply](const std::string& path) {
        editor.prepare("Reading " + fileNameOf(path), [apply, path](const Hooks& hooks) -> Action {
            return [apply, loaded = orThrow(io::loadMask(path, Channel::Red, {.hooks = hooks}))] {
                apply([&](Mask& changed) { changed = loaded; });
            };
        });
    };
    ImGui::PushID(label);
    if (button("Choose...")) {
        askForFile(editor, {.title = label, .endings = imageEndings(), .use = load});
    }
    ImGui::SameLine();
    if (button("Remove", !mask.empty())) {
        apply([](Mask& changed) { changed = {}; });
    }
    ImGui::SameLine();
    ImGui::TextUnformatted(label);
    ImGui::PopID();
}

} // namespace talus::examples
