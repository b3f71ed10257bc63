#pragma once

// One function for each format and direction.

#include "io/grids/grid_reader.h"
#include "io/output_file.h"

namespace talus::io {

OpenedGrid openPng(const GridSource& source);
Result<> writePng(OutputFile& file, const ImageRows& rows);

OpenedGrid openJpeg(const GridSource& source);

} // namespace talus::io
