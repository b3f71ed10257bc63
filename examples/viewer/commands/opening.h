#pragma once

// All of these work in the background, and leave the open document as it is if they fail.

#include "viewer/editor/editor.h"

namespace talus::examples {

/// For the program's argument. It asks only for what it cannot do without.
void openAtStart(Editor& editor, const Input& input);

/// For what was dropped or chosen. It asks for what a height file does not say. A folder of
/// material maps becomes a layer.
void openPath(Editor& editor, const std::string& path);
void askToOpen(Editor& editor);

/// For an input that says all there is to say, such as the sample.
void openAsGiven(Editor& editor, const Input& input);
void importHeights(Editor& editor, const ImportQuestion& answered);
void openNew(Editor& editor, const NewTerrain& desc);

/// Call it now and then. If the document's files have changed, it reads them again, or asks first
/// if that would lose any work.
void reloadIfChanged(Editor& editor);

} // namespace talus::examples
