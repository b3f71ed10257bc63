#pragma once

#include "common/camera.h"
#include "common/picture.h"

#include <filesystem>

namespace talus::bench {

/// A picture whose depths are those of a perspectiveCamera at its viewpoint, whoever drew it.
struct GroundPicture : examples::Picture {
    examples::Viewpoint viewpoint{};
};

/// The pixels on screen between a drawn point and the true ground above or below it: the 99th
/// percentile over the pixels that show ground.
double heightError(const GroundPicture& picture, const Terrain& truth);

/// Throws unless both show ground at the same pixels, and at the same distances.
void requireSameGround(const GroundPicture& a, const GroundPicture& b);

/// As an sRGB PNG. Makes the folder.
void savePicture(const std::filesystem::path& path, const examples::Picture& picture);

} // namespace talus::bench
