#pragma once

#include "viewer/editor/editor.h"
#include "viewer/panels/counts.h"
#include "viewer/panels/textures.h"

namespace talus::examples {

/// What the panels have in one frame.
struct Panel {
    Editor& editor;
    /// A copy, so that what a panel refers to outlasts the changes that it makes.
    io::Scene scene;
    const Counts& counts;
    Thumbnails& thumbnails;

    /// The chosen height map. May be null.
    const Terrain* terrain() const { return editor.chosen().terrainIn(scene); }
};

/// What the panels leave of the window. Call it within a frame of Dear ImGui.
Rect sceneArea(const Editor& editor);
/// Declares the scene's picture and the guides on it to Dear ImGui.
void declareScene(Editor& editor, const Lens& lens, const Guides& guides);
/// The same for all else.
void declarePanels(const Panel& panel);

// Its parts.

void showMenuBar(const Panel& panel);
void showTools(const Panel& panel);
void showTerrains(const Panel& panel);
void showLayers(const Panel& panel);
void showFoliage(const Panel& panel);
void showViewSettings(const Panel& panel);
/// What is resident, with a map of each streamed height map. Nothing where nothing is streamed.
void showStreaming(const OpenInput& input, const DVec3& eye, const Counts& counts);
void showQuestion(Editor& editor);
void showFileQuestion(Editor& editor, FileQuestion& question);
void showNotices(Editor& editor);
void showProgress(Editor& editor);
void showHelp(Editor& editor);

/// Lists to choose from, with thumbnails.
void chooseLayer(const Panel& panel, const Terrain& terrain);
void chooseFoliage(const Panel& panel, const Terrain& terrain);
void showMeshTransform(const Panel& panel, std::size_t index);
/// A rule of altitude to start from.
Rule upperHalfOf(const Terrain& terrain);
/// One of the terrain's layers, or none.
void chooseLayerId(const char* label, const Terrain& terrain, std::optional<LayerId>& id);

} // namespace talus::examples
