#include "viewer/commands/adding.h"
#include "viewer/commands/asking.h"
#include "viewer/panels/material_fields.h"

#include <cmath>

namespace talus::examples {
namespace {

Apply<Layer> applyToLayer(Editor& editor, LayerId id) {
    return [&editor, id,
            heightMap = editor.chosen().heightMap](const std::function<void(Layer&)>& change) {
        editor.changeTerrain(heightMap, [&](Terrain& terrain) -> Result<> {
            const std::optional<std::size_t> index = terrain.findLayer(id);
            if (!index) {
                return {};
            }
            Layer layer = terrain.layer(*index);
            change(layer);
            return terrain.setLayer(*index, layer);
        });
    };
}

void showLayerSources(Editor& editor) {
    if (ImGui::MenuItem("From a folder of maps...")) {
        askForFile(editor, {.title = "Choose a folder with a material's maps",
                            .kind = FileRequest::Kind::Folder,
                            .endings = imageEndings(),
                            .use = [&editor](const std::string& folder) {
                                addLayerFromFolder(editor, folder);
                            }});
    }
    if (ImGui::MenuItem("From one image...")) {
        askForImage(editor, "Choose a colour map",
                    [&editor](const Image& image) { addLayer(editor, {}, {.color = image}); });
    }
    if (ImGui::MenuItem("A plain colour")) {
        addLayer(editor, {}, {.tint = {0.3f, 0.2f, 0.1f}});
    }
    ImGui::Separator();
    for (const auto& [name, which] : builtInMaterials) {
        if (ImGui::MenuItem(name)) {
            addBuiltInLayer(editor, which);
        }
    }
}

void showLayerButtons(Editor& editor, std::size_t count) {
    Chosen& chosen = editor.chosen();
    const std::size_t index = chosen.layer;
    const auto moveTo = [&](std::size_t place) {
        editor.changeTerrain(chosen.heightMap,
                             [&](Terrain& terrain) { return terrain.moveLayer(index, place); });
        chosen.layer = place;
    };
    if (button("Add...")) {
        ImGui::OpenPopup("Add a layer");
    }
    if (ImGui::BeginPopup("Add a layer")) {
        showLayerSources(editor);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (button("Up", index > 0)) {
        moveTo(index - 1);
    }
    ImGui::SameLine();
    if (button("Down", index + 1 < count)) {
        moveTo(index + 1);
    }
    ImGui::SameLine();
    if (button("Remove", count > 0)) {
        editor.changeTerrain(chosen.heightMap,
                             [&](Terrain& terrain) { return terrain.removeLayer(index); });
    }
}

void showLayer(const Panel& panel, const Terrain& terrain, std::size_t index) {
    const Layer& layer = terrain.layer(index);
    const Apply<Layer> apply = applyToLayer(panel.editor, terrain.layerId(index));
    editCopy(layer, apply, [](Layer& copy) {
        editText("Name", copy.name);
        editNumber("Host's value", copy.userValue, 0.1f);
    });
    if (showSection("Material")) {
        showMaterial(panel, layer.material, narrowed(apply, &Layer::material));
    }
    if (showSection("Tiling", false)) {
        editCopy(layer, apply, [](Layer& copy) { editTiling(copy.tiling); });
    }
    if (showSection("Where it shows", false)) {
        showHint("With a mask or a rule, it covers the layers above it in the list. Brushed paint "
                 "covers all.");
        editCopy(layer, apply, [&](Layer& copy) {
            editRule("By slope", copy.slope, {30, 90}, RuleUnit::Degrees);
            editRule("By altitude", copy.altitude, upperHalfOf(terrain), RuleUnit::Meters);
        });
        showMask(panel, "Mask", layer.mask, narrowed(apply, &Layer::mask));
        showMask(panel, "Weight map", layer.weight, narrowed(apply, &Layer::weight));
    }
}

} // namespace

Rule upperHalfOf(const Terrain& terrain) {
    const HeightRange heights = terrain.heightMap().bounds();
    const double scale = std::abs(terrain.transform().scale.y);
    return {static_cast<float>(scale * (heights.low + heights.high) / 2),
            static_cast<float>(scale * heights.high)};
}

void chooseLayer(const Panel& panel, const Terrain& terrain) {
    std::size_t& chosen = panel.editor.chosen().layer;
    showList("Layers", terrain.layerCount(), [&](std::size_t index) {
        const Layer& layer = terrain.layer(index);
        chosen =
            showListRow(panel, labelOf(layer.name, "Layer", index), layer.material, index == chosen)
                ? index
                : chosen;
    });
}

void chooseLayerId(const char* label, const Terrain& terrain, std::optional<LayerId>& id) {
    const std::size_t now = id ? terrain.findLayer(*id).value_or(unlimited) : unlimited;
    const auto nameAt = [&](std::size_t index) {
        return labelOf(terrain.layer(index).name, "Layer", index);
    };
    if (!ImGui::BeginCombo(label, now != unlimited ? nameAt(now).c_str()
                                  : id             ? "(removed)"
                                                   : "(none)")) {
        return;
    }
    if (ImGui::Selectable("(none)", !id)) {
        id.reset();
    }
    for (std::size_t index = 0; index < terrain.layerCount(); ++index) {
        if (ImGui::Selectable((nameAt(index) + "##" + std::to_string(index)).c_str(),
                              index == now)) {
            id = terrain.layerId(index);
        }
    }
    ImGui::EndCombo();
}

void showLayers(const Panel& panel) {
    const Terrain* terrain = panel.terrain();
    if (terrain == nullptr) {
        showHint("These are a height map's. A mesh's materials are on the Terrain tab.");
        return;
    }
    chooseLayer(panel, *terrain);
    const std::size_t index = panel.editor.chosen().layer;
    showLayerButtons(panel.editor, terrain->layerCount());
    if (index < terrain->layerCount()) {
        showLayer(panel, *terrain, index);
    }
}

} // namespace talus::examples
