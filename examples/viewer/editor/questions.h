#pragma once

#include "program/input.h"
#include "viewer/document/export.h"
#include "viewer/document/folder_view.h"
#include "viewer/document/new_terrain.h"
#include "viewer/document/resizing.h"

#include <variant>

namespace talus::examples {

using Action = std::function<void()>;

/// Some buttons, and one more that cancels. Enter takes the first.
struct Confirmation {
    std::string title;
    std::string text;
    std::vector<std::pair<std::string, Action>> answers;
};

struct FileRequest {
    enum class Kind { File, FileOrFolder, Folder, NewFile };

    std::string title;
    Kind kind = Kind::File;
    std::vector<std::string> endings{}; ///< For a new file, the first is the usual one.
    std::string name{};                 ///< What the field holds.
    std::function<void(const std::string& path)> use{};
};

struct FileQuestion {
    FileRequest request;
    FolderView view;
};

/// What a bare height file does not say.
struct ImportQuestion {
    Input input;
    std::optional<IVec2> samples{}; ///< Known once it has been read.
    bool isRaw = false;
    std::string trouble{}; ///< Why it could not be read so far.
};

/// What the window is asking, if anything.
using Question = std::variant<std::monostate, Confirmation, FileQuestion, ImportQuestion,
                              NewTerrain, Resizing, Export>;

} // namespace talus::examples
