#include "conformance/conformance.h"
#include "conformance/ramps.h"
#include "support/meshes.h"

namespace talus::test {
namespace {

using examples::Viewpoint;

class Meshes : public Conformance {
protected:
    Picture look(std::span<const MeshTerrain> terrains, const Viewpoint& viewpoint, Show show,
                 IVec2 size = {96, 96}) {
        const View view{examples::perspectiveCamera(viewpoint, size)};
        frame.origin = viewpoint.eye;
        frame.meshTerrains = terrains;
        frame.views = {&view, 1};
        return unwrap(renderer().renderSettled(frame, {.show = show}));
    }

    /// Looks at each side of a cube, and calls check(side, colour, point) with the point in the
    /// cube's own axes, after scaling.
    template <class Check>
    void forEachSide(const MeshLayer& layer, const DVec3& scale, Show show, const Check& check) {
        const DVec3 position(1e7, 5, -3);
        const MeshTerrain terrain =
            unwrap(MeshTerrain::create(unwrap(TriangleMesh::create(cube())),
                                       {.transform = {.position = position, .scale = scale},
                                        .layers = std::vector(6, layer)}));
        for (const CubeSide& side : cubeSides) {
            const DVec3 middle = side.outwards * scale;
            const Viewpoint viewpoint{position + middle + 2.0 * glm::normalize(middle), position};
            const Picture picture = look({&terrain, 1}, viewpoint, show);
            forEachPlace(picture.size, [&](IVec2 pixel) {
                const DVec3 ray = examples::rayThrough(viewpoint, picture.size, pixel);
                const DVec3 point =
                    viewpoint.eye - position + ray * (2 / -glm::dot(ray, glm::normalize(middle)));
                if (!HasFatalFailure())
                    check(side, picture.colorAt(pixel), point * glm::sign(scale));
            });
        }
    }
};

const Tiling turnedTiling{.scale = {0.4, -0.3},
                          .offset = {0.2, 0.6},
                          .rotation = 25,
                          .triplanar = false,
                          .distanceTiling = false};

DVec2 tiled(const DVec2& uv) {
    return rotated(turnedTiling.scale * uv + turnedTiling.offset, turnedTiling.rotation);
}

DVec2 projected(const CubeSide& along, const DVec3& point) {
    return {glm::dot(point, along.right), glm::dot(point, along.down)};
}

TEST_F(Meshes, ProjectAlongEachAxis) {
    for (std::size_t axis = 0; axis < 6; ++axis) {
        MeshLayer layer{.material = {.color = ramps()}, .tiling = turnedTiling};
        layer.tiling.axis = static_cast<Axis>(axis);
        forEachSide(layer, {1, 1.5, 2}, Show::Albedo,
                    [&](const CubeSide&, const Vec4& color, const DVec3& point) {
                        expectUv(color, tiled(projected(cubeSides[axis], point)));
                    });
    }
}

TEST_F(Meshes, ProjectAsACubeAndByUvsAlsoWhenMirrored) {
    for (const DVec3 scale : {DVec3(1, 1.5, 2), DVec3(-1, 1.5, 2)}) {
        MeshLayer layer{
            .material = {.color = ramps()}, .tiling = turnedTiling, .projection = Projection::Cube};
        forEachSide(layer, scale, Show::Albedo,
                    [&](const CubeSide& side, const Vec4& color, const DVec3& point) {
                        expectUv(color, tiled(projected(side, point)));
                    });
        layer.projection = Projection::Uv;
        forEachSide(layer, scale, Show::Albedo,
                    [&](const CubeSide& side, const Vec4& color, const DVec3& point) {
                        expectUv(color,
                                 tiled(projected(side, point / glm::abs(scale)) / 2.0 + 0.5));
                    });
    }
}

TEST_F(Meshes, TurnNormalMapsWithTheirProjection) {
    const DVec3 tilt = DVec3(200, 70, 215) / 127.5 - 1.0;
    for (const DVec3 scale : {DVec3(1, 1.5, 2), DVec3(1, -1, 1)}) {
        for (const Projection projection : {Projection::Cube, Projection::Uv}) {
            const MeshLayer layer{.material = {.normal = evenImage(Vec3(200, 70, 215))},
                                  .projection = projection};
            forEachSide(layer, scale, Show::Normal,
                        [&](const CubeSide& side, const Vec4& color, const DVec3&) {
                            const DVec3 normal =
                                tilt.x * side.right - tilt.y * side.down + tilt.z * side.outwards;
                            ASSERT_THAT(Vec3(color) * 2.0f - 1.0f,
                                        IsNear(glm::normalize(normal) * glm::sign(scale), 0.01));
                        });
        }
    }
}

TEST_F(Meshes, ShowBackFacesOnlyOfTwoSidedLayers) {
    MeshTerrain terrain = unwrap(MeshTerrain::create(unwrap(TriangleMesh::create(cube()))));
    const auto fromInside = [&](const DVec3& towards) {
        return look({&terrain, 1}, {DVec3(0), towards}, Show::Normal, {3, 3}).color[4];
    };
    EXPECT_EQ(fromInside({1, 0, 0}), Vec4(0));
    ASSERT_OK(terrain.setLayer(4, {.twoSided = true}));
    EXPECT_THAT(fromInside({1, 0, 0}), IsNear(Vec4(0, 0.5, 0.5, 1), 1e-4));
    EXPECT_EQ(fromInside({-1, 0, 0}), Vec4(0));
}

TEST_F(Meshes, LookLikeTheHeightMapWithTheSameTriangles) {
    const Field field({160, 140},
                      [](int x, int y) { return 6 * std::sin(x * 0.06) * std::cos(y * 0.05); });
    const Transform transform{{3, 4, 5}, turned(30, {0, 1, 0.2}), {1, 2, -1}};
    const Viewpoint viewpoint{{-30, 70, 40}, {0, 0, 0}};
    const MeshTerrain mesh = unwrap(MeshTerrain::create(meshOf(field), {.transform = transform}));
    const Picture drawn = look({&mesh, 1}, viewpoint, Show::Lit, {200, 200});
    EXPECT_GT(renderer().statistics().views[0].drawCalls, 2);

    frame.meshTerrains = {};
    const Picture expected =
        draw(field.terrain({.transform = transform}),
             {.camera = examples::perspectiveCamera(viewpoint, drawn.size), .cellPixels = 0});
    EXPECT_THAT(meanOf(drawn), IsNear(meanOf(expected), 0.002));
    for (std::size_t i = 0; i < drawn.depth.size(); ++i)
        ASSERT_NEAR(drawn.depth[i], expected.depth[i], 1e-4 * expected.depth[i]);
}

TEST_F(Meshes, MayBeAddedMovedAndRemovedWithFramesInFlight) {
    const auto host = freshRenderer();
    const Viewpoint viewpoint{{0, 0, 0}, {0, -60, 30}};
    const View view{examples::perspectiveCamera(viewpoint, {96, 96})};
    std::vector<MeshTerrain> terrains;
    for (int number = 0; number < 16; ++number) {
        terrains.push_back(unwrap(
            MeshTerrain::create(meshOf(Field(IVec2(4 + 3 * number), hills)),
                                {.transform = {.position = {number, -60.0 - 5 * number, 30}}})));
        if (number % 3 == 2)
            terrains.erase(terrains.begin() + 1);
        ASSERT_OK(terrains[0].setTransform({.position = {-number, -50, 30}}));

        ASSERT_OK(host->upload({.meshTerrains = terrains, .views = {&view, 1}}));
        ASSERT_OK(host->draw(view.camera, {.show = Show::Normal}));
    }
    const Picture last = host->picture();
    EXPECT_GT(meanOf(last).g, 0.05);
    EXPECT_EQ(difference(last, look(terrains, viewpoint, Show::Normal)), 0);
}

} // namespace
} // namespace talus::test
