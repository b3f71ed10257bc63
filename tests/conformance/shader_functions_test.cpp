#include "conformance/conformance.h"
#include "support/paint_model.h"
#include "support/placements.h"

namespace talus::test {
namespace {

/// As in probe.comp.
struct Probe {
    Vec4 world;
    glm::uvec4 ownWords;
    Vec4 rows;
    Vec4 up, counts, shape, local, back, uvs, heights, tests;
    Vec4 normal, tangent, bitangent, applied;
    Vec4 layerColor, color, material, blurred, onWall, ownMaterial, mixed;
    glm::uvec4 words, recoded;
    Vec4 wordWeights;
    Vec4 terrainUp, transformed, plain;
    Vec4 aloneColor, aloneNormal, aloneFinish;
    Vec4 tint, meanColor, factors, uvMatrix, maps, switches;
};

/// The tests reckon in Space::RightHandedYUp, and `host` takes that to the space under test.
class ShaderFunctions : public Conformance, public ::testing::WithParamInterface<Space> {
protected:
    static DVec3 host(const DVec3& vector) { return alongAxesOf(GetParam(), vector); }

    static Camera host(Camera camera) {
        const glm::dmat3 axes(host({1, 0, 0}), host({0, 1, 0}), host({0, 0, 1}));
        camera.view *= Mat4(glm::transpose(axes));
        return camera;
    }

    /// Sees so many metres either side of `middle`, and 100 above and below.
    Camera fromAbove(const DVec3& middle, const DVec2& reach, IVec2 size) {
        const DVec2 flat(middle.x, middle.z);
        top = {flat - reach, flat + reach, {middle - 100.0, middle + 100.0}};
        frame.origin = host(top.origin());
        return host(topCamera(top, size));
    }

    /// Probes the last terrain of the last frame, at world points with a mip level.
    std::vector<Probe> probe(const std::vector<DVec3>& points, std::size_t terrain = 0,
                             float mipLevel = 0) const {
        const std::size_t groups = (points.size() + 7) / 8;
        std::vector<Probe> probes(8 * groups);
        for (std::size_t i = 0; i < probes.size(); ++i)
            probes[i] = {{host(points[i % points.size()]) - frame.origin, mipLevel},
                         ownWords,
                         {host({0, 0, 1}), 0}};
        renderer().probe(std::as_writable_bytes(std::span(probes)),
                         static_cast<std::uint32_t>(groups), terrain);
        probes.resize(points.size());
        return probes;
    }

    /// Makes all of a terrain's finest level resident.
    void show(const Terrain& terrain) {
        draw(terrain, {.camera = fromAbove(DVec3(0), DVec2(45), IVec2(200)), .cellPixels = 0},
             {.show = Show::Albedo});
    }

    static std::vector<DVec3> scatter(const DVec3& reach, int count = 200) {
        Dice dice;
        std::vector<DVec3> points(count);
        for (DVec3& point : points)
            point = reach * DVec3(dice(-1, 1), dice(-1, 1), dice(-1, 1));
        return points;
    }

