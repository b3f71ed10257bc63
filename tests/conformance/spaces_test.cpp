// What hosts with either handedness and either up axis see, through cameras of their own making.

#include "conformance/conformance.h"
#include "conformance/ramps.h"
#include "support/cameras.h"
#include "support/meshes.h"
#include "support/placements.h"

#include <talus/brush.h>

namespace talus::test {
namespace {

const IVec2 pictureSize(64, 48);
const Vec3 bumpPixel(200, 70, 215);

class Spaces : public Conformance, public ::testing::WithParamInterface<Space> {
protected:
    static DVec3 host(const DVec3& local) { return alongAxesOf(GetParam(), local); }
    static DVec3 up() { return host({0, 1, 0}); }

    /// Turns about `axis`, which like `scale` is along the columns, up and along the rows.
    void place(const DVec3& scale, const DVec3& axis = {0, 1, 0}) {
        const DVec3 hostScale = host(scale) * host(DVec3(1));
        desc = {GetParam(), {{1e6, -2e5, 3e4}, turned(30, host(axis)), hostScale}};
    }

    /// `eye` and `target` are local. The render origin is the terrain's.
    Picture look(const DVec3& eye, const DVec3& target, Show show) {
        frame.origin = desc.transform.position;
        const Vec3 from = placed(desc, eye) - frame.origin;
        const Vec3 to = placed(desc, target) - frame.origin;
        const bool leftHanded = isLeftHanded(GetParam());
        view_.camera = {leftHanded ? glm::lookAtLH(from, to, Vec3(up()))
                                   : glm::lookAtRH(from, to, Vec3(up())),
                        leftHanded ? glm::perspectiveLH_ZO(0.9f, 4 / 3.0f, 0.5f, 500.0f)
                                   : glm::perspectiveRH_ZO(0.9f, 4 / 3.0f, 0.5f, 500.0f),
                        pictureSize};
        frame.views = {&view_, 1};
        return unwrap(renderer().renderSettled(frame, {.show = show}));
    }

    /// Local points to the clip space of the last picture.
    glm::dmat4 clipFromLocal() const {
        const auto column = [&](const DVec3& axis) {
            return glm::dvec4(placed(desc, axis) - desc.transform.position, 0);
        };
        return glm::dmat4(view_.camera.projection) * glm::dmat4(view_.camera.view) *
               glm::dmat4(column({1, 0, 0}), column({0, 1, 0}), column({0, 0, 1}),
                          glm::dvec4(desc.transform.position - frame.origin, 1));
    }

    static DVec2 screenOf(IVec2 pixel) {
        return 2.0 * (DVec2(pixel) + 0.5) / DVec2(pictureSize) - 1.0;
    }

    DVec3 localAt(IVec2 pixel, double depth) const {
        const glm::dvec4 point =
            glm::inverse(clipFromLocal()) * glm::dvec4(screenOf(pixel), depth, 1);
        return DVec3(point) / point.w;
    }

    /// Calls check(colour, local point, pixel) where something was drawn, which must be much.
    void forEachDrawn(const Picture& picture,
                      const std::function<void(Vec4, DVec3, IVec2)>& check) const {
        EXPECT_GT(std::ranges::count(picture.color, 1.0f, &Vec4::a), 400);
        forEachPlace(pictureSize, [&](IVec2 pixel) {
            if (picture.colorAt(pixel).a > 0 && !HasFatalFailure())
                check(picture.colorAt(pixel), localAt(pixel, picture.depthAt(pixel)), pixel);
        });
    }

    /// The world's normal where the bump map lies on a face of the terrain.
    DVec3 bumpOn(const CubeSide& side) const {
        const DVec3 tilt = DVec3(bumpPixel) / 127.5 - 1.0;
        return glm::normalize(tilt.x * placedNormal(desc, side.right) -
                              tilt.y * placedNormal(desc, side.down) +
                              tilt.z * placedNormal(desc, side.outwards));
    }

