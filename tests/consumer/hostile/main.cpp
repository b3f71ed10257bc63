// Loads, asks, edits and draws a tilted plane, and holds every answer against its formula.

#include "gpu.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <stb_image.h>
#include <stb_image_write.h>

#include <cstdio>
#include <cstdlib>

// As <windows.h> has them. GLM and libstdc++ undefine the first two, so they come after those.
#include "standard_headers.h"
// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define near
#define far
#define None 0L // As <X11/X.h> has it.
#define slots   // And Qt.
// NOLINTEND(readability-identifier-naming)

#include "talus_headers.h"

static_assert(min(1, 2) == 1 && max(1, 2) == 2, "The engine's macros must outlast Talus's headers");
static_assert(sizeof(glm::vec3) == 16 && alignof(glm::mat4) == 16, "GLM must be aligned here");

namespace {

void require(bool holds, const char* what) {
    if (!holds) {
        std::fprintf(stderr, "Wrong: %s\n", what);
        std::_Exit(1);
    }
}

void requireNear(const glm::dvec3& got, const glm::dvec3& due, double gap, const char* what) {
    const double distance = glm::distance(got, due);
    if (!(distance <= gap))
        std::fprintf(stderr, "(%g, %g, %g) should be (%g, %g, %g)\n", got.x, got.y, got.z, due.x,
                     due.y, due.z);
    require(distance <= gap, what);
}

template <class T>
T take(talus::Result<T>&& result) {
    require(static_cast<bool>(result), result ? "" : result.error().message.c_str());
    if constexpr (!std::is_void_v<T>)
        return *std::move(result);
}

constexpr int columns = 33;
constexpr int rows = 17;
const glm::dvec3 position(5000, 10, -300);
const glm::dquat turn = glm::angleAxis(0.5, glm::dvec3(0, 1, 0));

/// Samples are 2 and 4 m apart, and rise by 0.2 and 0.5 m. Rows run along -Z, as it is left-handed.
glm::dvec3 pointAt(double column, double row, double lift = 0) {
    return position +
           turn * glm::dvec3(2 * (column - 16), 0.2 * column + 0.5 * row + lift, -4 * (row - 8));
}

const glm::dvec3 normal = turn * glm::normalize(glm::dvec3(-0.1, 1, 0.125));

void writeImages() {
    std::uint8_t pixels[rows][columns];
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            pixels[row][column] = static_cast<std::uint8_t>(2 * column + 5 * row);
    require(stbi_write_png("plane.png", columns, rows, 1, pixels, columns) != 0 &&
                stbi_write_jpg("plane.jpg", columns, rows, 1, pixels, 100) != 0,
            "writing the images");
}

/// Talus reads JPEG with stb_image too.
void checkThatStbIsNotShared() {
    stbi_set_flip_vertically_on_load(1);
    const glm::vec4 ours = take(talus::io::loadImage("plane.jpg")).pixel(glm::ivec2(10, 0));
    requireNear(255.0f * glm::vec3(ours), glm::dvec3(20), 4, "the top of Talus's JPEG");

    int width = 0;
    int height = 0;
    stbi_uc* theirs = stbi_load("plane.jpg", &width, &height, nullptr, 1);
    require(theirs != nullptr && std::abs(theirs[10] - 100) <= 2, "the top of the flipped JPEG");
    stbi_image_free(theirs);
}

talus::Terrain loadPlane() {
    const talus::HeightMap heights = take(talus::io::loadHeightMap(
        "plane.png", {.spacing = glm::dvec2(2, 4), .range = talus::HeightRange{0, 25.5}}));
    require(glm::ivec2(heights.samples()) == glm::ivec2(columns, rows), "the count of samples");
    require(glm::dvec2(heights.spacing()) == glm::dvec2(2, 4), "the spacing");
    return take(talus::Terrain::create(
        heights, {.space = talus::Space::LeftHandedYUp, .transform = {position, turn}}));
}

void checkQueries(const talus::Terrain& terrain) {
    const glm::dvec3 point = pointAt(7.3, 11.6);
    const talus::Ground ground = talus::groundAt(terrain, pointAt(7.3, 11.6, 50));
    requireNear(ground.position, point, 1e-5, "the ground");
    requireNear(ground.normal, normal, 1e-5, "its normal");
    require(glm::ivec2(ground.face.cell) == glm::ivec2(7, 11), "its cell");

    const glm::dvec3 way(3, -12, 4);
    const talus::Hit hit = talus::raycast(terrain, {point - way, way});
    requireNear(hit.position, point, 1e-5, "a ray's hit");
    require(std::abs(hit.distance - 13) < 1e-5, "its distance");
}

/// Both calls work out a rotation inside the library.
void checkRotations(const talus::Terrain& terrain) {
    const auto requireTurn = [](const talus::Rotation& r, const glm::dquat& due, const char* what) {
        require(std::abs(glm::dot(glm::dquat(r.w, r.x, r.y, r.z), due)) > 1 - 1e-9, what);
    };
    const std::string_view text = "[[terrain]]\nheightmap = 'plane.png'\nrotation = [0, 60, 0]\n";
    take(talus::io::saveFile("plane.toml", std::as_bytes(std::span(text))));
    talus::Terrain turned = take(talus::io::loadScene("plane.toml")).terrains.at(0);
    requireTurn(turned.transform().rotation, glm::dquat(std::sqrt(0.75), 0, 0.5, 0), "a scene");

    take(turned.setTransform(terrain.transform()));
    talus::ColliderTile tile;
    take(talus::readColliderTile(turned, {}, glm::ivec2(0), tile));
    requireTurn(tile.transform.rotation, turn, "a collider's rotation");
}

/// Lifts it by 3 m, and opens the cells from (12, 6) to (17, 8).
void edit(talus::Terrain& terrain) {
    take(talus::dab(terrain, {.radius = 200, .falloff = 0}, talus::tool::Raise{3}, position));
    take(terrain.cutHoles({glm::ivec2(12, 6), glm::ivec2(6, 3)}));
    requireNear(talus::groundAt(terrain, pointAt(30, 2)).position, pointAt(30, 2, 3), 1e-5,
                "the raised ground");
    require(!talus::heightAt(terrain, pointAt(17.5, 6.5)), "the hole");
}

void checkPicture(const Gpu::Pixels& pixels, const glm::dmat4& worldFromClip) {
    const glm::dvec3 corner = pointAt(0, 0, 3);
    const glm::dmat3 toGrid =
        glm::inverse(glm::dmat3(pointAt(1, 0, 3) - corner, pointAt(0, 1, 3) - corner, normal));
    int holePixels = 0;
    for (std::uint32_t y = 0; y < Gpu::side; ++y) {
        for (std::uint32_t x = 0; x < Gpu::side; ++x) {
            const auto gridAt = [&](double depth) {
                const glm::dvec2 clip = (glm::dvec2(x, y) + 0.5) / (0.5 * Gpu::side) - 1.0;
                const glm::dvec4 world = worldFromClip * glm::dvec4(clip.x, -clip.y, depth, 1);
                return toGrid * (glm::dvec3(world) / world.w - corner);
            };
            const glm::dvec3 due =
                glm::mix(gridAt(0), gridAt(1), gridAt(0).z / (gridAt(0).z - gridAt(1).z));
            const double intoHole = min(3 - std::abs(due.x - 15), 1.5 - std::abs(due.y - 7.5));
            const float* color = pixels.color[y][x];
            if (intoHole > 0.01) {
                require(color[3] == 0, "a pixel of the hole");
                ++holePixels;
            } else if (intoHole < -0.01) {
                requireNear(gridAt(pixels.depth[y][x] / 65535.0), due, 0.02, "a pixel's depth");
                requireNear({color[0], color[1], color[2]}, 0.5 * normal + 0.5, 0.003, "a colour");
            }
        }
    }
    require(holePixels > 100, "the size of the hole");
}

void draw(const talus::Terrain& terrain) {
    const glm::mat4 view =
        glm::lookAt(glm::vec3(5, 45, -20), glm::vec3(0, 10, 0), glm::vec3(0, 1, 0));
    const glm::mat4 projection = glm::perspective(0.5f, 1.0f, 10.0f, 100.0f);
    const talus::View seen{.camera = {view, projection, glm::ivec2(Gpu::side)}};

    Gpu gpu;
    talus::vulkan::Renderer renderer =
        take(talus::vulkan::Renderer::create({.instance = gpu.instance,
                                              .physicalDevice = gpu.physicalDevice,
                                              .device = gpu.device,
                                              .getInstanceProcAddr = gpu.getInstanceProcAddr,
                                              .framesInFlight = 1}));
    const talus::vulkan::Pass pass =
        take(renderer.createPass({.target = {.renderPass = gpu.renderPass,
                                             .colorFormats = {Gpu::colorFormat},
                                             .depthFormat = Gpu::depthFormat,
                                             .flippedViewport = true},
                                  .show = talus::Show::Normal}));
    take(renderer.upload(gpu.commands,
                         {.origin = position, .terrains = {&terrain, 1}, .views = {&seen, 1}}));
    gpu.beginPass();
    take(renderer.draw(gpu.commands, pass));
    checkPicture(gpu.finishFrame(), glm::translate(glm::dmat4(1), position) *
                                        glm::inverse(glm::dmat4(projection * view)));
    require(gpu.allocationCount() == 3 && renderer.memory().allocated > 0, "who allocated what");
}

} // namespace

int main() {
    writeImages();
    checkThatStbIsNotShared();
    talus::Terrain terrain = loadPlane();
    checkQueries(terrain);
    checkRotations(terrain);
    edit(terrain);
    draw(terrain);
}
