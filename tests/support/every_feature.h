#pragma once

// A scene that uses all that a world can hold, and what two scenes must have in common to be the
// same.

#include "support/assorted_edits.h"
#include "support/scenes.h"

#include <talus/io/scene.h>
#include <talus/sources.h>

namespace talus::test {

/// Whole numbers and no libm, so that it is the same everywhere.
inline int terraces(int x, int y) {
    return 20000 + 90 * std::abs(x % 90 - 45) + 70 * std::abs(y % 64 - 32) + (x * 7 + y * 13) % 11;
}

inline PackedSlice packedStripes() {
    const PackedSliceDesc desc{.compression = Compression::Bc3, .size = {8, 4}, .hasAlpha = true};
    std::vector<std::byte> levels(desc.totalBytes());
    for (std::size_t i = 0; i < levels.size(); ++i)
        levels[i] = static_cast<std::byte>(i * 37);
    return unwrap(PackedSlice::create(desc, levels));
}

inline Terrain paintedAndSculpted(const HeightMap& map) {
    const IVec2 size = map.samples();
    Terrain terrain =
        unwrap(Terrain::create(map, {.lod = {.resolution = 16, .ranges = {90, 200}}}));
    const Mask spots =
        makeMask(size, [](int x, int y) { return x < 64 ? 0 : (x / 9 + y / 7) % 2 * 200; });
    unwrap(terrain.addLayer({.name = "gone"}));
    unwrap(terrain.addLayer({.name = "gräs \"1\"\n",
                             .userValue = ~std::uint64_t{0},
                             .material = {.color = speckled(1),
                                          .tint = {0.5, 1, 0.25},
                                          .normal = speckled(2),
                                          .normalConvention = NormalConvention::DirectX,
                                          .normalStrength = 2},
                             .tiling = {.axis = Axis::PositiveY,
                                        .scale = {0.1, 0.2},
                                        .offset = {0.3, 0.4},
                                        .rotation = 20,
                                        .noTile = true}}));
    unwrap(terrain.addLayer(
        {.material = {.color = makeImage<float>({8, 6}, [](int x, int) { return x / 8.0; }),
                      .roughness = speckled(3),
                      .roughnessFactor = 0.5,
                      .metallic = speckled(3),
                      .metallicFactor = 0.25,
                      .occlusion = speckled(1),
                      .occlusionStrength = 0.75,
                      .height = speckled(4),
                      .heightStrength = 2,
                      .displacement = 0.125},
         .tiling = {.repeats = DVec2(3, 4),
                    .triplanar = false,
                    .distanceTiling = false,
                    .filter = Filter::Nearest,
                    .wrap = Wrap::Mirror},
         .mask = spots,
         .slope = Rule{20, HUGE_VALF},
         .altitude = Rule{0, 60, 4}}));
    unwrap(terrain.addLayer({.material = {.tint = {1, 0, 0}, .packedColor = packedStripes()}}));
    unwrap(terrain.removeLayer(0));
    unwrap(terrain.setBlendMaps(std::array{makeImage<std::uint16_t>(
        {40, 30}, [](int x, int y) { return IVec2(x, y).x * glm::ivec3(300, 0, 9) + y; })}));
    unwrap(terrain.moveLayer(0, 1));
    unwrap(terrain.setHeightBlend(0.75));
    unwrap(terrain.setColorMap(speckled(5)));
    Dice dice;
    for (int kind = 0; kind < static_cast<int>(EditKind::Count); ++kind)
        editNear(terrain, {30 + 5 * kind, 20 + 3 * kind}, static_cast<EditKind>(kind), dice);
    return terrain;
}

inline io::Scene everyFeature(IVec2 size = {150, 90}) {
    const HeightMap map = unwrap(HeightMap::create(
        makeImage<std::uint16_t>(
            size, [](int x, int y) { return x == 70 && y == 9 ? 0 : terraces(x, y); }),
        {.spacing = {1, 1.5}, .range = HeightRange{-100, 300}, .nodata = 0}));

    Rotation turn;
    turn.y = 0.6;
    turn.w = 0.8;
    Terrain controlled =
        unwrap(Terrain::create(map, {.transform = {{400, -3, 1e7}, turn, {-2, 1, 0.5}}}));
    unwrap(controlled.setLayer(2, {.material = {.color = speckled(1)}}));
    // Words that would read as NaN and as denormal floats, and one with the hole bit.
    unwrap(controlled.setControlMap(makeImage<std::uint32_t>(size, [](int x, int y) {
        return x == 5 && y == 5 ? 0x00060022U
               : x % 16 == 0    ? 0xFFF80001U
               : y % 16 == 0    ? 0x3FC42U
                                : 1U;
    })));
    unwrap(controlled.setPaintDensity(0.5));

    const Terrain floats =
        Field({3, 2}, [](int x, int y) { return (x - 1) * 0.1 * (y - 0.5); }).terrain();

    TriangleMeshDesc box = cube();
    box.tag = {"box", "nobody", "1", {{"key", "value"}}};
    box.origin = {1e6, 0, 0};
    const TriangleMesh mesh = unwrap(TriangleMesh::create(box));
    const MeshLayer walls{.material = {.color = speckled(1)},
                          .projection = Projection::Cube,
                          .twoSided = true,
                          .userValue = 7};
    using enum TerrainKind;
    return {{paintedAndSculpted(map), controlled, floats},
            {unwrap(MeshTerrain::create(mesh, {.transform = {{-1e6, 90, 0}}, .layers = {walls}})),
             unwrap(MeshTerrain::create(mesh, {.transform = {.rotation = turn}}))},
            {HeightMap, Mesh, HeightMap, HeightMap, Mesh}};
}

inline std::vector<std::uint32_t> bitsOf(const HeightMap& map) {
    std::vector<float> heights(static_cast<std::size_t>(map.samples().x) * map.samples().y);
    unwrap(map.read({IVec2(0), map.samples()}, heights));
    std::vector<std::uint32_t> bits(heights.size());
    std::ranges::transform(heights, bits.begin(),
                           [](float it) { return std::bit_cast<std::uint32_t>(it); });
    return bits;
}

inline void expectSameMasks(const Mask& a, const Mask& b) {
    EXPECT_TRUE(unwrap(imageOf(a)) == unwrap(imageOf(b)));
}

inline void expectSameSlices(const PackedSlice& a, const PackedSlice& b) {
    ASSERT_EQ(a.empty(), b.empty());
    for (int level = 0; !a.empty() && level < a.desc().mipLevels(); ++level) {
        ASSERT_TRUE(a.desc() == b.desc());
        EXPECT_TRUE(unwrap(a.decode(level)) == unwrap(b.decode(level)));
    }
}

inline void expectSameLayers(const Terrain& a, const Terrain& b) {
    ASSERT_EQ(a.layerCount(), b.layerCount());
    ASSERT_EQ(a.paintSize(), b.paintSize());
    for (std::size_t i = 0; i < a.layerCount(); ++i) {
        Layer first = a.layer(i);
        Layer second = b.layer(i);
        expectSameMasks(std::exchange(first.mask, {}), std::exchange(second.mask, {}));
        expectSameMasks(std::exchange(first.weight, {}), std::exchange(second.weight, {}));
        expectSameSlices(std::exchange(first.material.packedColor, {}),
                         std::exchange(second.material.packedColor, {}));
        EXPECT_TRUE(first == second) << "layer " << i;
        ASSERT_EQ(a.layerId(i), b.layerId(i));
        const auto weightsOf = [&](const Terrain& terrain) {
            std::vector<float> weights(static_cast<std::size_t>(a.paintSize().x) * a.paintSize().y);
            unwrap(terrain.readWeights(a.layerId(i), {IVec2(0), a.paintSize()}, weights));
            return weights;
        };
        EXPECT_TRUE(weightsOf(a) == weightsOf(b)) << "layer " << i;
    }
    EXPECT_EQ(unwrap(Terrain(a).addLayer({})), unwrap(Terrain(b).addLayer({})));
}

inline void expectSameSources(const Terrain& a, const Terrain& b) {
    const TerrainSources first = unwrap(sourcesOf(a));
    const TerrainSources second = unwrap(sourcesOf(b));
    const auto plainPartsOf = [](const TerrainSources& it) {
        return std::tie(it.lod, it.paintDensity, it.baseLayer, it.blendMaps, it.controlMap,
                        it.colorMap, it.holes);
    };
    EXPECT_TRUE(plainPartsOf(first) == plainPartsOf(second));
    for (const auto masks : {&TerrainSources::weights, &TerrainSources::paint}) {
        ASSERT_EQ((first.*masks).size(), (second.*masks).size());
        for (std::size_t i = 0; i < (first.*masks).size(); ++i)
            expectSameMasks((first.*masks)[i], (second.*masks)[i]);
    }
}

inline void expectSame(const Terrain& a, const Terrain& b) {
    EXPECT_TRUE(a.transform() == b.transform() && a.lod() == b.lod() && a.space() == b.space());
    EXPECT_EQ(a.heightBlend(), b.heightBlend());
    EXPECT_EQ(a.heightMap().spacing(), b.heightMap().spacing());
    EXPECT_EQ(a.heightMap().range().low, b.heightMap().range().low);
    EXPECT_EQ(a.heightMap().range().high, b.heightMap().range().high);
    EXPECT_TRUE(bitsOf(a.baseHeightMap()) == bitsOf(b.baseHeightMap()));
    EXPECT_TRUE(bitsOf(a.heightMap()) == bitsOf(b.heightMap()));
    int holes = 0;
    forEachPlace(a.heightMap().samples(),
                 [&](IVec2 at) { holes += a.isHole(at) != b.isHole(at) ? 1 : 0; });
    EXPECT_EQ(holes, 0);
    EXPECT_TRUE(std::ranges::equal(a.modifiers(), b.modifiers(), [&](auto& x, auto& y) {
        return a.modifier(x) == b.modifier(y);
    }));
    EXPECT_TRUE(std::ranges::equal(a.roads(), b.roads(),
                                   [&](auto& x, auto& y) { return a.road(x) == b.road(y); }));
    expectSameLayers(a, b);
    expectSameSources(a, b);
}

inline void expectSame(const io::Scene& a, const io::Scene& b) {
    ASSERT_EQ(a.order, b.order);
    for (std::size_t i = 0; i < a.terrains.size(); ++i) {
        SCOPED_TRACE(i);
        expectSame(a.terrains[i], b.terrains[i]);
    }
    const auto partsOf = [](const MeshTerrain& it) {
        const TriangleMeshDesc& mesh = it.mesh().desc();
        return std::tuple(it.transform(), std::vector(it.layers().begin(), it.layers().end()),
                          mesh.positions, mesh.faces, mesh.normalCount, mesh.tangentCount,
                          mesh.slots, mesh.tag, mesh.origin);
    };
    EXPECT_TRUE(std::ranges::equal(a.meshTerrains, b.meshTerrains, {}, partsOf, partsOf));
}

} // namespace talus::test
