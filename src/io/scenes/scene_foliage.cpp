#include "io/scenes/scene_foliage.h"

#include "base/errors.h"
#include "base/pixels.h"
#include "io/scenes/scene_materials.h"

namespace talus::io {
namespace {

std::optional<FoliageMesh> makeCards(const CardsEntry& entry, SceneAssets& assets,
                                     SceneReport& report) {
    const Image image = assets.image(entry.image);
    const Result<FoliageMesh> cards = foliageCards(image, entry.height, entry.count);
    if (!report.check(entry.image.line, cards)) {
        return std::nullopt;
    }
    if (channelIndex(image, Channel::Alpha) < 0) {
        report.warn(entry.image.line, "the card's image has no alpha, so nothing is cut out of it");
    }
    return *cards;
}

/// What glTF makes of a material whose exporter set only the colour. No plant or stone is that.
bool isUnsetMetal(const Material& material) {
    return material.metallicFactor == 1 && material.roughnessFactor == 1 &&
           material.metallic.empty();
}

std::optional<FoliageMesh> loadFoliageMesh(const MeshEntry& entry, SceneAssets& assets,
                                           SceneReport& report) {
    std::optional<Model> model = assets.model(entry.mesh, entry.desc, entry.origin);
    if (!model) {
        return std::nullopt;
    }
    for (MeshLayer& layer : model->layers) {
        if (isUnsetMetal(layer.material)) {
            layer.material.metallicFactor = 0;
        }
    }
    // loadModel has made sure that a terrain takes these layers.
    MeshTerrain dressed = *MeshTerrain::create(model->mesh, {.layers = model->layers});
    replaceMaterials(dressed, entry.layers, assets, report);
    return FoliageMesh{model->mesh, {dressed.layers().begin(), dressed.layers().end()}};
}

std::optional<FoliageMesh> makeFoliageMesh(const FoliageMeshEntry& entry, SceneAssets& assets,
                                           SceneReport& report) {
    std::optional<FoliageMesh> mesh = entry.cards ? makeCards(*entry.cards, assets, report)
                                                  : loadFoliageMesh(entry.model, assets, report);
    if (mesh) {
        mesh->from = entry.from;
        set(mesh->rounding, entry.rounding);
        for (MeshLayer& layer : mesh->layers) {
            layer.material.tint *= entry.tint;
            set(layer.alphaCutoff, entry.alphaCutoff);
        }
    }
    return mesh;
}

void warnOfStrays(const Terrain& terrain, const FoliageLayerEntry& entry,
                  const SceneReport& report) {
    const HeightMap& map = terrain.heightMap();
    const DVec2 half = DVec2(map.samples() - 1) * map.spacing() / 2.0;
    const auto strays = std::ranges::count_if(entry.edits.placed, [&](const PlacedInstance& one) {
        return std::abs(one.place.x) > half.x || std::abs(one.place.y) > half.y;
    });
    if (strays > 0) {
        report.warn(entry.line,
                    sentence("the map reaches ", half.x, " and ", half.y, " m from its centre, so ",
                             strays, " of the placed instances have no ground"));
    }
}

} // namespace

void addFoliage(Terrain& terrain, const FoliageLayerEntry& entry, SceneAssets& assets,
                SceneReport& report) {
    FoliageLayer layer = entry.layer;
    if (entry.densityMap) {
        layer.densityMap = assets.mask(*entry.densityMap);
    }
    for (const FoliageMeshEntry& one : entry.meshes) {
        if (const std::optional<FoliageMesh> mesh = makeFoliageMesh(one, assets, report)) {
            layer.meshes.push_back(*mesh);
        }
    }
    if (report.error()) {
        return;
    }
    if (entry.growsOn) {
        layer.growsOn = terrain.layerId(*entry.growsOn);
    }
    const Result<FoliageId> id = terrain.addFoliage(layer);
    if (report.check(entry.line, id ? terrain.setFoliageEdits(*id, entry.edits) : id.error())) {
        warnOfStrays(terrain, entry, report);
    }
}

} // namespace talus::io
