#include "viewer/document/export.h"

#include "program/as_meshes.h"
#include "program/numbers.h"
#include "program/paths.h"

#include <talus/io/height_file.h>
#include <talus/io/image_file.h>
#include <talus/io/model_file.h>

namespace talus::examples {
namespace {

/// It returns what a reader of the file has to know.
std::string writeHeights(const HeightMap& map, const std::string& path, const Hooks& hooks) {
    const HeightRange range = orThrow(io::saveHeightMap(path, map, hooks));
    const bool hasRange = hasEnding(path, ".png") || hasEnding(path, ".r16");
    return ": " + std::to_string(map.samples().x) + " x " + std::to_string(map.samples().y) +
           " samples, " + formatNumber(map.spacing().x) + " m apart" +
           (hasRange
                ? ", from " + formatNumber(range.low) + " to " + formatNumber(range.high) + " m"
                : "");
}

BakedMap bakedMapFor(Export::Kind kind) {
    switch (kind) {
    case Export::Kind::NormalMap: return BakedMap::Normal;
    case Export::Kind::SlopeMap: return BakedMap::Slope;
    default: return BakedMap::Color;
    }
}

} // namespace

std::vector<std::string> Export::endings() const {
    switch (kind) {
    case Kind::Heights: return {".png", ".r16", ".r32", ".tif", ".tiff", ".exr"};
    case Kind::Model: return {".glb", ".obj"};
    default: return {".png"};
    }
}

std::string writeExport(const Export& what, const io::Scene& scene, std::size_t heightMap,
                        const std::string& path, const Hooks& hooks) {
    std::string said = "Exported " + path;
    if (what.kind == Export::Kind::Model) {
        orThrow(io::saveModel(path, asMeshes(scene, {.maxError = what.maxError})));
    } else if (heightMap >= scene.terrains.size()) {
        throw Failure(path + ": that needs a height map, and there is none");
    } else if (what.kind == Export::Kind::Heights) {
        said += writeHeights(scene.terrains[heightMap].heightMap(), path, hooks);
    } else {
        orThrow(io::savePng(path,
                            orThrow(bakeMap(scene.terrains[heightMap], {bakedMapFor(what.kind)}))));
    }
    return said;
}

} // namespace talus::examples
