#pragma once

// One function for each format and direction.

#include "io/grids/grid_reader.h"
#include "io/output_file.h"

namespace talus::io {

OpenedGrid openPng(const GridSource& source);
Result<> writePng(OutputFile& file, const ImageRows& rows);

OpenedGrid openJpeg(const GridSource& source);

OpenedGrid openTiff(const GridSource& source);
/// Any image. With a spacing, in metres, it is Float32 heights, with NaN for what is missing.
Result<> writeTiff(OutputFile& file, const ImageRows& rows, const std::optional<DVec2>& spacing);

OpenedGrid openSrtm(const GridSource& source);

bool startsAsAsciiGrid(std::string_view start);
OpenedGrid openAsciiGrid(const GridSource& source);

OpenedGrid openExr(const GridSource& source);
/// One channel of Float32, as Y and without loss. The file must be able to move back.
Result<> writeExr(OutputFile& file, const ImageRows& rows);

bool startsAsBmp(std::string_view start);
OpenedGrid openBmp(const GridSource& source);

OpenedGrid openTga(const GridSource& source);

/// PPM too.
bool startsAsPgm(std::string_view start);
OpenedGrid openPgm(const GridSource& source);

} // namespace talus::io
