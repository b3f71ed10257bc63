#include "io/scenes/scene_assets.h"

#include "io/file_access.h"
#include "io/grids/raw.h"

#include <talus/io/image_file.h>
#include <talus/io/tile_set.h>

#include <tuple>

namespace talus::io {
namespace {

auto fieldsOf(const HeightFileDesc& desc) {
    const std::optional<DVec2> range =
        desc.range ? std::optional(DVec2(desc.range->low, desc.range->high)) : std::nullopt;
    return std::tuple(desc.spacing, desc.size, range, desc.nodata, desc.rawSize, desc.rawType,
                      desc.bigEndian, desc.fillVoids, desc.encoding);
}

} // namespace

SceneAssets::SceneAssets(std::string_view scenePath, const ReadOptions& options,
                         SceneReport& report)
    : scenePath_(scenePath), options_(options), hostsTiles_(options.tiles), report_(report) {}

std::string SceneAssets::resolve(const FileName& file) const {
    return pathNamedIn(scenePath_, file.path, options_);
}

template <class Key, class Asset, class Load>
Asset SceneAssets::loadOnce(std::map<Key, Asset>& cache, const Key& key, int line,
                            const Load& load) {
    const auto [place, isNew] = cache.try_emplace(key);
    if (isNew && !report_.error()) {
        if (const auto asset = load(); report_.check(line, asset)) {
            place->second = *asset;
        }
    }
    return place->second;
}

void SceneAssets::followTilesOf(const HeightMapEntry& entry) {
    if (report_.error()) {
        return;
    }
    const TileLayout before =
        std::exchange(options_.tiles, entry.tiles == TileLayout{} ? hostsTiles_ : entry.tiles);
    const Result<TileLayout> layout =
        findTileLayout(resolve(entry.heightMap), entry.heights, options_);
    if (!layout) {
        report_.fail(entry.heightMap.line, layout.error());
        return;
    }
    options_.tiles = *layout;
    if (*layout != before) { // The same tiles now make another map.
        const auto isTiled = [&](const std::string& path) { return isTileSet(path, options_); };
        std::erase_if(heightMaps_, [&](const auto& kept) { return isTiled(kept.first); });
        std::erase_if(images_, [&](const auto& kept) { return isTiled(kept.first); });
        std::erase_if(masks_, [&](const auto& kept) { return isTiled(kept.first.first); });
    }
}

std::optional<HeightMap> SceneAssets::heightMap(const FileName& file, const HeightFileDesc& desc) {
    if (report_.error()) {
        return std::nullopt;
    }
    const std::string path = resolve(file);
    for (auto [loaded, end] = heightMaps_.equal_range(path); loaded != end; ++loaded) {
        if (fieldsOf(loaded->second.desc) == fieldsOf(desc)) {
            return loaded->second.map;
        }
    }
    const Result<HeightMap> map = loadHeightMap(path, desc, options_);
    if (!report_.check(file.line, map)) {
        return std::nullopt;
    }
    heightMaps_.emplace(path, LoadedHeights{desc, *map});
    return *map;
}

std::optional<Model> SceneAssets::model(const FileName& file, const ModelFileDesc& desc,
                                        const DVec3& origin) {
    const std::string path = resolve(file);
    const auto load = [&]() -> Result<Model> {
        Result<Model> model = loadModel(path, desc, options_);
        if (!model || origin == DVec3(0)) {
            return model;
        }
        TriangleMeshDesc moved = model->mesh.desc();
        moved.origin += origin;
        const Result<TriangleMesh> mesh = TriangleMesh::create(std::move(moved), options_.hooks);
        return mesh ? Result(Model{*mesh, model->layers}) : mesh.error();
    };
    return loadOnce(models_, {path, {desc.creaseAngle, origin.x, origin.y, origin.z}}, file.line,
                    load);
}

Scene SceneAssets::world(const FileName& file, Space space) {
    const std::string path = resolve(file);
    return loadOnce(worlds_, path, file.line, [&] { return loadWorld(path, {space, options_}); })
        .scene;
}

Image SceneAssets::image(const FileName& file) {
    const std::string path = resolve(file);
    return loadOnce(images_, path, file.line, [&] { return loadImage(path, options_); });
}

Mask SceneAssets::mask(const MaskEntry& entry) {
    const std::string path = resolve(entry.file);
    // Layers often take their channels from one file, which is read once if it may be held whole.
    const Image source = options_.spillFolder.empty() ? image(entry.file) : Image();
    return loadOnce(masks_, {path, entry.channel}, entry.file.line, [&] {
        return source.empty() ? loadMask(path, entry.channel, options_)
                              : inFile(path, Mask::create(source, entry.channel, options_.hooks));
    });
}

Image SceneAssets::controlWords(const FileName& file, IVec2 samples) {
    const std::string path = resolve(file);
    return loadOnce(controlWords_, {path, samples.x, samples.y}, file.line, [&] {
        return loadImageWith(path, options_, [&](const GridSource& source) {
            return openRaw(source, {samples, SampleType::UInt32});
        });
    });
}

} // namespace talus::io
