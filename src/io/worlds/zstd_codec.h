#pragma once

#include "world/world_file.h"

namespace talus::io {

/// An error that names the package, in a build without it.
Result<Codec> zstdCodec();

} // namespace talus::io
