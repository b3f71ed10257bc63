#include "sample/sample.h"

#include "sample/materials.h"
#include "sample/pixels.h"
#include "sample/route.h"
#include "sample/vegetation.h"

#include <array>
#include <bit>

namespace talus::examples {
namespace {

/// The road comes up the valley, passes the cave and the lake, and ends in a high meadow.
constexpr std::array<Vec2, 3> roadStops{{{0, 0.625f}, {0.34f, 0.535f}, {0.69f, 0.89f}}};

Result<Terrain> makeBareTerrain(const Field& heights, const Hooks& hooks) {
    const Result<Image> image = toImage(heights, hooks);
    TALUS_TRY(image);
    const Result<HeightMap> map =
        HeightMap::create(*image, {.spacing = DVec2(cellSize(heights))}, hooks);
    TALUS_TRY(map);
    return Terrain::create(*map, {}, hooks);
}

/// The masks hold the detail. The rules are wider, and keep turf, water and snow off cliffs when
/// the ground is reshaped.
std::vector<Layer> sampleLayers(const Materials& common, const ValleyMaterials& valley,
                                const GroundCover& cover) {
    const auto upTo = [](float slope, Layer layer, const Mask& mask) {
        layer.mask = mask;
        layer.slope = Rule{.low = 0, .high = slope};
        return layer;
    };
    return {common.rock,
            upTo(48, valley.scree, cover.scree),
            upTo(48, common.grass, cover.grass),
            upTo(48, valley.forest, cover.forest),
            upTo(35, valley.gravel, cover.gravel),
            upTo(15, valley.water, cover.water),
            upTo(55, common.snow, cover.snow),
            tinted(valley.gravel, "road", {0.85f, 0.87f, 0.9f})};
}

LayerId layerNamed(const Terrain& terrain, std::string_view name) {
    std::size_t index = 0;
    while (terrain.layer(index).name != name)
        ++index;
    return terrain.layerId(index);
}

Result<> clothe(Terrain& terrain, const GroundCover& cover, const Hooks& hooks) {
    const Result<Materials> common = makeMaterials(hooks);
    TALUS_TRY(common);
    const Result<ValleyMaterials> valley = makeValleyMaterials(hooks);
    TALUS_TRY(valley);
    for (Layer& layer : sampleLayers(*common, *valley, cover)) {
        layer.material.tint *= GroundCover::headroom;
        TALUS_TRY(terrain.addLayer(layer));
    }
    // Sharper than the default, so that stones stand out of turf and snow at their edges.
    TALUS_TRY(terrain.setHeightBlend(0.9f));
    TALUS_TRY(terrain.setColorMap(cover.colors));
    Material stone = common->rock.material;
    stone.tint = GroundCover::stoneTint;
    return addVegetation(terrain, cover,
                         {layerNamed(terrain, "grass"), layerNamed(terrain, "forest"), stone},
                         hooks);
}

} // namespace

Result<Terrain> makeSample(const Hooks& hooks, int cells) {
    if (cells < 128 || cells > 2048 || !std::has_single_bit(static_cast<unsigned>(cells)))
        return Error{ErrorCode::InvalidArgument,
                     "the sample's cells must be a power of two from 128 to 2048"};
    const Landscape landscape = makeLandscape(cells, hooks);
    Result<Terrain> terrain = makeBareTerrain(landscape.heights, hooks);
    TALUS_TRY(terrain);
    const std::vector<RoadPoint> route = findRoute(landscape, roadStops, hooks);
    const Result<GroundCover> cover = coverGround(landscape, route, hooks);
    TALUS_TRY(cover);
    TALUS_TRY(clothe(*terrain, *cover, hooks));
    TALUS_TRY(terrain->addRoad(
        {.points = route, .width = 6, .falloff = 9, .layer = layerNamed(*terrain, "road")}));
    return terrain;
}

} // namespace talus::examples
