#include "support/allocations.h"
#include "support/placements.h"

#include <talus/collider.h>

#include <climits>
#include <set>

namespace talus::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

constexpr auto badArgument = ErrorCode::InvalidArgument;

ColliderMesh trianglesOf(const Terrain& terrain, const TrianglesDesc& desc = {}) {
    const TriangleCounts room = unwrap(roomForTriangles(terrain, desc));
    ColliderMesh mesh{std::vector<Vec3>(room.positions),
                      std::vector<IndexedTriangle>(room.triangles)};
    const std::size_t allocations = allocationCount();
    const TriangleCounts counts =
        unwrap(readTriangles(terrain, desc, mesh.positions, mesh.triangles));
    EXPECT_EQ(allocationCount(), allocations);
    mesh.positions.resize(counts.positions);
    mesh.triangles.resize(counts.triangles);
    return mesh;
}

ColliderTile tileOf(const Terrain& terrain, const ColliderTiling& tiling = {},
                    IVec2 index = IVec2(0)) {
    ColliderTile tile;
    unwrap(readColliderTile(terrain, tiling, index, tile));
    return tile;
}

template <class Visit>
void forEachTile(const Terrain& terrain, const ColliderTiling& tiling, const Visit& visit) {
    ColliderTile tile;
    forEachPlace(unwrap(colliderTilesOver(terrain, tiling)).size, [&](IVec2 index) {
        unwrap(readColliderTile(terrain, tiling, index, tile));
        visit(tile);
    });
}

/// The map's sample or cell for a tile's.
IVec2 onMap(const ColliderTile& tile, IVec2 at) {
    return tile.cells.corner + (tile.transposed ? IVec2(at.y, at.x) : at);
}

float heightOf(const ColliderTile& tile, IVec2 sample) {
    return tile.heights.at(sample.y * tile.samples.x + sample.x);
}

/// A tile's triangles along the world's axes, from `origin`.
ColliderMesh trianglesOf(const ColliderTile& tile, const DVec3& origin = DVec3(0)) {
    ColliderMesh mesh;
    triangulate(tile, mesh);
    for (Vec3& position : mesh.positions)
        position = tile.transform.position - origin + rotated(tile.transform.rotation, position);
    return mesh;
}

std::array<DVec3, 3> cornersOf(const ColliderMesh& mesh, const IndexedTriangle& triangle) {
    return {mesh.positions.at(triangle[0]), mesh.positions.at(triangle[1]),
            mesh.positions.at(triangle[2])};
}

DVec3 normalOf(const std::array<DVec3, 3>& corners) {
    return glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
}

/// The height of the first triangle that is over (x, z) and faces up.
std::optional<double> heightOver(const ColliderMesh& mesh, double x, double z) {
    for (const IndexedTriangle& triangle : mesh.triangles) {
        const auto [a, b, c] = cornersOf(mesh, triangle);
        const DVec3 hit =
            glm::inverse(glm::dmat3(b - a, c - a, DVec3(0, -1, 0))) * (DVec3(x, 0, z) - a);
        if (hit.x >= 0 && hit.y >= 0 && hit.x + hit.y <= 1 && normalOf({a, b, c}).y > 0)
            return hit.z;
    }
    return {};
}

/// Triangles as the samples at their corners, in no order.
using Corners = std::set<std::pair<int, int>>;
using Triangles = std::multiset<Corners>;

void addCell(Triangles& triangles, IVec2 first, IVec2 last) {
    triangles.insert(Corners{{first.x, first.y}, {last.x, first.y}, {last.x, last.y}});
    triangles.insert(Corners{{first.x, first.y}, {first.x, last.y}, {last.x, last.y}});
}

/// By brute force: the cells of a level that meet `cells` and have no hole.
Triangles expectedTriangles(const Terrain& terrain, const Rect& cells, int level) {
    const IVec2 end = terrain.heightMap().samples() - 1;
    const int step = 1 << level;
    Triangles triangles;
    forEachPlace((end + step - 1) / step, [&](IVec2 coarse) {
        const IVec2 first = coarse * step;
        const IVec2 last = glm::min(first + step, end);
        bool asked = false;
        bool solid = true;
        forEachPlace(last - first, [&](IVec2 offset) {
            const IVec2 within = first + offset - cells.corner;
            asked |= glm::all(glm::greaterThanEqual(within, IVec2(0))) &&
                     glm::all(glm::lessThan(within, cells.size));
            solid &= !terrain.isHole(first + offset);
        });
        if (asked && solid)
            addCell(triangles, first, last);
    });
    return triangles;
}

