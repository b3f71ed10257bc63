#include "sample/materials.h"
#include "sample/texture.h"
#include "support/results.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace talus::examples {
namespace {

using test::unwrap;

/// How much a column of pixels differs from the next, which for the last one is the first. With
/// an `axis` of (0, 1), the same for rows.
float stepAfter(const Image& image, IVec2 axis, int line) {
    float sum = 0;
    for (int along = 0; along < image.size().x; ++along) {
        const IVec2 at = line * axis + along * (1 - axis);
        sum += glm::distance(image.pixel(at), image.pixel((at + axis) % image.size()));
    }
    return sum;
}

void expectNoSeam(const Image& image) {
    const int last = image.size().x - 1;
    for (const IVec2 axis : {IVec2(1, 0), IVec2(0, 1)}) {
        float largestInside = 0;
        for (int line = 0; line < last; ++line)
            largestInside = std::max(largestInside, stepAfter(image, axis, line));
        EXPECT_LE(stepAfter(image, axis, last), largestInside);
    }
}

TEST(Materials, TileWithoutASeam) {
    const Materials materials = unwrap(makeMaterials({}));
    const ValleyMaterials valley = unwrap(makeValleyMaterials({}));
    for (const Layer& layer : {materials.grass, materials.rock, materials.sand, materials.snow,
                               valley.scree, valley.forest, valley.gravel, valley.water}) {
        SCOPED_TRACE(layer.name);
        expectNoSeam(layer.material.color);
        expectNoSeam(layer.material.normal);
    }
}

TEST(Materials, AreBakedAsSrgbWithOpenGlNormals) {
    // With a relief of 2 it rises by 1/2 to the right and by 1 down the image, so it faces left
    // and up: (-1/2, 1, 1) / 1.5.
    const Texture slope = generate(IVec2(8), {}, [](IVec2 at) {
        return Texel{Vec3(0.5f), static_cast<float>(at.x + 2 * at.y) / 32};
    });
    const Material material = unwrap(bake(slope, 2, {}));
    const Vec3 normal = 2.0f * Vec3(material.normal.pixel({4, 4})) - 1.0f;
    EXPECT_LT(glm::distance(normal, Vec3(-1, 2, 2) / 3.0f), 0.01f);
    EXPECT_EQ(material.normalConvention, NormalConvention::OpenGL);
    EXPECT_LT(glm::distance(material.color.pixel({4, 4}), Vec4(Vec3(0.7354f), 0.375f)), 0.005f);
}

} // namespace
} // namespace talus::examples
