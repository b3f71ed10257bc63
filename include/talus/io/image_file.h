#pragma once

#include <talus/image.h>
#include <talus/io/file.h>
#include <talus/mask.h>

namespace talus::io {

/// Reads PNG, JPEG, TIFF, OpenEXR, BMP, TGA, PGM, an ESRI ASCII grid, SRTM or square RAW. A format
/// that has a signature is recognised by that, and not by the file's name. A path may also name a
/// set of tiles; see tile_set.h.
///
/// Pixels come as they are stored, with no gamma or colour profile applied. Fewer bits than 8 are
/// scaled up, and a transparent colour becomes alpha. A palette becomes RGB, except that one of
/// greys in a BMP or TGA becomes one channel. Signed and float data that has a scale, an offset or
/// a nodata value becomes Float32, with NaN for what is missing.
TALUS_IO_API Result<Image> loadImage(const Source& source, const ReadOptions& options = {});

/// As Mask::create of that image, but a few rows at a time.
TALUS_IO_API Result<Mask> loadMask(const Source& source, std::optional<Channel> channel = {},
                                   const ReadOptions& options = {});

/// Writes UInt8 or UInt16 pixels with any number of channels, in the manner of saveFile.
TALUS_IO_API Result<> savePng(std::string_view path, const Image& image);

} // namespace talus::io
