#include "physics/picture.h"

#include "common/camera.h"
#include "common/failure.h"
#include "common/thread_pool.h"
#include "common/vulkan/offscreen.h"
#include "program/picture_file.h"
#include "sample/sample.h"

#include <numbers>

namespace talus::examples {
namespace {

/// Rings of latitude, from pole to pole.
TriangleMesh makeSphere(double radius) {
    constexpr std::uint32_t rings = 12;
    constexpr std::uint32_t around = 2 * rings;
    constexpr double step = std::numbers::pi / rings;
    TriangleMeshDesc sphere;
    for (std::uint32_t ring = 0; ring <= rings; ++ring)
        for (std::uint32_t i = 0; i < around; ++i) {
            const double width = std::sin(ring * step);
            sphere.positions.emplace_back(radius * DVec3(width * std::cos(i * step),
                                                         std::cos(ring * step),
                                                         width * std::sin(i * step)));
        }
    for (std::uint32_t here = 0; here < rings * around; ++here) {
        const std::uint32_t next = here - here % around + (here + 1) % around;
        for (const std::array corners : {std::array{here, next, next + around},
                                         std::array{here, next + around, here + around}})
            sphere.faces.push_back({corners, corners, corners});
    }
    sphere.normalCount = sphere.tangentCount = static_cast<std::uint32_t>(sphere.positions.size());
    return orThrow(TriangleMesh::create(std::move(sphere)));
}

} // namespace

void drawBalls(Terrain bowl, std::span<const DVec3> centres, double radius,
               const std::string& path) {
    ThreadPool threads;
    const Hooks hooks = threads.hooks();
    orThrow(addBuiltInLayers(bowl, hooks));

    const TriangleMesh sphere = makeSphere(radius);
    const MeshLayer red{.material = {.tint = {0.8f, 0.06f, 0.03f}, .roughnessFactor = 0.35f}};
    std::vector<MeshTerrain> balls;
    for (const DVec3& centre : centres)
        balls.push_back(
            orThrow(MeshTerrain::create(sphere, {.transform = {centre}, .layers = {red}})));

    const Viewpoint viewpoint{.eye = {5, 17, 21}, .target = {0, 0, 0}, .fov = 40};
    const View view{.camera = perspectiveCamera(viewpoint, {1280, 720}, DVec3(0))};
    withDevice({}, false, [&](const Device& device) {
        Offscreen offscreen(device, device.rendererDesc(), hooks);
        const Picture picture = orThrow(offscreen.renderSettled(
            {.terrains = {&bowl, 1}, .meshTerrains = balls, .views = {&view, 1}},
            {.samples = VK_SAMPLE_COUNT_4_BIT, .readColor = true}));
        savePicture(picture, path, hooks);
    });
}

} // namespace talus::examples
