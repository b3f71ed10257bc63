#include "support/baked.h"

#include <talus/bake.h>

namespace talus::test {
namespace {

BakedSurface baked(const Field& field, const Terrain& terrain, const BakeDesc& desc) {
    return {field, unwrap(bake(terrain, desc))};
}

TEST(Bake, ExactMeshIsTheDrawnSurface) {
    const Field field({21, 13}, hills, {2, 0.5});
    const BakedSurface surface = baked(field, field.terrain(), {});
    EXPECT_EQ(surface.triangleCount(), 2U * 20 * 12);
    surface.expectSeamless();
    Dice dice;
    for (int i = 0; i < 200; ++i) {
        const DVec2 grid(dice(0, 20), dice(0, 12));
        EXPECT_NEAR(surface.heightAt(grid).value(), field.heightAtGrid(grid), 1e-9);
    }
}

TEST(Bake, CellsAreSplitAlongTheDrawnDiagonal) {
    const Field field({3, 3}, [](int x, int y) { return (x + y) % 2 == 0 ? 10 : 0; });
    for (const double maxError : {0.0, 0.1}) {
        const BakedSurface surface = baked(field, field.terrain(), {maxError});
        forEachPlace({2, 2}, [&](IVec2 cell) {
            EXPECT_EQ(surface.heightAt(DVec2(cell) + 0.5), cell.x == cell.y ? 10 : 0);
        });
    }
}

TEST(Bake, StaysWithinTheBoundWithoutGapsAtAnySize) {
    for (const IVec2 size : {IVec2(2, 2), {2, 300}, {258, 2}, {3, 3}, {17, 40}, {270, 259}}) {
        const Field field(size, hills, {3, 0.25});
        for (const double maxError : {size.x < 100 ? 1e-30 : 0.2, 1.0, HUGE_VAL}) {
            SCOPED_TRACE(testing::Message() << size.x << 'x' << size.y << " to " << maxError);
            const BakedSurface surface = baked(field, field.terrain(), {maxError});
            EXPECT_LE(surface.largestError(), maxError + 1e-9);
            surface.expectSeamless();
        }
    }
}

TEST(Bake, KeepsWallsAndSpikes) {
    const Field field({513, 100}, wallAndSpikes);
    const BakedSurface surface = baked(field, field.terrain(), {2});
    EXPECT_LE(surface.largestError(), 2 + 1e-9);
    surface.expectSeamless();
}

TEST(Bake, APlaneTakesTwoTriangles) {
    for (const double slope : {0.0, 0.25}) {
        const Field field({200, 90}, [&](int x, int y) { return slope * (x - 2 * y); });
        EXPECT_EQ(baked(field, field.terrain(), {0.001}).triangleCount(), 2U);
    }
}

TEST(Bake, TheBoundIsInTheWorldsMetres) {
    const Field field({60, 60}, hills);
    const auto errorAtScale = [&](double scale) {
        const Terrain terrain = field.terrain({.transform = {.scale = {1, scale, 1}}});
        return baked(field, terrain, {1}).largestError() * std::abs(scale);
    };
    for (const double scale : {-4.0, 0.5})
        EXPECT_THAT(errorAtScale(scale), testing::AllOf(testing::Gt(0.8), testing::Le(1 + 1e-9)));
}

TEST(Bake, OmitsExactlyOneHoleCell) {
    const Field field = flatField({9, 9});
    Terrain terrain = field.terrain();
    const IVec2 hole(5, 2);
    unwrap(terrain.cutHoles({hole, {1, 1}}));
    for (const double maxError : {0.0, 1.0}) {
        const BakedSurface surface = baked(field, terrain, {maxError});
        surface.expectSeamless([&](IVec2 cell) { return cell == hole; });
        forEachPlace({8, 8}, [&](IVec2 cell) {
            EXPECT_EQ(surface.heightAt(DVec2(cell) + 0.5).has_value(), cell != hole);
        });
    }
}

TEST(Bake, MissingSamplesAreHoles) {
    const Field field({5, 5}, [](int x, int y) { return x == 2 && y == 2 ? NAN : 100; });
    baked(field, field.terrain(), {1}).expectSeamless([](IVec2 cell) {
        return glm::clamp(cell, 1, 2) == cell;
    });
}

TEST(Bake, ChunksFitTogetherAroundRaggedHoles) {
    const Field field({300, 70}, hills);
    const auto isHole = [](IVec2 cell) {
        return noise(cell.x, cell.y) < 0.02 || noise(cell.x / 16, cell.y / 16, 1) < 0.2 ||
               glm::distance(DVec2(cell), DVec2(256, 5)) < 20;
    };
    Terrain terrain = field.terrain();
    forEachPlace(field.size() - 1, [&](IVec2 cell) {
        if (isHole(cell))
            unwrap(terrain.cutHoles({cell, {1, 1}}));
    });
    for (const int chunkCells : {0, 1, 16, 37, 280}) {
        SCOPED_TRACE(chunkCells);
        const BakedSurface surface = baked(field, terrain, {0.7, chunkCells});
        EXPECT_LE(surface.largestError(), 0.7 + 1e-9);
        surface.expectSeamless(isHole);
    }
}

TEST(Bake, GivesEachChunkThatHasGroundWithTheTag) {
    Terrain terrain = flatField({11, 6}).terrain();
    unwrap(terrain.cutHoles({{4, 0}, {4, 4}}));
    const Tag tag{"Plain", "Studio", "2", {{"biome", "steppe"}}};
    std::vector<std::size_t> cells;
    for (const TriangleMesh& chunk : unwrap(bake(terrain, {.chunkCells = 4, .tag = tag}))) {
        cells.push_back(chunk.desc().faces.size() / 2);
        EXPECT_EQ(chunk.desc().tag, tag);
    }
    EXPECT_THAT(cells, testing::ElementsAre(16, 8, 4, 4, 2));

    unwrap(terrain.cutHoles({{0, 0}, {10, 5}}));
    EXPECT_TRUE(unwrap(bake(terrain, {1})).empty());
}

TEST(Bake, HasSoftNormalsAndUvsByCellOrByTerrain) {
    const Field field({5, 3}, [](int x, int) { return -std::abs(x - 2); });
    for (const auto& [uvs, repeat] :
         {std::pair(BakedUvs::PerCell, DVec2(1)), {BakedUvs::PerTerrain, {4, 2}}}) {
        const TriangleMesh mesh = unwrap(bake(field.terrain(), {.uvs = uvs})).at(0);
        for (const Face& face : mesh.desc().faces)
            for (std::size_t i = 0; i < 3; ++i) {
                const Vec3 position = mesh.desc().positions[face.vertices[i]];
                const DVec2 grid = field.gridAt(position.x, position.z);
                EXPECT_THAT(face.uvs.value()[i], IsNear(grid / repeat, 1e-6));
                if (grid.y == 1) {
                    const DVec3 normal = glm::normalize(DVec3(glm::sign(position.x), 1, 0));
                    EXPECT_THAT(mesh.normals()[face.normals[i]], IsNear(normal, 1e-6));
                }
            }
    }
}

TEST(Bake, ExportMatrixUndoesTheHostsSpace) {
    const TriangleMesh mesh = unwrap(bake(flatField({2, 2}).terrain())).at(0);
    const Transform transform{{10, 20, 30}, turned(90, {0, 0, 1}), {2, 3, 4}};
    const MeshTerrain placed = unwrap(MeshTerrain::create(mesh, {Space::LeftHandedZUp, transform}));
    // The host's (1, 5, 2) is scaled to (2, 15, 8), turned to (-15, 2, 8) and moved.
    EXPECT_THAT(exportMatrix(placed) * glm::dvec4(1, 2, 5, 1),
                IsNear(glm::dvec4(-5, 38, 22, 1), 1e-12));
}

TEST(Bake, TheOrderOfJobsDoesNotMatter) {
    const Field field({300, 40}, hills);
    const Hooks backwards{.parallelFor = [](std::size_t count, const auto& job) {
        while (count > 0)
            job(--count);
    }};
    EXPECT_EQ(unwrap(bake(field.terrain({}, backwards), {0.5})).at(0).desc().faces,
              unwrap(bake(field.terrain(), {0.5})).at(0).desc().faces);
}

TEST(Bake, ReportsProgressAndCanBeCancelled) {
    std::vector<float> fractions;
    float stopAt = 2;
    const Hooks hooks{.progress = [&](std::string_view, float fraction) {
        fractions.push_back(fraction);
        return fraction < stopAt;
    }};
    const Terrain terrain = flatField({41, 41}).terrain({}, hooks);
    fractions.clear();
    ASSERT_OK(bake(terrain, {1, 4}));
    EXPECT_TRUE(std::ranges::is_sorted(fractions));
    EXPECT_EQ(fractions.back(), 1);

    stopAt = 0.2f;
    EXPECT_THAT(bake(terrain, {1, 4}), FailsWith(ErrorCode::Cancelled, "Baking"));
    EXPECT_LT(fractions.back(), 0.5);
}

TEST(Bake, RefusesMoreFacesThanAMeshHoldsBeforeMakingThem) {
    const ImageDesc desc{.size = {11587, 11587}};
    const std::vector<std::byte> zeros(desc.totalBytes());
    const Terrain terrain = unwrap(
        Terrain::create(unwrap(HeightMap::create(unwrap(Image::wrap(desc, zeros, nullptr))))));
    EXPECT_THAT(bake(terrain, {}), FailsWith(ErrorCode::LimitExceeded, "bake in chunks"));
}

TEST(Bake, RefusesBoundsAndChunksThatMakeNoSense) {
    const Terrain terrain = flatField({2, 2}).terrain();
    EXPECT_THAT(bake(terrain, {-1}), FailsWith(ErrorCode::InvalidArgument, "it is -1"));
    EXPECT_THAT(bake(terrain, {NAN}), FailsWith(ErrorCode::InvalidArgument, "it is nan"));
    EXPECT_THAT(bake(terrain, {0, -8}), FailsWith(ErrorCode::InvalidArgument, "chunk"));
}

TEST(PackingLayerMaps, FailsIfTheHostsCompressorGivesNothing) {
    Terrain terrain = flatField({2, 2}).terrain();
    ASSERT_OK(terrain.setLayerColor(0, evenImage(Vec3(9), {4, 4})));
    const Terrain before = terrain;
    const PackDesc desc{.compress = [](const PackedSlice&) { return Result(PackedSlice()); }};
    EXPECT_THAT(packLayerMaps({&terrain, 1}, {}, desc),
                FailsWith(ErrorCode::InvalidArgument, "slice gave an empty one"));
    EXPECT_TRUE(terrain == before);
}

} // namespace
} // namespace talus::test
