#include "program/picture_file.h"

#include "common/failure.h"
#include "sample/pixels.h"

#include <talus/io/image_file.h>

#include <glm/gtc/color_space.hpp>

#include <cstdio>

namespace talus::examples {

void savePicture(const Picture& picture, const std::string& path, const Hooks& hooks) {
    const Grid<Pixel<3>> pixels = generate(picture.size, hooks, [&](IVec2 at) {
        return toPixel(glm::convertLinearToSRGB(Vec3(picture.colorAt(at))));
    });
    orThrow(io::savePng(path, orThrow(toImage(pixels, hooks))));
    std::printf("Wrote %s\n", path.c_str());
}

} // namespace talus::examples
