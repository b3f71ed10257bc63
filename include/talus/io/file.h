#pragma once

// Throughout talus::io, paths are UTF-8, and any thread may call any function.

#include <talus/export.h>
#include <talus/hooks.h>
#include <talus/packing_check.h>
#include <talus/result.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace talus::io {

/// What a file may ask for. Anything larger is refused before memory is taken for it.
struct Limits {
    std::uint64_t pixels = std::uint64_t{1} << 33U; ///< In one image.
    std::uint64_t bytes = std::uint64_t{1} << 35U;  ///< In one file, and in one decoded image.
};

struct ReadOptions {
    /// Whatever is loaded is made with these. Pixels come from Hooks::memory.
    Hooks hooks{};

    /// Gives a whole file, from an archive perhaps. It is called on the calling thread, and its
    /// error need not name the path. Empty: files come from the file system.
    std::function<Result<std::vector<std::byte>>(std::string_view path)> readFile{};

    Limits limits{};
};

/// Writes a temporary file beside `path`, then renames it. So a failure leaves no partial file, and
/// an earlier file as it was.
TALUS_IO_API Result<> saveFile(std::string_view path, std::span<const std::byte> content);

} // namespace talus::io
