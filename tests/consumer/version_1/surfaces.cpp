// Layers, paint, holes and packed maps.

#include "host.h"

#include <talus/layer.h>
#include <talus/map_edit.h>
#include <talus/packed.h>
#include <talus/paint.h>
#include <talus/sources.h>

#include <algorithm>

namespace host {
namespace {

static_assert(countsUp({NormalConvention::OpenGL, NormalConvention::DirectX}));
static_assert(countsUp({Axis::NegativeY, Axis::PositiveY, Axis::NegativeZ, Axis::PositiveZ,
                        Axis::NegativeX, Axis::PositiveX}));
static_assert(countsUp({Filter::Linear, Filter::Nearest}));
static_assert(countsUp({Wrap::Repeat, Wrap::Mirror, Wrap::Clamp}));
static_assert(countsUp({PaintForm::Masks, PaintForm::WeightMaps, PaintForm::BlendMaps,
                        PaintForm::ControlMap}));
static_assert(countsUp({SliceKind::Color, SliceKind::Normal, SliceKind::Finish}));
static_assert(countsUp({Compression::Uncompressed, Compression::Bc1, Compression::Bc3,
                        Compression::Bc7}));
static_assert(blockSide(Compression::Bc1) == 4 && blockBytes(Compression::Bc1) == 8);
static_assert(Terrain::layerLimit >= 65535 && ControlWord::layerLimit == 32);

constexpr ControlWord word{.base = 3, .overlay = 7, .blend = 128, .hole = true};
static_assert(word.encode() == 0x000600E3 && ControlWord::decode(0x000600E3) == word);
static_assert(ControlWord::decodeFloat(word.encodeFloat()) == word);

float rockAtCentre(const Terrain& terrain) {
    std::array<float, 2> weights{};
    REQUIRE(terrain.weightsAt(DVec3(0), weights, Loading::Never) == QueryStatus::Hit);
    return weights[1];
}

void useLayers() {
    const Material material{.color = evenImage(200, 3),
                            .tint = {1, 0.5f, 0.25f},
                            .normal = evenImage(128, 3),
                            .normalConvention = NormalConvention::DirectX,
                            .normalStrength = 0.5f,
                            .roughness = evenImage(100),
                            .roughnessFactor = 0.9f,
                            .metallic = evenImage(10),
                            .metallicFactor = 1,
                            .occlusion = evenImage(250),
                            .occlusionStrength = 0.7f,
                            .height = evenImage(128),
                            .heightStrength = 2,
                            .displacement = 0.1f,
                            .packedColor = {},
                            .packedNormal = {},
                            .packedFinish = {}};
    const Tiling tiling{.axis = Axis::NegativeY,
                        .scale = {0.5, 0.5},
                        .offset = {0.1, 0.2},
                        .rotation = 30,
                        .repeats = DVec2(4),
                        .triplanar = false,
                        .distanceTiling = false,
                        .noTile = true,
                        .filter = Filter::Nearest,
                        .wrap = Wrap::Mirror};
    const Layer rock{.name = "rock",
                     .userValue = 7,
                     .material = material,
                     .tiling = tiling,
                     .weight = {},
                     .mask = take(Mask::even({4, 4}, 0.75f)),
                     .slope = Rule{.low = 20, .high = 30, .softness = 1},
                     .altitude = Rule{.high = 100}};

    Terrain terrain = ramp();
    take(terrain.addLayer({.name = "grass"}));
    const LayerId id = take(terrain.insertLayer(1, rock));
    REQUIRE(terrain.layerCount() == 2 && terrain.layer(1) == rock && terrain.layerId(1) == id);
    REQUIRE(rock.tiling == tiling && rock.slope != Rule{} && isNear(rockAtCentre(terrain), 0.75));

    const DominantLayer dominant = terrain.dominantLayerAt(DVec3(0), Loading::Never);
    REQUIRE(dominant && dominant.status == QueryStatus::Hit && dominant.index == 1);
    REQUIRE(!terrain.dominantLayerOf(Hit{}, Loading::Never));

    take(terrain.moveLayer(1, 0));
    REQUIRE(terrain.findLayer(id) == 0U);
    take(terrain.setLayer(2, {.name = "snow"}));
    take(terrain.setLayerMaterial(2, material));
    REQUIRE(terrain.layer(2).material == material);
    take(terrain.setLayerColor(2, evenImage(9)));
    REQUIRE(terrain.layer(2).material.color == evenImage(9));
    take(terrain.removeLayer(0));
    take(terrain.setHeightBlend(0.25f));
    REQUIRE(!terrain.findLayer(id) && terrain.heightBlend() == 0.25f);
}

void usePaint() {
    Terrain terrain = grassyRamp();
    const LayerId rock = terrain.layerId(1);
    take(terrain.setBlendMaps(std::array{evenImage(51, 3)}));
    take(terrain.setPaintDensity(2));
    take(terrain.setColorMap(evenImage(77, 3)));
    REQUIRE(isNear(rockAtCentre(terrain), 0.2) && terrain.paintSize().x >= 64);
    REQUIRE(isNear(terrain.fromPaintTexel(terrain.toPaintTexel({3, 9, 4})), {3, 0, 4}));

    const Rect texel{{5, 5}, {1, 1}};
    std::array value{0.5f};
    take(terrain.writePaint(rock, texel, value));
    take(terrain.readWeights(rock, texel, value));
    REQUIRE(isNear(value[0], 0.6));
    take(terrain.readPaint(rock, texel, value));
    REQUIRE(isNear(value[0], 0.5));

    const ExportedPaint exported = take(terrain.exportPaint(PaintForm::WeightMaps));
    REQUIRE(exported.images.size() == 2 && exported.lost.empty());

    const TerrainSources sources = take(sourcesOf(terrain));
    REQUIRE(sources.paintDensity == 2 && !sources.altitudeSoftness && sources.baseLayer == 0);
    REQUIRE(sources.blendMaps.size() == 1 && sources.controlMap.empty() && sources.weights.empty());
    REQUIRE(sources.paint.size() == 2 && !sources.colorMap.empty() && sources.holes.empty());
}

void useMapEdits() {
    Terrain terrain = grassyRamp();
    const into::Heights heights{.range = HeightRange{0, 50}, .channel = Channel::Red};
    take(writeMap(terrain, MapEdit{.map = heights, .corner = IVec2(0)}, evenImage(255)));
    REQUIRE(terrain.heightMap().sample({3, 3}) == 50 && terrain.heightMap().sample({4, 3}) == 2);

    Terrain blended = terrain;
    take(writeMap(blended, {into::BlendMap{.index = 0}}, evenImage(51, 3)));
    REQUIRE(isNear(rockAtCentre(blended), 0.2));

    Terrain masked = terrain;
    const into::LayerMask mask{.layer = terrain.layerId(1), .channel = Channel::Green};
    take(writeMap(masked, {mask}, evenImage(102, 3)));
    REQUIRE(isNear(rockAtCentre(masked), 0.4));

    const std::vector<std::uint32_t> bits(4, ControlWord{.base = 1}.encode());
    const Image words =
        take(Image::create({{2, 2}, 1, SampleType::UInt32}, as_bytes(std::span(bits))));
    take(writeMap(terrain, {into::ControlMap{}}, words));
    REQUIRE(rockAtCentre(terrain) == 1 && take(terrain.controlMap()) == words);
    take(terrain.setControlMap({}));
    REQUIRE(rockAtCentre(terrain) == 0);
}

void useHoles() {
    Terrain terrain = ramp();
    take(terrain.setHoles(take(Mask::even({32, 16}, 0))));
    take(terrain.closeHoles({{0, 0}, {4, 4}}));
    take(terrain.cutHoles({{1, 1}, {1, 1}}));
    REQUIRE(!terrain.isHole({0, 0}) && terrain.isHole({1, 1}) && terrain.isHole({4, 4}));
}

void usePackedSlices() {
    const PackedSliceDesc desc{.kind = SliceKind::Finish,
                               .compression = Compression::Uncompressed,
                               .size = {4, 2},
                               .hasAlpha = false,
                               .mean = Vec4(1)};
    REQUIRE(desc.mipLevels() == 3 && desc.sizeAt(1) == IVec2(2, 1));
    REQUIRE(desc.bytesAt(1) == 8 && desc.totalBytes() == 44);

    const PackedSlice::ReadLevel white = [](int, std::span<std::byte> blocks) {
        std::ranges::fill(blocks, std::byte{255});
        return Result<>();
    };
    const PackedSlice lazy = take(PackedSlice::create(desc, white));
    REQUIRE(lazy.desc() == desc && take(lazy.decode(1, Hooks{})).pixel({1, 0}) == Vec4(1));

    const PackedSlice held =
        take(PackedSlice::create(desc, std::vector(44, std::byte{7}), Hooks{}));
    std::array<std::byte, 4> last{};
    take(held.read(2, last));
    REQUIRE(last[0] == std::byte{7} && held != lazy && PackedSlice().empty());

    Terrain terrain = ramp();
    take(terrain.setLayerColor(0, evenImage(90, 3)));
    const PackDesc pack{.largestSide = 4,
                        .compress = [](const PackedSlice& plain) { return Result(plain); }};
    take(packLayerMaps({&terrain, 1}, {}, pack, Hooks{}));
    REQUIRE(terrain.layer(0).material.color.empty() &&
            !terrain.layer(0).material.packedColor.empty());
}

} // namespace

void useSurfaces() {
    useLayers();
    usePaint();
    useMapEdits();
    useHoles();
    usePackedSlices();
}

} // namespace host
