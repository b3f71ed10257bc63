#pragma once

#include "sample/materials.h"
#include "viewer/document/nursery.h"
#include "viewer/editor/editor.h"

namespace talus::examples {

inline constexpr std::array<Choice<Layer Materials::*>, 4> builtInMaterials{
    {{"Grass", &Materials::grass},
     {"Rock", &Materials::rock},
     {"Sand", &Materials::sand},
     {"Snow", &Materials::snow}}};

// Each adds to the chosen height map, and chooses what it has added.

/// It repeats every four metres.
void addLayer(Editor& editor, const std::string& name, const Material& material);
void addLayerFromFolder(Editor& editor, const std::string& folder);
void addBuiltInLayer(Editor& editor, Layer Materials::* which);

void addFoliage(Editor& editor, const FoliageLayer& layer);
void addBuiltInFoliage(Editor& editor, MakePlant make);

/// For a change to the chosen height map that takes as long as the map is large. It is made in the
/// background, and dropped if the map has been edited meanwhile.
void remakeTerrain(Editor& editor, const std::function<Result<>(Terrain&, const Hooks&)>& remake);
void resize(Editor& editor, const Resizing& to);

} // namespace talus::examples
