// Saving a scene, and the keys that both kinds of terrain have.

#include "io/scenes/writer/scene_writer.h"

#include "base/internals.h"
#include "base/spaces.h"
#include "io/paths.h"
#include "io/text_file.h"

#include <talus/io/scene.h>

namespace talus::io {
namespace {

Result<std::vector<TerrainKind>> orderOf(const Scene& scene) {
    std::vector<TerrainKind> order(scene.terrains.size(), TerrainKind::HeightMap);
    order.insert(order.end(), scene.meshTerrains.size(), TerrainKind::Mesh);
    if (order.empty()) {
        return invalid("the scene has no terrain");
    }
    if (scene.order.empty()) {
        return order;
    }
    if (!std::ranges::is_permutation(order, scene.order)) {
        return invalid("the scene's order does not match its ", scene.terrains.size(),
                       " height maps and ", scene.meshTerrains.size(), " meshes");
    }
    return scene.order;
}

} // namespace

void SceneWriter::startTerrain() {
    toml_.table("[[terrain]]");
    ++terrain_;
}

void SceneWriter::addName(const std::string& name, std::string_view owner) {
    if (markingBadUtf8(name) != name) {
        lose("bytes that are not UTF-8 are replaced in the name of ", owner);
    }
    toml_.set("name", name, "");
}

void SceneWriter::addTransform(const Transform& transform, Space space) {
    const auto [position, turn, scale] = fromSpace(transform, space);
    toml_.set("position", position, DVec3(0));
    toml_.set("quaternion", std::vector{turn.x, turn.y, turn.z, turn.w}, {0, 0, 0, 1});
    toml_.set("scale", scale, DVec3(1));
}

/// A scene file names only images.
SceneFolder::Path SceneWriter::writeDecoded(std::string_view role, const PackedSlice& slice) {
    const auto [written, isNew] = slices_.try_emplace(Internals::of(slice).get());
    if (isNew) {
        lose("a packed slice is saved as an image, without its mip levels and compression");
        const Result<Image> image = slice.decode(0, folder_.hooks());
        if (folder_.check(image)) {
            written->second = folder_.add(role, *image);
        }
    }
    return written->second;
}

void SceneWriter::addMaterial(const Material& material) {
    for (const auto& [key, map] : mapKeys) {
        const PackedSlice& slice = map == &Material::color || map == &Material::height
                                       ? material.packedColor
                                   : map == &Material::normal ? material.packedNormal
                                                              : material.packedFinish;
        if (slice.empty()) {
            toml_.set(key, folder_.addShared(key, material.*map));
        } else if (map != &Material::height) { // That stays in the colour's alpha.
            toml_.set(key, writeDecoded(key, slice));
        }
    }
    const bool hasMetallic = !material.metallic.empty() || !material.packedFinish.empty();
    const Material usual{.metallicFactor = hasMetallic ? 1.0f : 0.0f};
    toml_.set("tint", material.tint, usual.tint);
    toml_.choose("normal_convention", material.normalConvention, conventionNames);
    for (const auto& [key, amount] : amountKeys) {
        toml_.set(key, material.*amount, usual.*amount);
    }
}

void SceneWriter::addTiling(const Tiling& tiling, const Tiling& usual) {
    toml_.choose("axis", tiling.axis, axisNames);
    toml_.set("uv_repeats", tiling.repeats);
    if (!tiling.repeats) {
        toml_.set("uv_scale", tiling.scale, usual.scale);
    } else if (tiling.scale != usual.scale) {
        lose("a uv scale is left out, as uv repeats take its place");
    }
    toml_.set("uv_offset", tiling.offset, usual.offset);
    toml_.set("uv_rotation", tiling.rotation, usual.rotation);
    toml_.set("triplanar", tiling.triplanar, usual.triplanar);
    toml_.set("distance_tiling", tiling.distanceTiling, usual.distanceTiling);
    toml_.set("no_tile", tiling.noTile, usual.noTile);
    toml_.choose("filter", tiling.filter, filterNames);
    toml_.choose("wrap", tiling.wrap, wrapNames);
}

Result<> saveScene(std::string_view path, const Scene& scene, const Hooks& hooks) {
    const Result<std::vector<TerrainKind>> order = orderOf(scene);
    if (!order) {
        return inFile(path, order.error());
    }
    SceneFolder folder(path, hooks);
    SceneWriter writer(folder);
    auto terrain = scene.terrains.begin();
    auto mesh = scene.meshTerrains.begin();
    for (auto kind = order->begin(); kind != order->end() && folder.result(); ++kind) {
        if (*kind == TerrainKind::HeightMap) {
            writer.add(*terrain++);
        } else {
            writer.add(*mesh++);
        }
    }

    // Until this last step, an earlier scene of this name opens as it did.
    Result<> saved =
        folder.result() ? saveFile(path, std::as_bytes(std::span(writer.text()))) : folder.result();
    if (!saved) {
        folder.takeBack();
    }
    return saved;
}

} // namespace talus::io
