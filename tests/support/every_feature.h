#pragma once

// A scene that uses all that a world can hold, and what two scenes must have in common to be the
// same.

#include "support/assorted_edits.h"
#include "support/foliage.h"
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

/// Green, with a diagonal half that is cut out.
inline Image leafImage() {
    return makeImage({16, 8},
                     [](int x, int y) { return glm::ivec4(9, 200, 30, x > 2 * y ? 255 : 0); });
}

/// Paints the density, removes an instance that grew, and places one.
inline void tendFoliage(Terrain& terrain, FoliageId layer, IVec2 at) {
    const DVec3 point = terrain.toWorld({at.x, 0, at.y});
    unwrap(dab(terrain, {.radius = 14, .strength = 0.7f}, tool::PaintFoliage{layer, 0.1f}, point));
    const Instances grown = instancesOf(terrain, layer);
    unwrap(terrain.removeInstance(layer, grown.back().id));
    unwrap(terrain.removeInstance(layer, unwrap(terrain.placeInstance(layer, point))));
    unwrap(terrain.placeInstance(layer, point, 33.3f, 1.7f));
}

/// For a terrain with layers. No field of the first foliage layer is left at its default.
inline void addEveryFoliage(Terrain& terrain, const TriangleMesh& mesh) {
    FoliageMesh cards = unwrap(foliageCards(leafImage(), 0.7f, 2));
    cards.layers[0].material.tint = {0.1, 0.9, 0.3};
    cards.from = 40.5;
    const MeshLayer bark{.material = {.color = leafImage(), .metallicFactor = 1},
                         .projection = Projection::Uv,
                         .alphaCutoff = 0.3f};
    unwrap(terrain.addFoliage(listedFoliage(1)));
    const FoliageId trees = unwrap(terrain.addFoliage(
        {.name = "bäume \"2\"",
         .userValue = ~std::uint64_t{1},
         .density = 0.03f,
         .densityMap = makeMask({70, 20}, [](int x, int y) { return 90 + 2 * x + y; }),
         .growsOn = terrain.layerId(1),
         .slope = {0.5, 70},
         .altitude = {-HUGE_VALF, 65.5},
         .roadClearance = 2.5f,
         .seed = 4'000'000'000,
         .scale = {0.8f, 1.3f},
         .yawJitter = 90,
         .tiltJitter = 7,
         .alignment = 0.4f,
         .offset = -0.1f,
         .meshes = {{mesh, {bark}, 0, 0.25}, cards},
         .drawDistance = 99.5f,
         .minDistance = 0.5,
         .castsShadows = false,
         .sway = 0.2f,
         .tintJitter = 0.6f}));
    const FoliageId stones = unwrap(terrain.addFoliage(
        {.density = 0.02f, .roadClearance = std::nullopt, .seed = 2, .drawn = false}));
    unwrap(terrain.removeFoliage(0));
    tendFoliage(terrain, trees, {20, 30});
    tendFoliage(terrain, stones, {62, 20});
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
                          .alphaCutoff = 0.75,
                          .userValue = 7};
    Terrain wooded = paintedAndSculpted(map);
    addEveryFoliage(wooded, mesh);
    tendFoliage(controlled, unwrap(controlled.addFoliage({.seed = 0, .meshes = {{mesh}}})),
                {90, 50});

    using enum TerrainKind;
    return {{wooded, controlled, floats},
            {unwrap(MeshTerrain::create(mesh, {.transform = {{-1e6, 90, 0}}, .layers = {walls}})),
             unwrap(MeshTerrain::create(mesh, {.transform = {.rotation = turn}}))},
            {HeightMap, Mesh, HeightMap, HeightMap, Mesh}};
}

/// What the kept save game has made of everyFeature().
inline io::Scene withKeptChanges(io::Scene scene) {
    Terrain& terrain = scene.terrains[0];
    unwrap(terrain.writeHeights({{100, 70}, {2, 1}}, std::array{1.5f, -2.5f}));
    unwrap(terrain.cutHoles({{3, 4}, {5, 6}}));
    tendFoliage(terrain, terrain.foliageId(1), {120, 60});
    return scene;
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

inline auto contentsOf(const TriangleMesh& mesh) {
    const TriangleMeshDesc& desc = mesh.desc();
    return std::tie(desc.positions, desc.faces, desc.normalCount, desc.tangentCount, desc.slotNames,
                    desc.tag, desc.origin);
}

/// All but the meshes and the ids of layers, which a scene file does not keep to the bit.
inline void expectSameGrowth(const Terrain& a, const Terrain& b) {
    ASSERT_EQ(a.foliageCount(), b.foliageCount());
    for (std::size_t i = 0; i < a.foliageCount(); ++i) {
        FoliageLayer first = a.foliage(i);
        FoliageLayer second = b.foliage(i);
        expectSameMasks(std::exchange(first.densityMap, {}), std::exchange(second.densityMap, {}));
        first.meshes = second.meshes;
        if (first.growsOn && second.growsOn &&
            a.findLayer(*first.growsOn) == b.findLayer(*second.growsOn))
            first.growsOn = second.growsOn;
        EXPECT_TRUE(first == second) << "foliage " << i;
        EXPECT_TRUE(unwrap(a.foliageEdits(a.foliageId(i))) ==
                    unwrap(b.foliageEdits(b.foliageId(i))));
        EXPECT_TRUE(instancesOf(a, a.foliageId(i)) == instancesOf(b, b.foliageId(i)))
            << "foliage " << i;
    }
}

inline void expectSameFoliage(const Terrain& a, const Terrain& b) {
    ASSERT_NO_FATAL_FAILURE(expectSameGrowth(a, b));
    const auto partsOf = [](const FoliageMesh& it) {
        return std::tuple_cat(contentsOf(it.mesh), std::tie(it.layers, it.from, it.rounding));
    };
    for (std::size_t i = 0; i < a.foliageCount(); ++i) {
        EXPECT_EQ(a.foliageId(i), b.foliageId(i));
        EXPECT_EQ(a.foliage(i).growsOn, b.foliage(i).growsOn);
        EXPECT_TRUE(
            std::ranges::equal(a.foliage(i).meshes, b.foliage(i).meshes, {}, partsOf, partsOf));
    }
    EXPECT_EQ(unwrap(Terrain(a).addFoliage(listedFoliage(0))),
              unwrap(Terrain(b).addFoliage(listedFoliage(0))));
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
    expectSameFoliage(a, b);
}

inline void expectSame(const io::Scene& a, const io::Scene& b) {
    ASSERT_EQ(a.order, b.order);
    for (std::size_t i = 0; i < a.terrains.size(); ++i) {
        SCOPED_TRACE(i);
        expectSame(a.terrains[i], b.terrains[i]);
    }
    const auto partsOf = [](const MeshTerrain& it) {
        return std::tuple(it.transform(), std::vector(it.layers().begin(), it.layers().end()),
                          contentsOf(it.mesh()));
    };
    EXPECT_TRUE(std::ranges::equal(a.meshTerrains, b.meshTerrains, {}, partsOf, partsOf));
}

} // namespace talus::test