    TerrainDesc desc;

private:
    View view_{.cellPixels = 0};
};

/// Stretched, and mirrored too.
const std::array scales{DVec3(2, 1.5, 0.75), DVec3(-2, 1.5, 0.75)};

TEST_P(Spaces, ShowAHeightMapsShapeAndTilingFromAboveOnly) {
    const Field field({21, 45}, [](int x, int y) { return 0.3 * hills(3 * x, 2 * y); });
    const DVec3 eye(-8, 30, 20);
    for (const DVec3& scale : scales) {
        place(scale, {0.3, 1, 0.2});
        Terrain terrain = field.terrain(desc);
        ASSERT_OK(
            terrain.addLayer({.material = {.color = ramps()},
                              .tiling = exactly({.scale = DVec2(0.02), .triplanar = false})}));
        frame.terrains = {&terrain, 1};
        const Picture picture = look(eye, DVec3(0), Show::Albedo);
        forEachDrawn(picture, [&](Vec4 color, DVec3 point, IVec2 pixel) {
            const DVec3 way = localAt(pixel, 1) - eye;
            const double reach = field.castRay(eye, way);
            if (std::isfinite(reach)) { // A pixel on the border may fall either way.
                ASSERT_THAT(point, IsNear(eye + reach * way, 0.02));
            }
            expectUv(color, 0.02 * DVec2(2 * point.x, 0.75 * point.z));
        });

        const Field stretched(field.size(), [&](int x, int y) { return 1.5 * field[{x, y}]; },
                              {2, 0.75});
        forEachDrawn(look(eye, DVec3(0), Show::Normal), [&](Vec4 color, DVec3 point, IVec2) {
            const DVec3 normal = stretched.smoothNormalAt(2 * point.x, 0.75 * point.z);
            ASSERT_THAT(2.0f * Vec3(color) - 1.0f,
                        IsNear(placedNormal(desc, normal * glm::abs(scale)), 0.01));
        });
        EXPECT_THAT(look({1, -60, 2}, DVec3(0), Show::Albedo).color, ::testing::Each(Vec4(0)));
    }
}

TEST_P(Spaces, TurnAHeightMapsNormalMapWithIt) {
    for (const DVec3& scale : scales) {
        place(scale, {0.3, 1, 0.2});
        Terrain terrain = flatField({41, 41}).terrain(desc);
        // Large repeats, as small ones fade into the far colour, which has no bumps.
        ASSERT_OK(
            terrain.addLayer({.material = {.normal = evenImage(bumpPixel)},
                              .tiling = exactly({.scale = DVec2(0.02), .triplanar = false})}));
        frame.terrains = {&terrain, 1};
        forEachDrawn(look({1, 3, 2}, DVec3(0), Show::Normal), [&](Vec4 color, DVec3, IVec2) {
            ASSERT_THAT(2.0f * Vec3(color) - 1.0f, IsNear(bumpOn(cubeSides[0]), 0.01));
        });
    }
}

TEST_P(Spaces, ShowEachSideOfAMeshWithItsMapsFromOutsideOnly) {
    for (const Projection projection : {Projection::Cube, Projection::Uv}) {
        const DVec3 scale = scales[projection == Projection::Uv ? 1 : 0];
        place(scale, {0.3, 1, 0.2});
        const MeshLayer layer{.material = {.color = ramps(), .normal = evenImage(bumpPixel)},
                              .tiling = exactly({.scale = DVec2(0.4), .triplanar = false}),
                              .projection = projection};
        const MeshTerrain terrain = unwrap(MeshTerrain::create(
            unwrap(TriangleMesh::create(cube())), {desc.space, desc.transform, {6, layer}}));
        frame.meshTerrains = {&terrain, 1};
        for (const CubeSide& side : cubeSides) {
            const DVec3 eye = side.outwards * (1.0 + 3.0 / glm::abs(scale));
            forEachDrawn(look(eye, DVec3(0), Show::Albedo), [&](Vec4 color, DVec3 point, IVec2) {
                ASSERT_NEAR(glm::dot(point, side.outwards), 1, 1e-3);
                const DVec3 at = projection == Projection::Uv ? point / 2.0 : point * scale;
                const DVec2 uv(glm::dot(at, side.right), glm::dot(at, side.down));
                expectUv(color, 0.4 * (projection == Projection::Uv ? uv + 0.5 : uv));
            });
            forEachDrawn(look(eye, DVec3(0), Show::Normal), [&](Vec4 color, DVec3, IVec2) {
                ASSERT_THAT(2.0f * Vec3(color) - 1.0f, IsNear(bumpOn(side), 0.01));
            });
        }
        EXPECT_THAT(look(DVec3(0), {1, 0, 0}, Show::Albedo).color, ::testing::Each(Vec4(0)));
    }
}

TEST_P(Spaces, HaveTheSunAtTheTopLeftTheSkyAboveAndTheHazeBelow) {
    place(DVec3(1), {1, 0.5, -0.4});
    const Terrain terrain = flatField({81, 81}).terrain(desc);
    frame.terrains = {&terrain, 1};
    const DVec3 eye(5, 30, 20);
    const DVec3 normal = placedNormal(desc, {0, 1, 0});
    const auto expectLight = [&](const Lighting& lighting, double tolerance, const auto& lightAt) {
        frame.lighting = lighting;
        forEachDrawn(look(eye, DVec3(0), Show::Lit), [&](Vec4 color, DVec3 point, IVec2) {
            ASSERT_NEAR(color.g, lightAt(placed(desc, point)), tolerance);
        });
    };
    const Vec3 dark(0);
    const Vec3 white(1);

    // Rough white ground is a Lambertian one, but for the 4% that it mirrors.
    const DVec3 sun =
        host(glm::normalize(DVec3(-1, std::tan(glm::radians(35.0)) * std::sqrt(2), -1)));
    expectLight({{}, white, dark, dark, dark, 0}, 0.02,
                [&](DVec3) { return 0.98 * glm::dot(normal, sun); });
    expectLight({{}, dark, white, dark, dark, 0}, 1e-3,
                [&](DVec3) { return 0.5 + 0.5 * glm::dot(normal, up()); });

    const double base = glm::dot(desc.transform.position, up()) - 5;
    expectLight({{}, dark, dark, dark, white, 0.05f, base, 10}, 2e-3, [&](DVec3 point) {
        const DVec3 step = (placed(desc, eye) - point) / 100.0;
        double depth = 0;
        for (int i = 0; i < 100; ++i)
            depth += 0.05 * glm::length(step) *
                     std::exp((base - glm::dot(point + (i + 0.5) * step, up())) / 10);
        return 1 - std::exp(-depth);
    });
}

TEST_P(Spaces, TellHowFarAMovedTerrainHasGoneOnScreen) {
    place(scales[1]);
    Terrain terrain = flatField({41, 41}).terrain(desc);
    frame.terrains = {&terrain, 1};
    look({3, 20, 15}, DVec3(0), Show::Motion);
    const glm::dmat4 before = clipFromLocal();

    desc.transform.position += DVec3(1, 2, 3);
    desc.transform.rotation = turned(40, up());
    ASSERT_OK(terrain.setTransform(desc.transform));
    forEachDrawn(look({-2, 22, 12}, DVec3(0), Show::Motion),
                 [&](Vec4 color, DVec3 point, IVec2 pixel) {
                     const glm::dvec4 was = before * glm::dvec4(point, 1);
                     ASSERT_THAT(Vec2(color), IsNear(screenOf(pixel) - DVec2(was) / was.w, 2e-3));
                 });
}

TEST_P(Spaces, HaveEveryKindOfEditWhereItWasMadeForQueriesAndPictures) {
    place({2, 0.5, 2});
    Terrain terrain = flatField({65, 49}).terrain(desc);
    const std::array tints{Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)};
    ASSERT_OK(terrain.addLayer({.material = {.tint = tints[0]}}));
    const LayerId paint = unwrap(terrain.addLayer({.material = {.tint = tints[1]}}));
    ASSERT_OK(terrain.addLayer({.material = {.tint = tints[2]}, .altitude = Rule{2.5, 4, 0.1f}}));

