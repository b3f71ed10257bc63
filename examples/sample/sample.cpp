#include "sample/sample.h"

#include "sample/ground_cover.h"
#include "sample/materials.h"

#include <array>
#include <utility>

namespace talus::examples {
namespace {

Result<Terrain> makeBareTerrain(const Field& heights, const Hooks& hooks) {
    const Result<Image> image = toImage(heights, hooks);
    if (!image)
        return image.error();
    const Result<HeightMap> map =
        HeightMap::create(*image, {.spacing = DVec2(cellSize(heights))}, hooks);
    if (!map)
        return map.error();
    return Terrain::create(*map, {}, hooks);
}

/// Rock, and over it a layer for each channel of the masks. The masks hold the detail; the rules
/// are wider, and keep turf and snow off cliffs when the ground is reshaped.
std::array<Layer, 5> sampleLayers(Materials materials) {
    // Pebbles four times as large, and grey, pass for fallen rock.
    Layer scree = materials.sand;
    scree.name = "scree";
    scree.tiling.scale /= 4;
    scree.material.tint = {0.7f, 0.78f, 0.93f};

    materials.grass.slope = Rule{.low = 0, .high = 48};
    materials.sand.slope = Rule{.low = 0, .high = 20, .softness = 10};
    materials.snow.slope = Rule{.low = 0, .high = 52};
    materials.snow.altitude = Rule{.low = 750, .high = INFINITY};
    return {materials.rock, scree, materials.grass, materials.sand, materials.snow};
}

Result<> addLayers(Terrain& terrain, const GroundCover& cover, const Hooks& hooks) {
    const Result<Materials> materials = makeMaterials(hooks);
    if (!materials)
        return materials.error();
    const Result<Image> masks = toImage(cover.masks, hooks);
    if (!masks)
        return masks.error();

    std::array layers = sampleLayers(*materials);
    for (std::size_t index = 1; index < layers.size(); ++index) {
        const Result<Mask> mask = Mask::create(*masks, static_cast<Channel>(index - 1), hooks);
        if (!mask)
            return mask.error();
        layers[index].mask = *mask;
    }
    for (Layer& layer : layers) {
        layer.material.tint *= GroundCover::headroom;
        if (const Result<LayerId> added = terrain.addLayer(layer); !added)
            return added.error();
    }

    // Sharper than the default, so that stones stand out of turf and snow at their edges.
    if (Result<> set = terrain.setHeightBlend(0.9f); !set)
        return set;

    const Result<Image> colors = toImage(cover.colors, hooks);
    return colors ? terrain.setColorMap(*colors) : colors.error();
}

} // namespace

Result<Terrain> makeSample(const Hooks& hooks) {
    const Landscape landscape = makeLandscape(hooks);
    Result<Terrain> terrain = makeBareTerrain(landscape.heights, hooks);
    if (!terrain)
        return terrain;
    if (const Result<> added = addLayers(*terrain, coverGround(landscape, hooks), hooks); !added)
        return added.error();
    return terrain;
}

SampleViewpoint sampleViewpoint() {
    return {.eye = {-2150, 720, 330}, .target = {2300, 420, -300}};
}

} // namespace talus::examples