    const glm::uvec4 ownWords{ControlWord{3, 1, 51, true}.encode(), ControlWord{2}.encode(),
                              ControlWord{0, 2, 255}.encode(), ControlWord{1, 1, 9}.encode()};
};

TEST_P(ShaderFunctions, AgreeWithTheCpuOnSpacesHeightsAndNormals) {
    const Field field({150, 100}, hills, {0.5, 1});
    const DVec3 scale(-2, 1.5, 1);
    const Field scaled(field.size(), [](int x, int y) { return 1.5 * hills(x, y); });
    const DVec3 position(1e6, 300, -2e6);
    const glm::dquat turn = glm::angleAxis(0.6, DVec3(0, 1, 0));
    const Transform transform{
        host(position), glm::angleAxis(isLeftHanded(GetParam()) ? -0.6 : 0.6, host({0, 1, 0})),
        host(scale) * host(DVec3(1))};
    std::array terrains{flatField({2, 2}).terrain({GetParam()}),
                        field.terrain({GetParam(), transform})};
    Terrain& terrain = terrains[1];
    ASSERT_OK(terrain.setLayer(2, {}));
    ASSERT_OK(terrain.setHeightBlend(0.25f));
    unwrap(terrain.cutHoles({{20, 30}, {70, 25}}));

    const View view{.camera = fromAbove(position, DVec2(100), IVec2(256)), .cellPixels = 0};
    ASSERT_OK(renderer().renderSettled(
        {.origin = frame.origin, .terrains = terrains, .views = {&view, 1}},
        {.show = Show::Albedo}));

    const std::vector<DVec3> locals = scatter({42, 12, 55}, 400);
    std::vector<DVec3> points(locals.size());
    std::ranges::transform(locals, points.begin(),
                           [&](const DVec3& local) { return position + turn * (scale * local); });
    const std::vector<Probe> probes = probe(points, 1);
    for (std::size_t i = 0; i < probes.size(); ++i) {
        const Probe& p = probes[i];
        const DVec3& local = locals[i];
        const DVec2 uv = DVec2(local.x, local.z) / field.extent() + 0.5;
        const bool inside = uv == glm::clamp(uv, 0.0, 1.0);
        ASSERT_EQ(DVec3(p.up), host({0, 1, 0}));
        ASSERT_EQ(Vec3(p.counts), Vec3(2, 3, 0.25));
        ASSERT_EQ(p.shape, Vec4(150, 100, 0.5, 1));
        ASSERT_THAT(Vec3(p.local), IsNear(local, 1e-4));
        ASSERT_THAT(Vec3(p.back), IsNear(p.world, 1e-4));
        ASSERT_THAT(p.uvs, IsNear(Vec4(uv, uv), 1e-5));
        ASSERT_EQ(p.tests.x, inside);
        if (!inside) {
            ASSERT_EQ(p.tests.z, 0);
            continue;
        }
        const double height = field.heightAt(local.x, local.z);
        const double world = position.y + 1.5 * height - top.origin().y;
        const double above = 1.5 * (local.y - height);
        ASSERT_THAT(p.heights, IsNear(Vec4(height, world, above, world), 1e-3));
        ASSERT_EQ(p.tests.y, !groundAt(terrain, host(points[i])));
        ASSERT_NEAR(p.tests.z, std::clamp(1 - above / 4, 0.0, 1.0), 1e-3);

        const DVec3 normal =
            turn * (scaled.smoothNormalAt(2 * local.x, local.z) * glm::sign(scale));
        const DVec3 columns = turn * DVec3(-1, 0, 0);
        const DVec3 rows = turn * DVec3(0, 0, 1);
        const DVec3 tangent = glm::normalize(glm::cross(rows, normal));
        const DVec3 bitangent = glm::cross(normal, tangent);
        ASSERT_GT(glm::dot(tangent, columns), 0);
        ASSERT_THAT(Vec3(p.normal), IsNear(host(normal), 4e-3));
        ASSERT_THAT(Vec3(p.tangent), IsNear(host(tangent), 4e-3));
        ASSERT_THAT(Vec3(p.bitangent), IsNear(host(bitangent), 4e-3));
        ASSERT_THAT(
            Vec3(p.applied),
            IsNear(host(0.8 * normal + 0.6 * (columns.x * tangent + rows.x * bitangent)), 4e-3));
    }
}

TEST_P(ShaderFunctions, GiveATiltedTerrainsOwnUpAndTransform) {
    const DVec3 position(3, -4, 5);
    const DVec3 scale(-2, 1.5, 0.5);
    const DVec3 axis(0.6, 0, 0.8);
    const glm::dquat turn = glm::angleAxis(0.4, axis);
    const Transform transform{host(position),
                              glm::angleAxis(isLeftHanded(GetParam()) ? -0.4 : 0.4, host(axis)),
                              host(scale) * host(DVec3(1))};
    show(Field({30, 20}, hills).terrain({GetParam(), transform}));

    const Probe p = probe({DVec3(0)})[0];
    EXPECT_THAT(Vec3(p.terrainUp), IsNear(host(turn * DVec3(0, 1, 0)), 1e-6));
    const DVec3 world = host(position + turn * (scale * DVec3(1, 2, 3)));
    EXPECT_THAT(p.transformed, IsNear(Vec4(world - frame.origin, 1), 1e-4));
}

TEST_P(ShaderFunctions, GiveTheMaterialAndParametersOfALayerThatIsPaintedNowhere) {
    const auto even = [](const auto& pixel) {
        return makeImage({4, 4}, [&](int, int) { return pixel; });
    };
    Terrain terrain = flatField({81, 70}).terrain({GetParam()});
    ASSERT_OK(terrain.setColorMap(even(Vec3(0))));
    ASSERT_OK(terrain.setLayer(
        1, {.material = {.color = even(Vec3(255, 0, 255)),
                         .tint = {0.5f, 0.25f, 0.75f},
                         .normalStrength = 1.5f,
                         .roughness = even(204),
                         .roughnessFactor = 0.5f,
                         .metallicFactor = 0.25f,
                         .occlusion = even(51),
                         .occlusionStrength = 0.75f,
                         .height = even(153),
                         .heightStrength = 2,
                         .displacement = 0.125f},
            .tiling = {.scale = {2, 3}, .rotation = 90, .distanceTiling = false, .noTile = true}}));
    show(terrain);

    const Probe p = probe({{7, 0, -9}})[0];
    EXPECT_THAT(Vec3(p.aloneColor), IsNear(Vec3(0.5, 0, 0.75), 0.004));
    EXPECT_THAT(Vec3(p.aloneNormal), IsNear(host({0, 1, 0}), 0.004));
    EXPECT_THAT(p.aloneFinish, IsNear(Vec4(0.8 * 0.5, 0.25, 1 - 0.75 * 0.8, 0.6), 0.004));
    EXPECT_EQ(p.tint, Vec4(0.5, 0.25, 0.75, 2));
    EXPECT_THAT(p.meanColor, IsNear(Vec4(1, 0, 1, 0.125), 0.004));
    EXPECT_EQ(p.factors, Vec4(1.5, 0.5, 0.25, 0.75));
    EXPECT_THAT(p.uvMatrix, IsNear(Vec4(0, 2, -3, 0), 1e-6));
    EXPECT_EQ(Vec3(p.maps), Vec3(1, 0, 1));
    EXPECT_EQ(Vec3(p.switches), Vec3(1, 0, 1));
}

TEST_P(ShaderFunctions, GiveTheHeightAsItIsDrawn) {
    const Field field({200, 171}, [](int x, int y) { return hills(x, y) + 3 * noise(y, x); });
    for (const int levels : {0, 4, 8}) {
        const Terrain terrain =
            field.terrain({.space = GetParam(), .lod = {.resolution = 8, .levels = levels}});
        const IVec2 size(400, 340);
        const Picture picture = draw(terrain,
                                     {.camera = fromAbove(DVec3(0), field.extent() / 2.0, size),
                                      .lodCamera = host(examples::perspectiveCamera(
                                          {{70, 12, 60}, DVec3(0)}, {64, 64}, top.origin()))},
                                     {.show = Show::Normal});
        std::vector<DVec3> points;
        forEachPlace(size / 7, [&](IVec2 index) {
            const DVec2 at =
                (DVec2(7 * index + 6) + 0.5) / DVec2(size) * field.extent() + top.topLeft;
            points.emplace_back(at.x, worldHeight(top, picture.depthAt(7 * index + 6)), at.y);
        });
        const std::vector<Probe> probes = probe(points);
        double coarseness = 0;
        for (std::size_t i = 0; i < probes.size(); ++i) {
            ASSERT_NEAR(probes[i].heights.w + top.origin().y, points[i].y, 0.02)
                << levels << ' ' << i;
            coarseness = std::max(coarseness,
                                  std::abs(points[i].y - field.heightAt(points[i].x, points[i].z)));
        }
        EXPECT_GT(coarseness, 2);
    }
}

TEST_P(ShaderFunctions, AgreeWithTheCpuOnColoursAndMaterials) {
    const PaintModel model = everySourceOfPaint()[0];
    Terrain terrain = model.terrain({GetParam()});
    // Layer 1 has stripes a metre wide along z, in red only.
    const Image stripes = makeImage({2, 2}, [](int, int y) { return Vec3(y * 255, 255, 255); });
    Layer layer = terrain.layer(1);
    layer.material = {.color = stripes, .tint = PaintModel::tintOf(1), .roughnessFactor = 0.25f};
    layer.tiling = {.scale = DVec2(0.5), .filter = Filter::Nearest};
    ASSERT_OK(terrain.setLayer(1, layer));
    show(terrain);

    const std::vector<DVec3> points = scatter({40, 5, 34});
    const std::vector<Probe> sharp = probe(points);
    const std::vector<Probe> blurred = probe(points, 0, 1);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const std::vector<double> weights =
            model.at(DVec2(points[i].x / 80, points[i].z / 69) + 0.5);
        const auto mix = [&](const std::vector<double>& shares, double stripe) {
            DVec3 sum(0);
            for (std::size_t index = 0; index < shares.size(); ++index)
                sum += shares[index] * DVec3(PaintModel::tintOf(index)) *
                       DVec3(index == 1 ? stripe : 1, 1, 1);
            return sum;
        };
        const double stripe = glm::fract(points[i].z / 2) < 0.5 ? 0 : 1;
        ASSERT_THAT(Vec3(sharp[i].layerColor), IsNear(mix({0, 1}, stripe), 0.004));
        ASSERT_THAT(Vec3(blurred[i].layerColor), IsNear(mix({0, 1}, 0.5), 0.004));
        ASSERT_THAT(Vec3(sharp[i].color), IsNear(mix(weights, stripe), 0.012));
        ASSERT_THAT(Vec3(blurred[i].color), IsNear(mix(weights, 0.5), 0.012));
        ASSERT_THAT(sharp[i].material,
                    IsNear(Vec4(mix(weights, stripe), 1 - 0.75 * weights[1]), 0.012));
        ASSERT_THAT(Vec3(sharp[i].blurred), IsNear(mix(weights, 0.5), 0.012));
        ASSERT_THAT(Vec3(sharp[i].onWall), IsNear(Vec3(1, 0, 0), 1e-5));
        ASSERT_THAT(Vec3(sharp[i].ownMaterial), IsNear(mix({0, 0.42, 0.5, 0.08}, stripe), 0.004));
        ASSERT_THAT(sharp[i].mixed,
                    IsNear(Vec4(0.75 * sharp[i].material.r, 1 / std::sqrt(10), 0.25, 0.75), 1e-5));
        ASSERT_EQ(sharp[i].plain, Vec4(1, 0, 1, 0.5));
        ASSERT_EQ(sharp[i].recoded, glm::uvec4(3, 1, 51, ownWords.x));
    }
}

TEST_P(ShaderFunctions, GatherAControlMapsOwnWords) {
    const PaintModel model = everySourceOfPaint()[4];
    Terrain terrain = model.terrain({GetParam()});
    unwrap(terrain.cutHoles({{0, 0}, {40, 30}}));
    show(terrain);
    const auto* words = reinterpret_cast<const std::uint32_t*>(model.control.pixels().data());
    const std::vector<DVec3> points = scatter({40, 5, 34});
    const std::vector<Probe> probes = probe(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const DVec2 grid(points[i].x + 40, points[i].z + 34.5);
        forEachPlace({2, 2}, [&](IVec2 corner) {
            const IVec2 texel = IVec2(grid) + corner;
            const std::uint32_t hole = texel.x < 40 && texel.y < 30 ? 1U << 18U : 0;
            const DVec2 nearness = 1.0 - glm::abs(grid - DVec2(texel));
            EXPECT_EQ(probes[i].words[corner.x + 2 * corner.y],
                      words[texel.y * 81 + texel.x] | hole);
            EXPECT_NEAR(probes[i].wordWeights[corner.x + 2 * corner.y], nearness.x * nearness.y,
                        1e-4);
        });
    }
}

TEST_P(ShaderFunctions, GatherTheTwoHeaviestLayersOfOtherPaint) {
    const PaintModel model = everySourceOfPaint()[3];
    show(model.terrain({GetParam()}));
    const std::vector<DVec3> points = scatter({39, 5, 33});
    const std::vector<Probe> probes = probe(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        const DVec2 uv = DVec2(points[i].x / 80, points[i].z / 69) + 0.5;
        const std::vector<double> weights = model.atTexel(uv * DVec2(model.grid) - 0.5);
        std::vector<double> sorted = weights;
        std::ranges::sort(sorted, std::greater{});
        const ControlWord word = ControlWord::decode(probes[i].words.x);
        ASSERT_NEAR(weights.at(word.base), sorted[0], 1.0 / 255);
        ASSERT_NEAR(word.blend > 0 ? weights.at(word.overlay) : 0, sorted[1], 1.0 / 255);
        ASSERT_NEAR(word.blend / 255.0, sorted[1] / (sorted[0] + sorted[1]), 0.012);
    }
}

INSTANTIATE_TEST_SUITE_P(EachSpace, ShaderFunctions, ::testing::ValuesIn(everySpace), nameOfSpace);

} // namespace
} // namespace talus::test
