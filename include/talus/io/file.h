#pragma once

// Throughout talus::io, paths are UTF-8, and any thread may call any function.

#include <talus/export.h>
#include <talus/hooks.h>
#include <talus/packing_check.h>
#include <talus/result.h>
#include <talus/streaming.h>
#include <talus/vectors.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace talus::io {

/// What a file may ask for. Anything larger is refused before memory is taken for it.
struct Limits {
    std::uint64_t pixels = std::uint64_t{1} << 33U;    ///< In one image.
    std::uint64_t bytes = std::uint64_t{1} << 35U;     ///< In one file, and in one decoded image.
    std::uint64_t triangles = std::uint64_t{1} << 28U; ///< In one model, with all its instances.
    int nesting = 128;                                 ///< In TOML and JSON, and of glTF's nodes.
};

/// A file that is open for reading, for as long as a copy of this is kept.
struct OpenFile {
    std::uint64_t size = 0;
    /// Fills `into` from `offset`, within the file. Several threads may call it at once.
    std::function<Result<>(std::uint64_t offset, std::span<std::byte> into)> read{};

    /// For an archive that gives only whole files.
    TALUS_IO_API static OpenFile holding(std::vector<std::byte> content);
};

/// Whether the tiles with the lowest y lie at the top of the map, or at its bottom.
enum class TileRows { TopFirst, BottomFirst };

/// How a set of tiles fits together; see tile_set.h. What is left open is told from their seams.
struct TileLayout {
    /// The columns, or rows, that two neighbours both have: 1 for shared borders.
    std::optional<int> overlap{};
    std::optional<TileRows> rows{};
    /// If given, `overlap` holds only for tiles of this size. Paint of 512 a side does not share
    /// its borders just because heights of 513 do.
    std::optional<IVec2> tileSize{};

    bool operator==(const TileLayout&) const = default;
};

struct ReadOptions {
    /// Whatever is loaded is made with these. Every reader tells Hooks::progress, which can cancel.
    Hooks hooks{};

    /// Opens every file, from an archive perhaps. It is called on the calling thread, also for
    /// companions such as a .prj that may not exist, and its errors need not name the path. Empty:
    /// files come from the file system.
    std::function<Result<OpenFile>(std::string_view path)> openFile{};

    /// Hears of each file before it is opened, on the calling thread: for a host that reloads what
    /// has changed, or packs what a scene needs. Some may not exist.
    std::function<void(std::string_view path)> beforeOpening{};

    Limits limits{};
    TileLayout tiles{};

    /// Worlds are streamed through this. Empty: they are loaded whole.
    std::optional<Streamer> streamer{};

    /// For maps that are larger than memory, with a streamer: the heights and masks of other
    /// formats go to temporary files in this folder as they are read, and are streamed from there.
    std::string spillFolder{};
};

/// What to read: a path, or a file in memory. It only refers to them, for the length of a call.
struct Source {
    template <std::convertible_to<std::string_view> Path>
    Source(const Path& pathToOpen) : path(pathToOpen) {}

    /// The name is for messages, for a format that is known only by its ending, and for finding the
    /// files that this one names.
    Source(std::span<const std::byte> bytes, std::string_view name = {})
        : path(name), content(bytes) {}

    std::string_view path;
    std::optional<std::span<const std::byte>> content;
};

/// Writes a temporary file beside `path`, then renames it. So a failure leaves no partial file, and
/// an earlier file as it was. While one save is under way, another to that path is refused.
TALUS_IO_API Result<> saveFile(std::string_view path, std::span<const std::byte> content);

} // namespace talus::io
