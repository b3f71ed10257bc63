#pragma once

// One function for each format and direction. Their errors do not name the file.

#include <talus/image.h>
#include <talus/io/file.h>

namespace talus::io {

Result<Image> decodePng(std::span<const std::byte> file, const ReadOptions& options);
Result<std::vector<std::byte>> encodePng(const Image& image);

Result<Image> decodeJpeg(std::span<const std::byte> file, const ReadOptions& options);

} // namespace talus::io