/// Checks that each corner lies on a sample and each triangle faces out, and names the samples.
Triangles identify(const ColliderMesh& mesh, const Field& field, const TerrainDesc& placement,
                   const Terrain& terrain) {
    const DVec3 origin = placement.transform.position;
    Triangles triangles;
    for (const IndexedTriangle& triangle : mesh.triangles) {
        const std::array<DVec3, 3> corners = cornersOf(mesh, triangle);
        Corners samples;
        for (const DVec3& corner : corners) {
            const DVec3 grid = glm::round(terrain.toGrid(origin + corner));
            const IVec2 sample = glm::clamp(IVec2(grid.x, grid.z), IVec2(0), field.size() - 1);
            if (glm::distance(origin + corner, placed(placement, field.vertex(sample))) > 1e-4)
                throw std::runtime_error("a corner lies on no sample");
            samples.emplace(sample.x, sample.y);
        }
        if (!(glm::dot(normalOf(corners), placedNormal(placement, {0, 1, 0})) > 0))
            throw std::runtime_error("a triangle faces into the ground");
        triangles.insert(samples);
    }
    return triangles;
}

IVec2 pick(Dice& dice, IVec2 low, IVec2 high) {
    IVec2 picked(0);
    for (int axis = 0; axis < 2; ++axis)
        picked[axis] = static_cast<int>(dice(low[axis], high[axis]));
    return picked;
}

Terrain withHoles(Terrain terrain, Dice& dice) {
    for (int i = 0; i < 4; ++i)
        unwrap(terrain.cutHoles(
            {pick(dice, IVec2(0), terrain.heightMap().samples()), {1 + i % 2, 1}}));
    return terrain;
}

TEST(Colliders, SplitCellsFromTopLeftToBottomRight) {
    const Field field({3, 3}, [](int x, int y) { return (x + y) % 2 == 0 ? 10 : 0; });
    for (const double mirror : {1, -1}) {
        const Terrain terrain = field.terrain({.transform = {.scale = {mirror, 1, 1}}});
        for (const ColliderMesh& mesh : {trianglesOf(terrain), trianglesOf(tileOf(terrain))})
            for (const double x : {-0.5, 0.5})
                for (const double z : {-0.5, 0.5})
                    EXPECT_NEAR(heightOver(mesh, mirror * x, z + 1e-4).value(), x == z ? 10 : 0,
                                0.01);
    }
}

TEST(Colliders, OmitExactlyTheHoleCell) {
    Terrain terrain = flatField({9, 9}).terrain();
    unwrap(terrain.cutHoles({{5, 2}, {1, 1}}));
    const ColliderTile tile = tileOf(terrain);
    EXPECT_EQ(tile.holeCount, 1);
    EXPECT_EQ(tile.holes.at(2 * 8 + 5), 1);
    for (const ColliderMesh& mesh : {trianglesOf(terrain), trianglesOf(tile)}) {
        EXPECT_EQ(mesh.triangles.size(), 126);
        forEachPlace({8, 8}, [&](IVec2 cell) {
            for (const double along : {0.25, 0.75})
                EXPECT_EQ(heightOver(mesh, cell.x - 4 + along, cell.y - 3.5).has_value(),
                          cell != IVec2(5, 2));
        });
    }
}

TEST(Colliders, OmitTheCellsAroundAMissingSample) {
    const Terrain terrain =
        Field({5, 5}, [](int x, int y) { return x == 1 && y == 2 ? NAN : 7.0f; }).terrain();
    const ColliderTile tile = tileOf(terrain);
    EXPECT_THAT(tile.holes, ElementsAre(0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0));
    EXPECT_THAT(tile.heights, ::testing::Each(7));
    EXPECT_EQ(trianglesOf(terrain).triangles.size(), 24);
}

TEST(Colliders, MatchATransformedRamp) {
    const Field field({33, 17}, [](int x, int y) { return 0.5 * (x - 16) - 0.25 * (y - 8); });
    const Transform transform{{10, -3, 7}, turned(37, {0, 1, 0}), {4, 0.5, 0.3}};
    const Terrain terrain = field.terrain({.transform = transform});
    const DVec3 normal = placedNormal({.transform = transform}, {-0.5, 1, 0.25});
    for (const ColliderMesh& mesh : {trianglesOf(terrain), trianglesOf(tileOf(terrain))}) {
        EXPECT_EQ(mesh.triangles.size(), 2 * 32 * 16);
        for (const Vec3& position : mesh.positions)
            ASSERT_NEAR(glm::dot(DVec3(position) - transform.position, normal), 0, 1e-5);
        for (const IndexedTriangle& triangle : mesh.triangles)
            ASSERT_THAT(normalOf(cornersOf(mesh, triangle)), IsNear(normal, 1e-4));
    }
}

