#pragma once

#include <talus/image.h>
#include <talus/io/file.h>

namespace talus::io {

/// Reads a PNG or a JPEG, which is recognised by its content and not by its name.
///
/// Pixels come as they are stored, with no gamma or colour profile applied: UInt16 from a 16-bit
/// PNG and UInt8 from all else. Fewer bits are scaled up to 8, a palette becomes RGB, and a
/// transparent colour becomes alpha.
TALUS_IO_API Result<Image> loadImage(std::string_view path, const ReadOptions& options = {});

/// The same from memory. `file` is not needed afterwards.
TALUS_IO_API Result<Image> decodeImage(std::span<const std::byte> file,
                                       const ReadOptions& options = {});

/// Writes UInt8 or UInt16 pixels with any number of channels, in the manner of saveFile.
TALUS_IO_API Result<> savePng(std::string_view path, const Image& image);

} // namespace talus::io
