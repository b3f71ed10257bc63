#pragma once

#include "cli/cli_test.h"
#include "support/results.h"

#include <talus/io/image_file.h>

#include <cstring>

namespace talus::test {

inline constexpr int width = 64;
inline constexpr int height = 40;
inline constexpr double oneStep = 1.0 / 255;

struct Rendering {
    Image image;
    std::vector<float> depths;
    std::string json;

    float depthAt(IVec2 pixel) const { return depths.at(pixel.y * width + pixel.x); }
};

inline std::vector<IVec2> allPixels() {
    std::vector<IVec2> pixels(width * height);
    for (int index = 0; index < width * height; ++index) {
        pixels[index] = {index % width, index / width};
    }
    return pixels;
}

class Render : public Cli {
protected:
    void SetUp() override { requireGpu(); }

    Rendering render(const std::string& arguments) const {
        const std::string json =
            outputOf("render -o a.png --depth a.f32 --size 64x40 --validate --json " + arguments);
        const std::string bytes = readFile("a.f32");
        std::vector<float> depths(bytes.size() / sizeof(float));
        std::memcpy(depths.data(), bytes.data(), depths.size() * sizeof(float));
        EXPECT_EQ(bytes.size(), width * height * sizeof(float));
        return {unwrap(io::loadImage((folder() / "a.png").string())), depths, json};
    }
};

} // namespace talus::test