TEST(RectangleTriangles, MatchBruteForceAtEveryLevelAndPlacement) {
    Dice dice;
    for (const TerrainDesc& placement : everyKindOfPlacement()) {
        const Field field(pick(dice, IVec2(2), {150, 80}), hills, {1.5, 0.75});
        const Terrain terrain = withHoles(field.terrain(placement), dice);
        for (int level = 0; level <= 8; ++level) {
            const Rect cells{pick(dice, IVec2(-10), field.size()),
                             pick(dice, IVec2(1), IVec2(30 << level))};
            const ColliderMesh mesh =
                trianglesOf(terrain, {cells, level, placement.transform.position});
            ASSERT_EQ(identify(mesh, field, placement, terrain),
                      expectedTriangles(terrain, cells, level));
        }
    }
}

TEST(RectangleTriangles, CoverALongMapWithAHoleAtEveryLevel) {
    const Field field({700, 4}, hills);
    Terrain terrain = field.terrain();
    unwrap(terrain.cutHoles({{383, 2}, {1, 1}}));
    for (int level = 0; level <= TrianglesDesc::levelLimit; ++level)
        ASSERT_EQ(identify(trianglesOf(terrain, {.level = level}), field, {}, terrain),
                  expectedTriangles(terrain, everyCell, level));
    EXPECT_EQ(trianglesOf(field.terrain(), {.level = 20}).triangles.size(), 2);
}

TEST(RectangleTriangles, ShareTheirBordersToTheBit) {
    for (const TerrainDesc& placement : everyKindOfPlacement()) {
        const Terrain terrain = Field({100, 17}, hills, {0.3, 0.7}).terrain(placement);
        const DVec3 origin = placement.transform.position + 0.1;
        for (const int level : {0, 1, 3}) {
            const ColliderMesh left = trianglesOf(terrain, {{{40, 0}, {24, 16}}, level, origin});
            const ColliderMesh right = trianglesOf(terrain, {{{64, 0}, {24, 16}}, level, origin});
            const std::size_t width = (24 >> level) + 1;
            for (std::size_t row = 0; row < left.positions.size(); row += width)
                ASSERT_EQ(left.positions[row + width - 1], right.positions.at(row));
        }
    }
}

TEST(RectangleTriangles, AreClippedToTheMap) {
    const Terrain terrain = flatField({9, 5}).terrain();
    const auto countsFor = [&](const Rect& cells) {
        const ColliderMesh mesh = trianglesOf(terrain, {cells});
        return TriangleCounts{mesh.positions.size(), mesh.triangles.size()};
    };
    EXPECT_EQ(countsFor({IVec2(-5), IVec2(INT_MAX)}), (TriangleCounts{45, 64}));
    EXPECT_EQ(countsFor({{7, 3}, IVec2(INT_MAX)}), (TriangleCounts{4, 2}));
    for (const Rect& nothing :
         {Rect{{8, 0}, {3, 3}}, Rect{{2, 2}, {0, 1}}, Rect{{4, 4}, {-2, -2}},
          Rect{IVec2(INT_MIN), IVec2(INT_MAX)}, Rect{IVec2(INT_MAX), IVec2(INT_MAX)}})
        EXPECT_EQ(countsFor(nothing), TriangleCounts{});
}

TEST(RectangleTriangles, NameWhatIsWrongAndWriteNothing) {
    const Terrain terrain = flatField({3, 3}).terrain();
    EXPECT_THAT(roomForTriangles(terrain, {.level = -1}), FailsWith(badArgument, "level"));
    EXPECT_THAT(roomForTriangles(terrain, {.level = 21}), FailsWith(badArgument, "it is 21"));

    std::vector<Vec3> positions(9, Vec3(5));
    std::vector<IndexedTriangle> triangles(8);
    EXPECT_THAT(readTriangles(terrain, {.origin = {0, NAN, 0}}, positions, triangles),
                FailsWith(badArgument, "origin"));
    EXPECT_THAT(readTriangles(terrain, {}, std::span(positions).first(8), triangles),
                FailsWith(badArgument, "9 positions"));
    EXPECT_THAT(readTriangles(terrain, {}, positions, std::span(triangles).first(7)),
                FailsWith(badArgument, "8 triangles"));
    EXPECT_THAT(positions, ::testing::Each(Vec3(5)));
}

