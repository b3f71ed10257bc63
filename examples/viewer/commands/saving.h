#pragma once

// Files are written in the background, from a copy, so editing can go on meanwhile.

#include "viewer/editor/editor.h"

namespace talus::examples {

/// To the file that the document came from if that is a world or a scene, and otherwise as saveAs.
/// `then` follows only if all went well.
void save(Editor& editor, const Action& then = {});
void saveAs(Editor& editor, const Action& then = {});
/// As a scene with its images if `path` ends in .toml, and otherwise as a world.
void saveTo(Editor& editor, const std::string& path, const Action& then = {});

/// Does `action` at once if nothing is unsaved, and otherwise asks.
void afterSavingWork(Editor& editor, const Action& action);
void requestClose(Editor& editor);

/// Asks where to.
void exportAs(Editor& editor, const Export& what);
/// Under a new name, beside the document.
void saveScreenshot(Editor& editor, const Image& picture);

} // namespace talus::examples
