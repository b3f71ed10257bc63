#include "sample/generated_world.h"

#include "sample/highlands.h"
#include "sample/materials.h"
#include "sample/noise.h"

#include <cmath>

namespace talus::examples {
namespace {

/// Woods and clearings, at 64 m a texel. Each coarser level leaves out an octave, which filters it.
TileSource woods() {
    return {IVec2(2049), [](SourceTile& tile) {
                const Fractal patches{.seed = 90, .octaves = 5 - tile.level, .gain = 0.8f};
                auto next = tile.values.begin();
                for (IVec2 at(0); at.y < SourceTile::side; ++at.y)
                    for (at.x = 0; at.x < SourceTile::side; ++at.x)
                        *next++ = ramp(-0.9f, 0.3f,
                                       fractalNoise(Vec2(tile.sampleAt(at)) / 37.0f, patches));
                return Result<>();
            }};
}

std::vector<Layer> generatedLayers(Materials materials, const Mask& woodland) {
    constexpr float lake = Highlands::lakeLevel;
    Layer forest = tinted(materials.grass, "woods", {0.42f, 0.54f, 0.55f});
    forest.mask = woodland;
    forest.altitude = Rule{lake + 25, 1050, 350};

    Layer bare = tinted(materials.rock, "bare ground", {0.6f, 0.54f, 0.48f});
    bare.altitude = Rule{1900, INFINITY, 600};

    materials.rock.slope = Rule{44, 90, 8};
    materials.snow.altitude = Rule{2350, INFINITY, 450};
    materials.snow.slope = Rule{0, 36, 10};
    materials.sand.altitude = Rule{-INFINITY, lake + 0.5f, 1};
    const Layer water{.name = "lake",
                      .material = {.tint = {0.015f, 0.05f, 0.09f}, .roughnessFactor = 0.45f},
                      .altitude = Rule{-INFINITY, lake + 0.05f, 0.1f}};
    return {materials.grass, forest, bare, materials.rock, materials.snow, materials.sand, water};
}

} // namespace

Result<Terrain> makeGeneratedWorld(const Streamer& streamer, const Hooks& hooks) {
    const Result<HeightMap> heights =
        streamHeights(generatedHeights(), DVec2(generatedSpacing), streamer);
    TALUS_TRY(heights);
    const Result<Mask> woodland = streamMask(woods(), streamer);
    TALUS_TRY(woodland);
    const Result<Materials> materials = makeMaterials(hooks);
    TALUS_TRY(materials);

    Result<Terrain> terrain = Terrain::create(*heights, {}, hooks);
    TALUS_TRY(terrain);
    for (const Layer& layer : generatedLayers(*materials, *woodland))
        TALUS_TRY(terrain->addLayer(layer));
    return terrain;
}

SampleViewpoint generatedViewpoint() {
    return {.eye = {-6500, 1500, 5500}, .target = {-17500, 1100, 17500}};
}

} // namespace talus::examples
