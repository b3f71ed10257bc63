#pragma once

#include "program/command_line.h"

#include <talus/frame.h>
#include <talus/io/height_file.h>
#include <talus/io/scene.h>

namespace talus::examples {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20U;

/// What a program is to open.
struct Input {
    std::string path{};     ///< A scene, a world, heights or a mesh file. Empty: built-in ground.
    bool generated = false; ///< Whether that is the generated world, and not the sample.
    io::HeightFileDesc heightFile{};
    io::TileLayout tiles{};
    std::optional<std::size_t> memoryBudget{}; ///< Bytes, for the CPU and again for the GPU.

    enum class Kind { Sample, Generated, World, Mesh, Scene, Heights };

    /// It may look at the start of the file. Throws a UsageError if the flags do not suit that.
    Kind kind() const;
    std::string name() const;
    RendererSettings rendererSettings() const;
};

/// Adds INPUT, the memory budget, and the flags that describe a bare height file.
void addInputOptions(Command& command, Input& input, Command::Need need);

/// What a command needs of its input.
struct InputUse {
    /// What bare heights are given. Each takes a moment.
    enum class Layers {
        None,
        Painted,          ///< Those of a folder of tiles.
        PaintedOrBuiltIn, ///< Failing those, the built-in ones.
    };
    Layers layers = Layers::PaintedOrBuiltIn;

    /// Whether it goes through the map once, and so gains nothing from keeping many tiles.
    bool singlePass = false;

    /// See io::ReadOptions. Empty: the system's temporary folder if there is a budget, or none.
    std::string spillFolder{};
    std::function<void(std::string_view path)> beforeOpening{}; ///< Likewise.
};

struct OpenInput {
    Streamer streamer;      ///< It has no tiles, unless some map is streamed.
    std::size_t budget = 0; ///< The streamer's.
    io::Scene scene{};
    Tag tag{};                              ///< A world's.
    std::optional<std::uint64_t> worldId{}; ///< Likewise.
    bool awaitsBuiltInLayers = false;       ///< It is bare heights, and they were not asked for.
};

OpenInput openInput(const Input& input, const Hooks& hooks, const InputUse& use = {});

/// Among the values of a world's tag, this stands for the built-in layers, which would take more
/// room than many a height map.
inline constexpr const char* builtInLayersKey = "talus.built_in_layers";

} // namespace talus::examples