TEST(CellsTouching, AreThoseUnderTheBox) {
    const Terrain terrain = flatField({9, 9}).terrain();
    EXPECT_EQ(cellsTouching(terrain, {{-1.5, -1, 0.5}, {1.5, 1, 0.6}}), (Rect{{2, 4}, {4, 1}}));
    EXPECT_EQ(cellsTouching(terrain, {DVec3(0), DVec3(0)}), (Rect{{3, 3}, {2, 2}}));
    EXPECT_EQ(cellsTouching(terrain, {DVec3(-HUGE_VAL), DVec3(HUGE_VAL)}), (Rect{{0, 0}, {8, 8}}));
    for (const Box& box :
         {Box{{5, -1, 0}, {6, 1, 1}}, Box{{0, 1, 0}, {1, 2, 1}}, Box{DVec3(1), DVec3(-1)},
          Box{{NAN, 0, 0}, DVec3(1)}, Box{DVec3(HUGE_VAL), DVec3(HUGE_VAL)}})
        EXPECT_EQ(cellsTouching(terrain, box), Rect{});
}

TEST(CellsTouching, HoldEveryPointOfTheGroundInTheBoxAndLittleMore) {
    const Field field({61, 47}, hills);
    Dice dice;
    for (const TerrainDesc& placement : everyKindOfPlacement()) {
        const Terrain terrain = field.terrain(placement);
        for (int i = 0; i < 50; ++i) {
            const IVec2 sample = pick(dice, IVec2(0), field.size());
            const DVec3 corner = placed(placement, field.vertex(sample));
            const DVec3 opposite = corner + DVec3{dice(-1, 1), dice(-1, 1), dice(-1, 1)};
            const Rect cells =
                cellsTouching(terrain, {glm::min(corner, opposite), glm::max(corner, opposite)});
            for (int axis = 0; axis < 2; ++axis) {
                ASSERT_LE(cells.corner[axis], std::max(sample[axis] - 1, 0));
                ASSERT_GE(cells.corner[axis] + cells.size[axis],
                          std::min(sample[axis] + 1, field.size()[axis] - 1));
                ASSERT_LE(cells.size[axis], 5); // The box's diagonal is under 3.5 cells.
            }
        }
    }
}

TEST(ColliderTiles, HoldTheWholeSurfaceWithoutMirroring) {
    Dice dice;
    for (const TerrainDesc& placement : everyKindOfPlacement()) {
        const Field field(pick(dice, IVec2(2), {90, 70}), hills, {1.5, 0.75});
        const Terrain terrain = withHoles(field.terrain(placement), dice);
        Triangles triangles;
        forEachTile(terrain, {static_cast<int>(dice(1, 70))}, [&](const ColliderTile& tile) {
            ASSERT_TRUE(glm::all(glm::greaterThan(tile.transform.scale, DVec3(0))));
            forEachPlace(tile.samples, [&](IVec2 at) {
                ASSERT_THAT(transformed(tile.transform, {at.x, heightOf(tile, at), at.y}),
                            IsNear(placed(placement, field.vertex(onMap(tile, at))), 1e-7));
            });
            EXPECT_EQ(tile.lowest, std::ranges::min(tile.heights));
            EXPECT_EQ(tile.highest, std::ranges::max(tile.heights));
            EXPECT_EQ(tile.holeCount, std::ranges::count(tile.holes, 1));
            triangles.merge(identify(trianglesOf(tile, placement.transform.position), field,
                                     placement, terrain));
        });
        ASSERT_EQ(triangles, expectedTriangles(terrain, everyCell, 0));
    }
}

TEST(ColliderTiles, ShareTheirBorderSamples) {
    const Terrain terrain = Field({131, 75}, hills).terrain();
    const ColliderTile first = tileOf(terrain, {50}, {1, 0});
    const ColliderTile right = tileOf(terrain, {50}, {2, 0});
    const ColliderTile below = tileOf(terrain, {50}, {1, 1});
    EXPECT_EQ(right.samples, IVec2(31, 51));
    EXPECT_EQ(below.samples, IVec2(51, 25));
    for (int i = 0; i <= 50; ++i) {
        EXPECT_EQ(heightOf(first, {50, i}), heightOf(right, {0, i}));
        EXPECT_EQ(heightOf(first, {i, 50}), heightOf(below, {i, 0}));
    }
}

