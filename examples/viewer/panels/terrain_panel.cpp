#include "viewer/commands/adding.h"
#include "viewer/commands/asking.h"
#include "viewer/panels/material_fields.h"

namespace talus::examples {
namespace {

void listTerrains(const Panel& panel) {
    Chosen& chosen = panel.editor.chosen();
    const auto* mesh = chosen.objectAs<MeshIndex>();
    const std::size_t count = panel.scene.terrains.size();
    const std::size_t current =
        mesh != nullptr ? count + static_cast<std::size_t>(*mesh) : chosen.heightMap;
    showList("Terrains", count + panel.scene.meshTerrains.size(), [&](std::size_t index) {
        if (index >= count) {
            const MeshTerrain& terrain = panel.scene.meshTerrains[index - count];
            const std::string label =
                labelOf(terrain.mesh().desc().tag.name, "Mesh", index - count);
            if (showListRow(panel, label, terrain.layers().front().material, index == current)) {
                chosen.object = MeshIndex{index - count};
            }
            return;
        }
        const Terrain& terrain = panel.scene.terrains[index];
        const Material look = terrain.layerCount() > 0 ? terrain.layer(0).material : Material();
        if (showListRow(panel, labelOf({}, "Height map", index), look, index == current)) {
            chosen = {.heightMap = index};
        }
    });
}

void showTerrainButtons(const Panel& panel, TerrainIndex chosen) {
    Editor& editor = panel.editor;
    const auto addCopy = [&](auto terrain) {
        Transform transform = terrain.transform();
        transform.position.x += terrain.bounds().high.x - terrain.bounds().low.x;
        editor.change([&](io::Scene& scene) {
            orThrow(terrain.setTransform(transform));
            addTerrain(scene, terrain);
        });
    };
    if (button("Duplicate")) {
        chosen.kind == TerrainKind::Mesh ? addCopy(panel.scene.meshTerrains[chosen.index])
                                         : addCopy(panel.scene.terrains[chosen.index]);
    }
    ImGui::SameLine();
    if (button("Remove", panel.scene.order.size() > 1)) {
        editor.change([&](io::Scene& scene) { removeTerrain(scene, chosen); });
    }
}

void showHeights(Editor& editor, const Terrain& terrain) {
    const HeightMap& map = terrain.heightMap();
    const DVec2 extent = DVec2(map.samples() - 1) * map.spacing();
    ImGui::TextDisabled("%d x %d samples over %.0f x %.0f m", map.samples().x, map.samples().y,
                        extent.x, extent.y);
    ImGui::TextDisabled("From %.0f to %.0f m", map.bounds().low, map.bounds().high);
    ImGui::TextDisabled("%d x %d texels of paint", terrain.paintSize().x, terrain.paintSize().y);
    if (button("Resize...")) {
        editor.question = Resizing::of(terrain);
    }
}

void showBlending(Editor& editor, const Terrain& terrain) {
    const std::size_t index = editor.chosen().heightMap;
    float sharpness = terrain.heightBlend();
    editShare("Height blend", sharpness);
    if (sharpness != terrain.heightBlend()) {
        editor.changeTerrain(index,
                             [&](Terrain& changed) { return changed.setHeightBlend(sharpness); });
    }
    if (button("Colour map...")) {
        askForImage(editor, "Choose a colour map for the whole terrain",
                    [&editor](const Image& image) {
                        remakeTerrain(editor, [image](Terrain& changed, const Hooks&) {
                            return changed.setColorMap(image);
                        });
                    });
    }
    ImGui::SameLine();
    if (button("Remove it")) {
        editor.changeTerrain(index, [](Terrain& changed) { return changed.setColorMap({}); });
    }
}

void showLod(Editor& editor, const LodSettings& inUse) {
    // What is in use has been rounded, so levels are given anew.
    LodSettings lod = inUse;
    int quarters = lod.resolution / 4;
    ImGui::SliderInt("Resolution", &quarters, 1, 64, std::to_string(lod.resolution).c_str(),
                     ImGuiSliderFlags_NoInput);
    lod.resolution = 4 * quarters;
    editWithin("Root nodes", lod.rootGridSize, 1, 16);
    lod.levels = lod != inUse ? 0 : lod.levels;
    editWithin("Levels", lod.levels, 0, 16);
    if (bool byHand = !lod.ranges.empty(); ImGui::Checkbox("Ranges by hand", &byHand)) {
        lod.ranges.assign(byHand ? 1 : 0, 200);
    }
    if (!lod.ranges.empty()) {
        editWithin("Finest to", lod.ranges[0], 10, 20000, "%.0f m");
        // The others double from it.
        lod.ranges.resize(lod.ranges != inUse.ranges ? 1 : lod.ranges.size());
    }
    if (lod != inUse) {
        editor.changeTerrain(editor.chosen().heightMap,
                             [&](Terrain& changed) { return changed.setLod(lod); });
    }
}

void showHeightMap(Editor& editor, const Terrain& terrain) {
    Transform transform = terrain.transform();
    editTransform(transform);
    if (transform != terrain.transform()) {
        editor.changeTerrain(editor.chosen().heightMap,
                             [&](Terrain& changed) { return changed.setTransform(transform); });
    }
    if (showSection("Size")) {
        showHeights(editor, terrain);
    }
    if (showSection("Paint")) {
        showBlending(editor, terrain);
    }
    if (showSection("Level of detail")) {
        showLod(editor, terrain.lod());
    }
}

void showMeshTerrain(const Panel& panel, std::size_t index) {
    const MeshTerrain& terrain = panel.scene.meshTerrains[index];
    showMeshTransform(panel, index);
    showHint(std::to_string(terrain.mesh().desc().faces.size()) + " triangles");
    showMeshLayers(panel, terrain.mesh(), terrain.layers(),
                   [&](std::size_t slot) -> Apply<MeshLayer> {
                       return [&editor = panel.editor, index, slot, mesh = terrain.mesh()](
                                  const std::function<void(MeshLayer&)>& change) {
                           editor.change([&](io::Scene& scene) {
                               if (index < scene.meshTerrains.size() &&
                                   scene.meshTerrains[index].mesh() == mesh) {
                                   MeshLayer layer = scene.meshTerrains[index].layers()[slot];
                                   change(layer);
                                   orThrow(scene.meshTerrains[index].setLayer(slot, layer));
                               }
                           });
                       };
                   });
}

} // namespace

void showMeshTransform(const Panel& panel, std::size_t index) {
    Transform transform = panel.scene.meshTerrains[index].transform();
    editTransform(transform);
    if (transform != panel.scene.meshTerrains[index].transform()) {
        panel.editor.change([&](io::Scene& scene) {
            orThrow(scene.meshTerrains.at(index).setTransform(transform));
        });
    }
}

void showTerrains(const Panel& panel) {
    if (panel.scene.order.empty()) {
        showHint("Nothing is open. Drop a file on the window, or use the File menu.");
        return;
    }
    listTerrains(panel);
    const auto* mesh = panel.editor.chosen().objectAs<MeshIndex>();
    if (mesh != nullptr || panel.terrain() == nullptr) {
        const std::size_t index = mesh != nullptr ? static_cast<std::size_t>(*mesh) : 0;
        showTerrainButtons(panel, {TerrainKind::Mesh, index});
        showMeshTerrain(panel, index);
    } else {
        const Terrain& terrain = *panel.terrain();
        showTerrainButtons(panel, {TerrainKind::HeightMap, panel.editor.chosen().heightMap});
        showHeightMap(panel.editor, terrain);
    }
}

} // namespace talus::examples
