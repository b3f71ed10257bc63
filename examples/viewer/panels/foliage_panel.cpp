#include "viewer/commands/adding.h"
#include "viewer/commands/asking.h"
#include "viewer/panels/material_fields.h"

namespace talus::examples {
namespace {

Apply<FoliageLayer> applyToFoliage(Editor& editor, FoliageId id) {
    return [&editor, id, heightMap = editor.chosen().heightMap](
               const std::function<void(FoliageLayer&)>& change) {
        editor.changeTerrain(heightMap, [&](Terrain& terrain) -> Result<> {
            const std::optional<std::size_t> index = terrain.findFoliage(id);
            if (!index) {
                return {};
            }
            FoliageLayer layer = terrain.foliage(*index);
            change(layer);
            return terrain.setFoliage(*index, layer);
        });
    };
}

void showFoliageSources(Editor& editor) {
    if (ImGui::MenuItem("From a model...")) {
        askForModel(editor, [&editor](const io::Model& model, const std::string& name) {
            addFoliage(editor, foliageOf(name, {{model.mesh, model.layers}}));
        });
    }
    if (ImGui::MenuItem("Cards from an image...")) {
        askForImage(editor, "Choose an image with alpha", [&editor](const Image& image) {
            addFoliage(editor, foliageOf("cards", {orThrow(foliageCards(image, 0.6f))}));
        });
    }
    ImGui::Separator();
    for (const auto& [name, make] : builtInPlants()) {
        if (ImGui::MenuItem(name)) {
            addBuiltInFoliage(editor, make);
        }
    }
}

void showFoliageButtons(Editor& editor, std::size_t count) {
    if (button("Add...")) {
        ImGui::OpenPopup("Add foliage");
    }
    if (ImGui::BeginPopup("Add foliage")) {
        showFoliageSources(editor);
        ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (button("Remove", count > 0)) {
        editor.changeTerrain(editor.chosen().heightMap, [&](Terrain& terrain) {
            return terrain.removeFoliage(editor.chosen().foliage);
        });
    }
}

void editGrowth(FoliageLayer& layer, const Terrain& terrain) {
    editWithin("Density", layer.density, 1e-5f, 100, "%.5f / sq m");
    chooseLayerId("Grows on", terrain, layer.growsOn);
    editRange("Slope", layer.slope.low, layer.slope.high, "%.0f deg", 0, 90);
    const Rule upper = upperHalfOf(terrain);
    editRange("Altitude", layer.altitude.low, layer.altitude.high, "%.0f m",
              2 * upper.low - upper.high - 1, upper.high + 1);
    editNumber("Seed", layer.seed.value(), 0.1f);
    editOptional("Keep off roads", layer.roadClearance, 1,
                 [](float& clearance) { editWithin("Clearance", clearance, 0, 30, "%.1f m"); });
    if (button("Clear all, to paint it")) {
        layer.densityMap = orThrow(Mask::even(terrain.paintSize(), 0));
    }
    flowOn("Fill");
    if (button("Fill", !layer.densityMap.empty())) {
        layer.densityMap = {};
    }
}

void editStance(FoliageLayer& layer) {
    editRange("Scale", layer.scale.low, layer.scale.high, "%.2f", 0.01f,
              std::max(10.0f, 2 * layer.scale.high));
    editWithin("Turns by", layer.yawJitter, 0, 360, "%.0f deg");
    editWithin("Leans by", layer.tiltJitter, 0, 60, "%.0f deg");
    editShare("Alignment", layer.alignment);
    editNumber("Offset", layer.offset, 0.01f, "%.2f m");
}

void editDrawing(FoliageLayer& layer) {
    editOptional("Own draw distance", layer.drawDistance, drawDistanceOf(layer),
                 [](float& distance) { editWithin("Distance", distance, 5, 20000, "%.0f m"); });
    editWithin("Minimum", layer.minDistance, 0, drawDistanceOf(layer), "%.0f m");
    editShare("Sway", layer.sway);
    editShare("Colour jitter", layer.tintJitter);
    ImGui::Checkbox("Drawn", &layer.drawn);
    ImGui::SameLine();
    ImGui::Checkbox("Casts shadows", &layer.castsShadows);
}

void showFoliageMesh(const Panel& panel, const FoliageMesh& mesh, std::size_t index,
                     const Apply<FoliageLayer>& applyToAll) {
    const Apply<FoliageMesh> apply = [applyToAll,
                                      index](const std::function<void(FoliageMesh&)>& change) {
        applyToAll([&](FoliageLayer& layer) { change(layer.meshes.at(index)); });
    };
    editCopy(mesh, apply, [&](FoliageMesh& copy) {
        if (index > 0) {
            editWithin("From", copy.from, 1, 5000, "%.0f m");
        }
        editShare("Rounding", copy.rounding);
    });
    showMeshLayers(panel, mesh.mesh, mesh.layers, [&](std::size_t slot) -> Apply<MeshLayer> {
        return [apply, slot](const std::function<void(MeshLayer&)>& change) {
            apply([&](FoliageMesh& changed) { change(changed.layers.at(slot)); });
        };
    });
}

void showFoliageMeshes(const Panel& panel, const FoliageLayer& layer,
                       const Apply<FoliageLayer>& apply) {
    for (std::size_t index = 0; index < layer.meshes.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        showHint(std::to_string(layer.meshes[index].mesh.desc().faces.size()) + " triangles");
        showFoliageMesh(panel, layer.meshes[index], index, apply);
        ImGui::Separator();
        ImGui::PopID();
    }
    if (button("Add a farther one...", layer.meshes.size() < FoliageLayer::meshLimit)) {
        askForModel(panel.editor, [apply](const io::Model& model, const std::string&) {
            apply([&](FoliageLayer& changed) {
                const float from = changed.meshes.empty() ? 0
                                                          : std::max(2 * changed.meshes.back().from,
                                                                     drawDistanceOf(changed) / 8);
                changed.meshes.push_back({model.mesh, model.layers, from});
            });
        });
    }
    flowOn("Remove the last");
    if (button("Remove the last", layer.meshes.size() > 1)) {
        apply([](FoliageLayer& changed) { changed.meshes.pop_back(); });
    }
}

void showFoliageLayer(const Panel& panel, const Terrain& terrain, std::size_t index) {
    const FoliageLayer& layer = terrain.foliage(index);
    const Apply<FoliageLayer> apply = applyToFoliage(panel.editor, terrain.foliageId(index));
    editCopy(layer, apply, [](FoliageLayer& copy) {
        editText("Name", copy.name);
        editNumber("Host's value", copy.userValue, 0.1f);
    });
    if (showSection("Where it grows")) {
        editCopy(layer, apply, [&](FoliageLayer& copy) { editGrowth(copy, terrain); });
        showMask(panel, "Density map", layer.densityMap,
                 narrowed(apply, &FoliageLayer::densityMap));
    }
    if (showSection("How it stands", false)) {
        editCopy(layer, apply, editStance);
    }
    if (showSection("How it is drawn", false)) {
        editCopy(layer, apply, editDrawing);
    }
    if (showSection("Meshes", false)) {
        showFoliageMeshes(panel, layer, apply);
    }
}

} // namespace

void chooseFoliage(const Panel& panel, const Terrain& terrain) {
    std::size_t& chosen = panel.editor.chosen().foliage;
    showList("Foliage", terrain.foliageCount(), [&](std::size_t index) {
        const FoliageLayer& layer = terrain.foliage(index);
        // Its leaves, if it has any.
        const bool hasLook = !layer.meshes.empty() && !layer.meshes[0].layers.empty();
        const Material look =
            hasLook ? std::ranges::max(layer.meshes[0].layers, {}, &MeshLayer::alphaCutoff).material
                    : Material();
        chosen = showListRow(panel, labelOf(layer.name, "Foliage", index), look, index == chosen)
                     ? index
                     : chosen;
    });
}

void showFoliage(const Panel& panel) {
    const Terrain* terrain = panel.terrain();
    if (terrain == nullptr) {
        showHint("Foliage grows on a height map, and there is none.");
        return;
    }
    chooseFoliage(panel, *terrain);
    const std::size_t index = panel.editor.chosen().foliage;
    showFoliageButtons(panel.editor, terrain->foliageCount());
    if (index < terrain->foliageCount()) {
        showFoliageLayer(panel, *terrain, index);
    } else {
        showHint("Add grass, rocks or trees. They grow all over the map, until you limit or paint "
                 "them.");
    }
}

} // namespace talus::examples
