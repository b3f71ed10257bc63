#include "sample/boulder.h"
#include "sample/sketch.h"
#include "sample/surface_net.h"
#include "sample/trees.h"
#include "support/results.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <numbers>

namespace talus::examples {
namespace {

using test::unwrap;

constexpr float pi = std::numbers::pi_v<float>;

/// By the divergence theorem. It is the same from any point only if the surface is closed, and
/// positive only if that faces out.
float volumeOf(const TriangleMeshDesc& mesh, Vec3 from) {
    float sum = 0;
    for (const Face& face : mesh.faces) {
        const auto corner = [&](int index) { return mesh.positions[face.vertices[index]] - from; };
        sum += glm::dot(corner(0), glm::cross(corner(1), corner(2))) / 6;
    }
    return sum;
}

TEST(SurfaceNet, OfABallIsClosedAndHasItsVolume) {
    const TriangleMeshDesc ball =
        surfaceNet([](Vec3 point) { return glm::length(point) - 3; }, Vec3(-4), {27, 28, 29}, 0.3f);
    for (const Vec3& position : ball.positions)
        ASSERT_NEAR(glm::length(position), 3, 0.02f);
    for (const Vec3 from : {Vec3(0), Vec3(20, -30, 10)})
        EXPECT_NEAR(volumeOf(ball, from), 36 * pi, 1.5f);
}

TEST(Boulder, IsClosedAndFacesOutAtEachDistance) {
    for (const FoliageMesh& one : unwrap(makeBoulder({}, Vec3(2), 5))) {
        const float volume = volumeOf(one.mesh.desc(), Vec3(0));
        EXPECT_GT(volume, 0.5f);
        EXPECT_LT(volume, 8);
        EXPECT_NEAR(volumeOf(one.mesh.desc(), {20, -30, 10}), volume, 0.01f);
    }
}

TEST(Sketch, ALineCoversItsAreaAndKeepsItsColourToTheEdge) {
    const Vec3 color(0.2f, 0.5f, 0.1f);
    Sketch sketch(IVec2(100));
    drawLine(sketch, {{0.2f, 0.3f}, 0.05f, color}, {{0.6f, 0.6f}, 0.05f, color});
    float area = 0;
    for (const Vec4& texel : sketch.values())
        area += texel.a;
    EXPECT_NEAR(area, 50 * 10 + pi * 5 * 5, 3);

    const Image image = unwrap(cutOut(sketch, {})).material.color;
    EXPECT_EQ(image.pixel({40, 45}).a, 1);
    EXPECT_EQ(image.pixel({90, 10}).a, 0);
    EXPECT_LT(glm::distance(Vec3(image.pixel({90, 10})), Vec3(image.pixel({40, 45}))), 0.01f);
}

TEST(Conifer, FromAfarIsTwoCardsThatShowATaperingTreeOfItsHeight) {
    const std::vector<FoliageMesh> meshes =
        unwrap(makeConifer({.height = 20, .radius = 4, .bareTrunk = 5, .green = {0, 0.1f, 0}}, {}));
    const TriangleMeshDesc& cards = meshes.back().mesh.desc();
    EXPECT_EQ(cards.faces.size(), 4U);
    EXPECT_NEAR(std::ranges::max(cards.positions, {}, [](Vec3 point) { return point.y; }).y, 20,
                0.5f);

    const Image& picture = meshes.back().layers.front().material.color;
    const auto widthAt = [&](int tenthsUp) {
        float sum = 0;
        for (int column = 0; column < picture.size().x; ++column)
            sum += picture.pixel({column, (picture.size().y - 1) * (10 - tenthsUp) / 10}).a;
        return sum;
    };
    EXPECT_GT(widthAt(0), 0) << "its trunk";
    EXPECT_GT(widthAt(3), 4 * widthAt(0));
    EXPECT_GT(widthAt(3), 2 * widthAt(9));
}

} // namespace
} // namespace talus::examples
