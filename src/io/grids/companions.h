#pragma once

// Files with a grid's name and another ending, which say where it lies.

#include "io/grids/georeference.h"

namespace talus::io {

/// From the .prj, or else unknown.
MapUnits unitsBeside(const GridSource& source);

/// From a TIFF's world file, and the .prj.
std::optional<Georeference> placeBeside(const GridSource& source);

} // namespace talus::io
