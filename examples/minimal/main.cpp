// Draws one frame of a terrain to terrain.png. An argument names a grey image of 8 or 16 bits.

#include "gpu.h"

#include <talus/io/height_file.h>
#include <talus/io/image_file.h>
#include <talus/talus.h>
#include <talus/vulkan.h>

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>
#include <cstdio>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace {

constexpr int width = 960, height = 540; // Pixels.
constexpr double mapSize = 4000;         // Metres.
constexpr talus::HeightRange heightRange{0, 600};

/// Talus throws nothing, and returns a value or an error. This program gives up at any error.
template <class T>
T check(talus::Result<T>&& result) {
    if (!result)
        throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

/// From 0 to 1: sharp-crested waves, each smaller than the last, turned, and kept to high ground.
float mountainsAt(glm::vec2 point) {
    float sum = 0;
    float strength = 0.5f * std::exp(-0.07f * glm::dot(point, point));
    for (int wave = 0; wave < 7; ++wave) {
        const float crest = 1 - std::abs(std::sin(point.x + std::sin(point.y + 1)));
        sum += strength * crest;
        strength *= 0.35f + 0.2f * crest;
        point = glm::mat2(1.2f, 1.6f, -1.6f, 1.2f) * point;
    }
    return sum;
}

talus::Result<talus::HeightMap> generateHeights() {
    constexpr int side = 513;
    std::vector<float> pixels;
    for (int row = 0; row < side; ++row)
        for (int column = 0; column < side; ++column)
            pixels.push_back(mountainsAt(8.0f * (glm::vec2(column, row) / float{side} - 0.5f)));
    const talus::Image image = check(talus::Image::create(
        {.size = {side, side}, .type = talus::SampleType::Float32}, as_bytes(std::span(pixels))));
    return talus::HeightMap::create(
        image, {.spacing = talus::DVec2(mapSize / (side - 1)), .range = heightRange});
}

talus::Result<talus::HeightMap> loadHeights(const char* path) {
    const auto log = [](talus::LogLevel, std::string_view note) {
        std::fprintf(stderr, "%s\n", std::string(note).c_str());
    };
    return talus::io::loadHeightMap(path, {.size = talus::DVec2(mapSize), .range = heightRange},
                                    {.hooks = {.log = log}});
}

talus::Camera makeCamera() {
    talus::Mat4 projection =
        glm::perspectiveRH_ZO(glm::radians(40.0f), float{width} / height, 200.0f, 8000.0f);
    projection[1][1] *= -1; // Vulkan's Y points down.
    return {.view = glm::lookAtRH(glm::vec3(-1500, 1100, 2100), {0, 50, 0}, {0, 1, 0}),
            .projection = projection,
            .viewport = {width, height}};
}

void drawTerrain(const talus::HeightMap& heights) {
    // A terrain is a height map with layers. Each layer covers those before it where its rules
    // hold. Materials take images too: see talus::io::loadImage.
    talus::Terrain terrain = check(talus::Terrain::create(heights));
    check(terrain.addLayer({.name = "grass", .material = {.tint = {0.09f, 0.15f, 0.04f}}}));
    check(terrain.addLayer({.name = "rock",
                            .material = {.tint = {0.2f, 0.18f, 0.16f}},
                            .slope = talus::Rule{.low = 42}}));
    check(terrain.addLayer({.name = "snow",
                            .material = {.tint = {0.8f, 0.8f, 0.8f}},
                            .altitude = talus::Rule{.low = 360}}));

    // The renderer borrows the host's device.
    Gpu gpu({width, height});
    talus::vulkan::Renderer renderer =
        check(talus::vulkan::Renderer::create({.instance = gpu.instance(),
                                               .physicalDevice = gpu.physicalDevice(),
                                               .device = gpu.device(),
                                               .getInstanceProcAddr = vkGetInstanceProcAddr,
                                               .framesInFlight = 1}));
    const talus::vulkan::Pass pass =
        check(renderer.createPass({.target = {.renderPass = gpu.renderPass(),
                                              .colorFormats = {Gpu::colorFormat},
                                              .depthFormat = Gpu::depthFormat}}));

    // Each frame: say what there is and who looks at it, upload outside the pass, draw inside it.
    // A game keeps the default budget, and detail arrives over a few frames.
    const talus::View view{.camera = makeCamera()};
    const talus::Frame frame{
        .terrains = {&terrain, 1}, .views = {&view, 1}, .uploadBudget = talus::unlimited};
    check(renderer.upload(gpu.commands(), frame));

    const talus::Vec3 sky = frame.lighting.hazeColor;
    gpu.beginPass({{sky.x, sky.y, sky.z, 1}});
    check(renderer.draw(gpu.commands(), pass));
    const std::span<const std::byte> pixels = gpu.finishFrame();

    const talus::Image picture =
        check(talus::Image::create({.size = {width, height}, .channels = 4}, pixels));
    check(talus::io::savePng("terrain.png", picture));
}

} // namespace

int main(int argc, char** argv) {
    try {
        drawTerrain(check(argc > 1 ? loadHeights(argv[1]) : generateHeights()));
        std::puts("Wrote terrain.png");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "minimal: %s\n", error.what());
        return 1;
    }
}
