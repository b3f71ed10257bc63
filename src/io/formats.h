#pragma once

#include <talus/image.h>
#include <talus/io/file.h>

namespace talus::io {

/// A kind of file that holds a grid. To add a reader, give its row in formats.cpp a decoder.
struct Format {
    std::string_view name;
    std::string_view ending;
    std::string_view signature; ///< What every such file starts with. Empty: there is none.

    /// Null for a format that is only known well enough to be refused by name.
    Result<Image> (*decode)(std::span<const std::byte> file, const ReadOptions& options) = nullptr;
};

/// The format whose signature the file starts with, or null.
const Format* recognise(std::span<const std::byte> file);

/// Decodes by content. `ending`, which may be empty, only helps to say why that is not possible.
Result<Image> decodeAnyFormat(std::span<const std::byte> file, std::string_view ending,
                              const ReadOptions& options);

} // namespace talus::io
