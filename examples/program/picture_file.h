#pragma once

#include "common/picture.h"

#include <talus/hooks.h>

#include <string>

namespace talus::examples {

/// Writes a picture's colour as an sRGB PNG, with no sky or tone map, and says so.
void savePicture(const Picture& picture, const std::string& path, const Hooks& hooks);

} // namespace talus::examples