    const Brush brush{.radius = 14, .falloff = 0};
    const Image topLeft = makeImage({8, 8}, [](int x, int y) { return x < 4 && y < 4 ? 255 : 0; });
    ASSERT_OK(dab(terrain, brush, tool::Raise{3}, placed(desc, {-20, 0, -14})));
    ASSERT_OK(dab(terrain, brush, tool::CutHoles{}, placed(desc, {0, 0, -12})));
    ASSERT_OK(dab(terrain, brush, tool::Paint{paint}, placed(desc, {15, 0, 3})));
    ASSERT_OK(dab(terrain, brush, tool::Stamp{topLeft, 1.5}, placed(desc, {-15, 0, 3})));
    ASSERT_OK(
        terrain.addModifier({makeImage<float>({9, 7}, [](int, int) { return 1; }), {50, 5}, 4}));
    ASSERT_OK(terrain.addRoad({{{host({-25, 2, 17})}, {host({25, 2, 17})}}, 6, 1, paint}));

    struct Spot {
        DVec3 point; ///< Local, so half as high in the world.
        std::size_t layer;
    };
    const Spot spots[] = {{{-20, 6, -14}, 2}, {{15, 0, 3}, 1},  {{-18, 3, 0}, 0},
                          {{-12, 0, 0}, 0},   {{-18, 0, 6}, 0}, {{22, 4, -16}, 0},
                          {{5, 2, 17}, 1},    {{0, 0, 10}, 0},  {{15, 0, -7}, 0}};
    const DVec3 eye(0, 240, 10);
    frame.terrains = {&terrain, 1};
    const Picture picture = look(eye, DVec3(0), Show::Albedo);
    const auto pixelOf = [&](const DVec3& point) {
        const glm::dvec4 clip = clipFromLocal() * glm::dvec4(point, 1);
        return IVec2((DVec2(clip) / clip.w + 1.0) / 2.0 * DVec2(pictureSize));
    };
    for (const auto& [point, layer] : spots) {
        SCOPED_TRACE(::testing::Message() << point.x << ", " << point.z);
        const DVec3 world = placed(desc, point);
        EXPECT_NEAR(heightAt(terrain, world + 9.0 * up()).value, glm::dot(world, up()), 1e-4);
        EXPECT_THAT(raycast(terrain, {placed(desc, eye), world - placed(desc, eye)}).position,
                    IsNear(world, 1e-4));
        EXPECT_EQ(unwrap(terrain.dominantLayerAt(world)), layer);
        const IVec2 pixel = pixelOf(point);
        EXPECT_THAT(Vec3(picture.colorAt(pixel)), IsNear(tints.at(layer), 0.02));
        EXPECT_NEAR(localAt(pixel, picture.depthAt(pixel)).y, point.y, 0.05);
    }
    EXPECT_FALSE(heightAt(terrain, placed(desc, {0, 0, -12})));
    EXPECT_EQ(picture.colorAt(pixelOf({0, 0, -12})), Vec4(0));
}

INSTANTIATE_TEST_SUITE_P(Each, Spaces, ::testing::ValuesIn(everySpace), nameOfSpace);

} // namespace
} // namespace talus::test
