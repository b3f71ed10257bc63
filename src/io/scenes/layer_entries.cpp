#include "io/scenes/layer_entries.h"

#include "io/file_access.h"
#include "io/scenes/scene_names.h"

#include <algorithm>

namespace talus::io {
namespace {

std::vector<MapEntry> readMaps(SceneSection& section) {
    std::vector<MapEntry> maps;
    for (const auto& [key, map] : mapKeys) {
        if (const std::optional<FileName> file = section.file(key)) {
            maps.push_back({map, *file});
        }
    }
    return maps;
}

Material readMaterial(SceneSection& section) {
    Material material;
    if (section.has("metallic")) {
        material.metallicFactor = 1; // The default of 0 would cancel the map.
    }
    set(material.tint, section.triple("tint"));
    set(material.normalConvention,
        section.choice<NormalConvention>("normal_convention", conventionNames));
    for (const auto& [key, amount] : amountKeys) {
        set(material.*amount, section.number(key));
    }
    return material;
}

std::optional<Projection> readProjection(SceneSection& section) {
    return section.choice<Projection>("projection", projectionNames);
}

/// `tiling` holds the defaults.
Tiling readTiling(SceneSection& section, Tiling tiling) {
    set(tiling.axis, section.choice<Axis>("axis", axisNames));
    set(tiling.scale, section.numberOrPair("uv_scale"));
    set(tiling.offset, section.pair("uv_offset"));
    set(tiling.rotation, section.number("uv_rotation"));
    tiling.repeats = section.numberOrPair("uv_repeats");
    set(tiling.triplanar, section.boolean("triplanar"));
    set(tiling.distanceTiling, section.boolean("distance_tiling"));
    set(tiling.noTile, section.boolean("no_tile"));
    set(tiling.filter, section.choice<Filter>("filter", filterNames));
    set(tiling.wrap, section.choice<Wrap>("wrap", wrapNames));
    section.refuseBoth("uv_scale", "uv_repeats");
    return tiling;
}

std::optional<Rule> readRule(SceneSection& section, const std::string& key) {
    const std::optional<DVec2> range = section.pair(key, Numbers::Any);
    const std::optional<float> softness = section.number(key + "_softness");
    if (!range) {
        return std::nullopt;
    }
    return Rule{static_cast<float>(range->x), static_cast<float>(range->y), softness};
}

MeshLayerEntry readMeshLayer(SceneSection& section) {
    section.refuseAsOnlyFor("a height map's layers",
                            {"weight", "weight_channel", "mask", "mask_channel", "slope",
                             "slope_softness", "altitude", "altitude_softness", "uv_repeats",
                             "paint"});
    MeshLayerEntry entry{.line = section.line()};
    set(entry.name, section.text("name"));
    set(entry.layer.userValue, section.unsignedInteger("user_value"));
    entry.maps = readMaps(section);
    entry.layer.material = readMaterial(section);
    set(entry.layer.projection, readProjection(section));
    entry.layer.tiling = readTiling(section, entry.layer.tiling);
    entry.twoSided = section.boolean("two_sided");
    entry.alphaCutoff = section.number("alpha_cutoff");
    section.refuseUnknownKeys();
    return entry;
}

/// The index of the first of `layers` that the key "layer" names.
std::optional<std::size_t> readLayerName(SceneSection& section,
                                         std::span<const LayerEntry> layers) {
    const std::optional<std::string> name = section.text("layer");
    if (!name) {
        return std::nullopt;
    }
    std::string names;
    for (std::size_t index = 0; index < layers.size(); ++index) {
        const std::string& candidate = layers[index].layer.name;
        if (candidate.empty()) {
            continue;
        }
        if (candidate == *name) {
            return index;
        }
        names += (names.empty() ? "" : ", ") + inQuotes(candidate);
    }
    section.mustBe("layer", "the name of one of the terrain's layers (" +
                                (names.empty() ? "none has one" : names) + "), not " +
                                inQuotes(*name));
    return std::nullopt;
}

} // namespace

std::optional<MaskEntry> readMask(SceneSection& section, const std::string& key) {
    const std::optional<FileName> file = section.file(key);
    const std::optional<Channel> channel = section.choice<Channel>(
        key + "_channel",
        {{"r", Channel::Red}, {"g", Channel::Green}, {"b", Channel::Blue}, {"a", Channel::Alpha}});
    return file ? std::optional(MaskEntry{*file, channel}) : std::nullopt;
}

LayerEntry readLayer(SceneSection& section) {
    LayerEntry entry{.line = section.line()};
    set(entry.layer.name, section.text("name"));
    set(entry.layer.userValue, section.unsignedInteger("user_value"));
    entry.maps = readMaps(section);
    entry.layer.material = readMaterial(section);
    if (readProjection(section).value_or(Projection::Planar) != Projection::Planar) {
        section.report().warn(section.line("projection"),
                              "a height map takes no cube or uv projection, so planar is used");
    }
    entry.layer.tiling = readTiling(section, entry.layer.tiling);
    entry.weight = readMask(section, "weight");
    entry.mask = readMask(section, "mask");
    entry.paint = section.file("paint");
    entry.layer.slope = readRule(section, "slope");
    entry.layer.altitude = readRule(section, "altitude");

    section.refuseAsOnlyFor("a mesh's layers", {"two_sided", "alpha_cutoff"});
    section.refuseUnknownKeys();
    section.refuseAlone("weight_channel", "weight");
    section.refuseAlone("mask_channel", "mask");
    section.refuseAlone("slope_softness", "slope");
    section.refuseAlone("altitude_softness", "altitude");
    return entry;
}

std::vector<MeshLayerEntry> readMeshLayers(std::span<SceneSection> sections) {
    std::vector<MeshLayerEntry> layers;
    for (SceneSection& section : sections) {
        const MeshLayerEntry layer = readMeshLayer(section);
        if (std::ranges::count(layers, layer.name, &MeshLayerEntry::name) > 0) {
            const std::string name =
                layer.name.empty() ? "no name" : "the name " + inQuotes(layer.name);
            section.report().fail(layer.line, {ErrorCode::InvalidArgument,
                                               "the mesh already has a layer with " + name});
        }
        layers.push_back(layer);
    }
    return layers;
}

std::optional<std::size_t> readLayerIndex(SceneSection& section, std::string_view key,
                                          std::size_t layers) {
    const std::optional<double> index = section.number(key, Numbers::Count);
    if (index && *index >= static_cast<double>(layers)) {
        section.mustBe(key, sentence("one of the terrain's ", layers, " layers, counted from 0"));
        return std::nullopt;
    }
    return index ? std::optional(static_cast<std::size_t>(*index)) : std::nullopt;
}

std::optional<std::size_t> readLayerChoice(SceneSection& section,
                                           std::span<const LayerEntry> layers) {
    const std::optional<std::size_t> named = readLayerName(section, layers);
    const std::optional<std::size_t> counted =
        readLayerIndex(section, "layer_index", layers.size());
    section.refuseBoth("layer", "layer_index");
    return counted ? counted : named;
}

} // namespace talus::io
