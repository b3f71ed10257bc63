#pragma once

#include "viewer/editor/editor.h"

#include <talus/io/model_file.h>

namespace talus::examples {

/// Opens the file panel.
void askForFile(Editor& editor, const FileRequest& request);

/// For when its button or Enter is pressed. A folder's name is entered, and an empty name stands
/// for the folder on show. Before it names a file that is to be replaced, it asks again.
void acceptFile(Editor& editor, FileQuestion& question);

/// Both load in the background, and then call `use` if the document is still open.
void askForImage(Editor& editor, const std::string& title,
                 const std::function<void(const Image&)>& use);
void askForModel(Editor& editor,
                 const std::function<void(const io::Model&, const std::string& name)>& use);

std::vector<std::string> imageEndings();

} // namespace talus::examples