TEST(ColliderTiles, NameTheDominantLayerAtEachCellsCentre) {
    const Field field({43, 30}, hills);
    const auto speckles = [](IVec2 size, unsigned seed) {
        return makeMask(size, [&](int x, int y) { return noise(x, y, seed) > 0.5 ? 255 : 0; });
    };
    // On the samples, where many cells are ties; coarser; finer; and far finer.
    for (const IVec2 paintSize : {field.size(), IVec2(7, 9), IVec2(101, 77), IVec2(400, 300)})
        for (const Space space : {Space::RightHandedYUp, Space::LeftHandedZUp}) {
            Terrain terrain = field.terrain({space});
            unwrap(terrain.addLayer({}));
            unwrap(terrain.addLayer({.mask = speckles(paintSize, 1)}));
            unwrap(terrain.insertLayer(1, {.mask = speckles(paintSize, 2)}));
            unwrap(terrain.addLayer({.slope = Rule{45, 90}}));
            std::set<LayerId> seen;
            forEachTile(terrain, {25}, [&](const ColliderTile& tile) {
                forEachPlace(tile.samples - 1, [&](IVec2 at) {
                    const DVec2 centre = DVec2(onMap(tile, at)) + 0.5;
                    const auto layer =
                        terrain.dominantLayerAt(terrain.toWorld({centre.x, 0, centre.y}));
                    ASSERT_EQ(tile.layers.at(at.y * (tile.samples.x - 1) + at.x),
                              terrain.layerId(unwrap(layer)));
                });
                seen.insert(tile.layers.begin(), tile.layers.end());
            });
            EXPECT_EQ(seen.size(), 4);
        }
}

TEST(ColliderTiles, GiveEachTriangleItsCellsLayer) {
    Terrain terrain = flatField({4, 2}).terrain();
    EXPECT_THAT(tileOf(terrain).layers, IsEmpty());
    const LayerId grass = unwrap(terrain.addLayer({}));
    const LayerId sand = unwrap(
        terrain.addLayer({.mask = makeMask({3, 1}, [](int x, int) { return x == 2 ? 255 : 0; })}));
    unwrap(terrain.cutHoles({{1, 0}, {1, 1}}));
    EXPECT_THAT(trianglesOf(tileOf(terrain)).layers, ElementsAre(grass, grass, sand, sand));
    EXPECT_THAT(trianglesOf(tileOf(terrain, {.layers = false})).layers, IsEmpty());
}

TEST(ColliderTiles, ReuseTheCallersMemory) {
    Terrain terrain = Field({100, 100}, hills).terrain();
    unwrap(terrain.cutHoles({{60, 60}, {9, 9}}));
    ColliderTile tile = tileOf(terrain);
    ColliderMesh mesh;
    triangulate(tile, mesh);

    const std::size_t allocations = allocationCount();
    unwrap(readColliderTile(terrain, {}, {1, 1}, tile));
    triangulate(tile, mesh);
    EXPECT_EQ(allocationCount(), allocations);
    EXPECT_EQ(mesh.positions.size(), 36 * 36);
    EXPECT_EQ(mesh.triangles.size(), 2 * (35 * 35 - 5 * 5));
}

TEST(ColliderTiles, AreFoundFromTheCellsThatChanged) {
    const Terrain terrain = flatField({101, 41}).terrain();
    const auto tilesOver = [&](const Rect& cells) {
        return unwrap(colliderTilesOver(terrain, {20}, cells));
    };
    EXPECT_EQ(tilesOver(everyCell), (Rect{{0, 0}, {5, 2}}));
    EXPECT_EQ(tilesOver({{20, 0}, {20, 20}}), (Rect{{1, 0}, {1, 1}}));
    EXPECT_EQ(tilesOver({{19, -7}, {22, 28}}), (Rect{{0, 0}, {3, 2}}));
    EXPECT_EQ(tilesOver({{-9, 0}, {9, 9}}), Rect{});
    EXPECT_EQ(tilesOver({{5, 5}, {0, 9}}), Rect{});
}

TEST(ColliderTiles, NameWhatIsWrongAndChangeNothing) {
    const Terrain terrain = flatField({101, 41}).terrain();
    ColliderTile tile = tileOf(terrain, {20}, {1, 1});
    EXPECT_THAT(colliderTilesOver(terrain, {0}), FailsWith(badArgument, "side"));
    EXPECT_THAT(readColliderTile(terrain, {INT_MAX}, {0, 0}, tile), FailsWith(badArgument, "8192"));
    EXPECT_THAT(readColliderTile(terrain, {20}, {5, 0}, tile), FailsWith(badArgument, "has 5x2"));
    EXPECT_THAT(readColliderTile(terrain, {20}, {0, -1}, tile), FailsWith(badArgument, "(0, -1)"));
    EXPECT_EQ(tile.cells, (Rect{{20, 20}, {20, 20}}));
}

} // namespace
} // namespace talus::test
