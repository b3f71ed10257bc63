// Wavefront's MTL, with the common extension for physically based materials (Pr, Pm and norm).

#include "io/mtl_file.h"

#include "io/file_access.h"
#include "io/wavefront_text.h"

#include <talus/io/image_file.h>

#include <algorithm>
#include <cmath>

namespace talus::io {
namespace {

/// A map statement's options.
struct MapOptions {
    Tiling tiling = MeshLayer{}.tiling;
    float bumpStrength = 1;
};

/// What a material says, some of which depends on the rest.
struct Definition {
    MeshLayer layer{};
    std::optional<float> shininess{};
    std::optional<float> roughness{};
    std::optional<float> metallic{};
};

/// Of up to three numbers, the first two.
DVec2 readUv(WavefrontText& text, float absent) {
    const DVec2 uv{text.number().value_or(absent), text.number().value_or(absent)};
    text.number();
    return uv;
}

/// Leaves the image's name in `text`.
MapOptions readMapOptions(WavefrontText& text) {
    MapOptions options;
    Tiling& tiling = options.tiling;
    while (text.rest().starts_with('-') && text.rest().find(' ') != std::string_view::npos) {
        const std::string_view option = text.word();
        if (option == "-s") {
            tiling.scale = readUv(text, 1);
        } else if (option == "-o") {
            tiling.offset = readUv(text, 0);
        } else if (option == "-t" || option == "-mm") {
            readUv(text, 0);
        } else if (option == "-bm") {
            options.bumpStrength = text.number().value_or(1);
        } else if (text.word() == "on" && option == "-clamp") { // All others have one argument.
            tiling.wrap = Wrap::Clamp;
        }
    }
    tiling.offset.y = 1 - tiling.scale.y - tiling.offset.y; // Their v points up.
    return options;
}

/// Bump statements name heights, or as Blender writes them, normals. Only the latter are blue.
bool looksLikeNormals(const Image& image) {
    constexpr int samples = 16;
    Vec4 sum(0);
    for (int i = 0; i < samples; ++i) {
        sum += image.pixel(image.size() * i / samples);
    }
    return sum.z > 1.2f * std::max(sum.x, sum.y);
}

MeshLayer toLayer(const Definition& definition) {
    MeshLayer layer = definition.layer;
    Material& material = layer.material;
    // The inverse of how Blender writes a roughness as Ns.
    const float fromShininess =
        1 - std::sqrt(std::clamp(definition.shininess.value_or(0) / 1000, 0.0f, 1.0f));
    material.roughnessFactor =
        definition.roughness.value_or(material.roughness.empty() ? fromShininess : 1);
    material.metallicFactor = definition.metallic.value_or(material.metallic.empty() ? 0 : 1);
    if (!material.color.empty() && material.tint == Vec3(0)) {
        material.tint = Vec3(1); // Some exporters write black for "see the map".
    }
    return layer;
}

class MtlReader {
public:
    MtlReader(const ReadOptions& options, std::span<const std::string> wanted) : options_(options) {
        for (const std::string& name : wanted) {
            definitions_[name];
        }
    }

    Result<> read(const std::string& path) {
        const Result<std::vector<std::byte>> file = readFile(path, options_);
        if (!file) {
            return file.error();
        }
        Definition* current = nullptr;
        for (WavefrontText text(asText(*file)); text.next();) {
            const std::string_view keyword = text.word();
            if (keyword == "newmtl") {
                const auto wanted = definitions_.find(text.rest());
                current =
                    wanted == definitions_.end() ? nullptr : &wanted->second.emplace(Definition{});
            } else if (current) {
                if (const Result<> done = readProperty(keyword, text, path, *current); !done) {
                    return text.atLine(done.error());
                }
            }
        }
        return {};
    }

    const std::optional<Definition>& definitionOf(const std::string& name) {
        return definitions_[name];
    }

private:
    Result<> readProperty(std::string_view keyword, WavefrontText& text, const std::string& path,
                          Definition& definition) {
        if (keyword == "Kd") {
            const float red = text.number().value_or(1);
            definition.layer.material.tint = {red, text.number().value_or(red),
                                              text.number().value_or(red)};
        } else if (keyword == "Ns") {
            definition.shininess = text.number();
        } else if (keyword == "Pr") {
            definition.roughness = text.number();
        } else if (keyword == "Pm") {
            definition.metallic = text.number();
        } else {
            return readMap(keyword, text, path, definition.layer);
        }
        return {};
    }

    Result<> readMap(std::string_view keyword, WavefrontText& text, const std::string& path,
                     MeshLayer& layer) {
        using Map = std::pair<std::string_view, Image Material::*>;
        static constexpr Map maps[] = {
            {"map_Kd", &Material::color},    {"map_Pr", &Material::roughness},
            {"map_Pm", &Material::metallic}, {"norm", &Material::normal},
            {"bump", &Material::normal},     {"map_bump", &Material::normal},
            {"map_Bump", &Material::normal}};
        const Map* map = std::ranges::find(maps, keyword, &Map::first);
        if (map == std::end(maps) || text.rest().empty()) {
            return {};
        }
        const MapOptions options = readMapOptions(text);
        const Result<Image> image = loadOnce(pathNamedIn(path, std::string(text.rest()), options_));
        if (!image) {
            return image.error();
        }
        if (map->second == &Material::normal) {
            if (keyword != "norm" && !looksLikeNormals(*image)) {
                return {};
            }
            layer.material.normalStrength = options.bumpStrength;
        }
        // A layer has one tiling for all its maps, and the colour's counts most.
        if (map->second == &Material::color || layer.material.color.empty()) {
            layer.tiling = options.tiling;
        }
        layer.material.*map->second = *image;
        return {};
    }

    Result<Image> loadOnce(const std::string& path) {
        if (!images_.contains(path)) {
            images_.emplace(path, loadImage(path, options_));
        }
        return images_.find(path)->second;
    }

    const ReadOptions& options_;
    std::map<std::string, std::optional<Definition>, std::less<>> definitions_;
    std::map<std::string, Result<Image>> images_;
};

} // namespace

Result<std::vector<MeshLayer>> loadMaterials(const ModelSource& obj,
                                             std::span<const std::string> libraries,
                                             std::span<const std::string> names) {
    MtlReader reader(obj.options, names);
    for (const std::string& library : libraries) {
        const std::string path = pathNamedIn(obj.path, library, obj.options);
        TALUS_TRY(inFile(path, reader.read(path)));
    }
    std::vector<MeshLayer> layers;
    for (const std::string& name : names) {
        const std::optional<Definition>& definition = reader.definitionOf(name);
        if (!definition && !name.empty() && !libraries.empty()) {
            obj.warn("no MTL file defines the material " + inQuotes(name) + ", so it is white");
        }
        layers.push_back(definition ? toLayer(*definition) : MeshLayer{});
    }
    return layers;
}

} // namespace talus::io
