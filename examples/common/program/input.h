#pragma once

#include "common/program/command_line.h"

#include <talus/io/height_file.h>
#include <talus/io/scene.h>

namespace talus::examples {

/// What a program is to open.
struct Input {
    std::string path{}; ///< A scene, heights or a mesh file. Empty: the built-in sample.
    io::HeightFileDesc heightFile{};
    io::TileLayout tiles{};

    bool isSample() const { return path.empty(); }
};

/// Adds INPUT, and the flags that describe a bare height file.
void addInputOptions(Command& command, Input& input, Command::Need need);

/// Whether a bare height file gets its built-in layers, and a folder of tiles its paint. Both
/// take a moment.
enum class BuiltInLayers { Add, Skip };

io::Scene loadInput(const Input& input, const Hooks& hooks,
                    BuiltInLayers layers = BuiltInLayers::Add);

} // namespace talus::examples
