#include "physics/bowl.h"

#include "common/failure.h"

#include <talus/brush.h>
#include <talus/collider.h>
#include <talus/query.h>

#include <cmath>

namespace talus::examples {

Terrain makeBowl() {
    constexpr int samples = 129;
    constexpr double spacing = 0.5;
    std::vector<float> heights;
    for (int row = 0; row < samples; ++row)
        for (int column = 0; column < samples; ++column) {
            const auto [x, z] = std::pair((column - 64) * spacing, (row - 64) * spacing);
            const double bumps = std::sin(0.45 * x + 1) * std::cos(0.4 * z);
            heights.push_back(static_cast<float>(0.012 * (x * x + z * z) + 0.45 * bumps));
        }

    const Image image = orThrow(Image::create({.size = IVec2(samples), .type = SampleType::Float32},
                                              std::as_bytes(std::span(heights))));
    Terrain bowl =
        orThrow(Terrain::create(orThrow(HeightMap::create(image, {.spacing = DVec2(spacing)}))));
    orThrow(bowl.cutHoles(cellsTouching(bowl, {{-0.9, -10, -1.9}, {2.9, 10, 1.9}})));
    return bowl;
}

std::vector<DVec3> startsAbove(const Terrain& bowl) {
    constexpr int count = 60;
    constexpr double goldenAngle = 2.39996;
    std::vector<DVec3> starts;
    for (int i = 0; i < count; ++i) {
        const double angle = goldenAngle * i;
        const DVec3 place = (10.0 + 0.25 * i) * DVec3(std::cos(angle), 0, std::sin(angle));
        starts.push_back(groundAt(bowl, place).position + DVec3(0, 2, 0));
    }
    return starts;
}

void digCrater(Terrain& terrain, const DVec3& center) {
    orThrow(dab(terrain, {.radius = craterRadius, .falloff = 1}, tool::Lower{craterDepth}, center));
}

} // namespace talus::examples
