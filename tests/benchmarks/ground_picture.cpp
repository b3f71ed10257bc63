#include "benchmarks/ground_picture.h"

#include "common/failure.h"

#include <talus/io/image_file.h>
#include <talus/query.h>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_precision.hpp>

#include <algorithm>
#include <iostream>

namespace talus::bench {

double heightError(const GroundPicture& picture, const Terrain& truth) {
    const examples::Viewpoint& viewpoint = picture.viewpoint;
    const Camera camera = perspectiveCamera(viewpoint, picture.size);
    const glm::dmat4 toClip = glm::dmat4(camera.projection) * glm::dmat4(camera.view);
    const auto onScreen = [&](const DVec3& point) {
        const glm::dvec4 clip = toClip * glm::dvec4(point - viewpoint.eye, 1);
        return DVec2(clip) / clip.w * DVec2(picture.size) / 2.0;
    };

    std::vector<double> errors;
    for (IVec2 pixel(0); pixel.y < picture.size.y; ++pixel.y) {
        for (pixel.x = 0; pixel.x < picture.size.x; ++pixel.x) {
            const double distance =
                examples::distanceFromEye(camera, pixel, picture.depthAt(pixel));
            if (std::isinf(distance))
                continue;
            const DVec3 drawn =
                viewpoint.eye + distance * rayThrough(viewpoint, picture.size, pixel);
            // Rounding puts a few points of the border outside the map.
            if (const Height height = heightAt(truth, drawn))
                errors.push_back(
                    glm::distance(onScreen(drawn), onScreen({drawn.x, height.value, drawn.z})));
        }
    }
    if (errors.empty())
        throw examples::Failure("the picture shows no ground");
    const auto percentile = errors.begin() + std::ssize(errors) * 99 / 100;
    std::ranges::nth_element(errors, percentile);
    return *percentile;
}

void requireSameGround(const GroundPicture& a, const GroundPicture& b) {
    double ground = 0;
    double differing = 0;
    for (std::size_t i = 0; i < a.depth.size(); ++i) {
        // These depths are inverse distances, and the sky's is 0.
        const auto [farther, nearer] = std::minmax(a.depth[i], b.depth[i]);
        ground += nearer > 0 ? 1 : 0;
        differing += farther < 0.95f * nearer ? 1 : 0;
    }
    std::cerr << "  " << 100 * differing / ground
              << "% of the ground's pixels differ in distance by over 5%\n";
    // Those along ridges do, since each side rounds them off in its own way.
    if (!(differing < 0.03 * ground))
        throw examples::Failure("the two sides draw different ground");
}

void savePicture(const std::filesystem::path& path, const examples::Picture& picture) {
    std::vector<glm::u8vec3> pixels(picture.color.size());
    std::ranges::transform(picture.color, pixels.begin(), [](const Vec4& linear) {
        return glm::u8vec3(255.0f * glm::convertLinearToSRGB(Vec3(linear)) + 0.5f);
    });
    std::filesystem::create_directories(path.parent_path());
    examples::orThrow(io::savePng(
        path.string(), examples::orThrow(Image::wrap({picture.size, 3},
                                                     std::as_bytes(std::span(pixels)), nullptr))));
}

} // namespace talus::bench
