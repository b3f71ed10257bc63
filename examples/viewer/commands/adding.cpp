#include "viewer/commands/adding.h"

#include "program/paths.h"

#include <talus/io/material_folder.h>

#include <cmath>
#include <utility>

namespace talus::examples {
namespace {

void appendLayer(Editor& editor, const Layer& layer) {
    editor.changeTerrain(editor.chosen().heightMap, [&](Terrain& terrain) -> Result<> {
        TALUS_TRY(terrain.addLayer(layer));
        editor.chosen().layer = terrain.layerCount() - 1;
        return {};
    });
    editor.tools.kind = ToolKind::Paint;
}

} // namespace

void addLayer(Editor& editor, const std::string& name, const Material& material) {
    appendLayer(editor, {.name = name, .material = material, .tiling = {.scale = DVec2(0.25)}});
}

void addLayerFromFolder(Editor& editor, const std::string& folder) {
    editor.prepare(
        "Reading " + fileNameOf(folder), [&editor, folder](const Hooks& hooks) -> Action {
            return [&editor, folder,
                    material = orThrow(io::loadMaterialFolder(folder, {.hooks = hooks}))] {
                addLayer(editor, fileNameOf(folder), material);
            };
        });
}

void addBuiltInLayer(Editor& editor, Layer Materials::* which) {
    editor.prepare("Making a material", [&editor, which](const Hooks& hooks) -> Action {
        return
            [&editor, layer = orThrow(makeMaterials(hooks)).*which] { appendLayer(editor, layer); };
    });
}

void addFoliage(Editor& editor, const FoliageLayer& layer) {
    editor.changeTerrain(editor.chosen().heightMap, [&](Terrain& terrain) -> Result<> {
        TALUS_TRY(terrain.addFoliage(layer));
        editor.chosen().foliage = terrain.foliageCount() - 1;
        return {};
    });
    editor.tools.kind = ToolKind::Clear;
    if (layer.drawn) {
        editor.notices.add(Notice::Kind::Note,
                           "It grows all over the map, and is drawn within " +
                               std::to_string(std::lround(drawDistanceOf(layer))) +
                               " m. The walking camera (C) goes there.");
    }
}

void addBuiltInFoliage(Editor& editor, MakePlant make) {
    editor.prepare("Making a plant", [&editor, make](const Hooks& hooks) -> Action {
        return [&editor, layer = make(hooks)] { addFoliage(editor, layer); };
    });
}

void remakeTerrain(Editor& editor, const std::function<Result<>(Terrain&, const Hooks&)>& remake) {
    const std::size_t index = editor.chosen().heightMap;
    editor.prepare(
        "Changing the terrain",
        [&editor, index, remake, before = editor.bench().terrain()](const Hooks& hooks) -> Action {
            Terrain after = before;
            orThrow(remake(after, hooks));
            return [&editor, index, before, after] {
                editor.changeTerrain(index, [&](Terrain& terrain) {
                    if (std::exchange(terrain, after) != before) {
                        throw Failure("the terrain was edited meanwhile, so it stays as it is");
                    }
                    return Result<>();
                });
            };
        });
}

void resize(Editor& editor, const Resizing& to) {
    remakeTerrain(editor, [to](Terrain& terrain, const Hooks& hooks) {
        return resizeTerrain(terrain, to, hooks);
    });
}

} // namespace talus::examples
