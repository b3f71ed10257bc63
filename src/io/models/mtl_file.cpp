// Wavefront's MTL, with the common extension for physically based materials (Pr, Pm and norm).
// It shares its statements with OBJ, and obj_file.cpp says why neither is left to a library.

#include "io/models/mtl_file.h"

#include "base/pixels.h"
#include "io/models/cutout.h"
#include "io/models/wavefront_text.h"
#include "io/plain_text.h"
#include "io/text_file.h"

#include <talus/io/image_file.h>

#include <algorithm>
#include <cmath>

namespace talus::io {
namespace {

/// A map statement's options.
struct MapOptions {
    Tiling tiling = MeshLayer{}.tiling;
    float bumpStrength = 1;
    std::optional<Channel> channel{};
};

/// What a material says, some of which depends on the rest.
struct Definition {
    MeshLayer layer{};
    std::optional<float> shininess{};
    std::optional<float> roughness{};
    std::optional<float> metallic{};
    Image opacity{};
    std::optional<Channel> opacityChannel{};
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
    while (text.rest().starts_with('-') &&
           text.rest().find_first_of(" \t") != std::string_view::npos) {
        const std::string_view option = text.word();
        if (option == "-s") {
            tiling.scale = readUv(text, 1);
        } else if (option == "-o") {
            tiling.offset = readUv(text, 0);
        } else if (option == "-t" || option == "-mm") {
            readUv(text, 0);
        } else if (option == "-bm") {
            options.bumpStrength = text.number().value_or(1);
        } else if (option == "-imfchan") { // Alpha is called the matte.
            if (const std::size_t index = std::string_view("rgbm").find(text.word()); index < 4) {
                options.channel = static_cast<Channel>(index);
            }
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

/// The colour map with the opacity for its alpha.
Image cutOutColor(const Definition& definition, const Hooks& hooks) {
    const Image& color = definition.layer.material.color;
    const Image& opacity = definition.opacity;
    // Exporters name the colour map a second time to say that its alpha counts.
    if (opacity == color && definition.opacityChannel.value_or(Channel::Alpha) == Channel::Alpha) {
        return color;
    }
    const Channel usual = isOpaque(opacity) ? Channel::Red : Channel::Alpha;
    return withAlpha(color, opacity, definition.opacityChannel.value_or(usual), hooks);
}

MeshLayer toLayer(const Definition& definition, const Hooks& hooks) {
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
    if (const Image cut = definition.opacity.empty() ? Image() : cutOutColor(definition, hooks);
        !isOpaque(cut)) {
        material.color = cut;
        layer.alphaCutoff = usualAlphaCutoff;
        layer.twoSided = true; // The format cannot say so, and a leaf is seen from both sides.
    }
    return layer;
}

/// Exporters write full paths, which lead nowhere on another machine. Then a file of that name
/// beside `namer` is taken, if there is one.
std::string findNamedFile(const ModelSource& obj, std::string_view namer, const std::string& name) {
    std::string written = pathNamedIn(namer, name, obj.options);
    const bool isFullPath = name.find_first_of("/\\") == 0 || name.find(':') == 1;
    if (!isFullPath || openSource(written, obj.options)) {
        return written;
    }
    std::string beside =
        pathNamedIn(namer, name.substr(name.find_last_of("/\\:") + 1), obj.options);
    if (!openSource(beside, obj.options)) {
        return written;
    }
    obj.warn(sentence(name, " cannot be read, so ", beside, " is used"));
    return beside;
}

class MtlReader {
public:
    MtlReader(const ModelSource& obj, std::span<const std::string> wanted) : obj_(obj) {
        for (const std::string& name : wanted) {
            definitions_[name];
        }
    }

    Result<> read(const std::string& path) {
        const Result<std::vector<std::byte>> file = readFile(path, obj_.options);
        const Result<std::string_view> content = file ? textIn(*file) : file.error();
        TALUS_TRY(content);
        Definition* current = nullptr;
        for (WavefrontText text(*content); text.next();) {
            const std::string keyword = inLowerCase(text.word());
            if (keyword == "newmtl") {
                const auto wanted = definitions_.find(asUtf8(text.rest()));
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
        if (keyword == "kd") {
            const float red = text.number().value_or(1);
            definition.layer.material.tint = {red, text.number().value_or(red),
                                              text.number().value_or(red)};
        } else if (keyword == "ns") {
            definition.shininess = text.number();
        } else if (keyword == "pr") {
            definition.roughness = text.number();
        } else if (keyword == "pm") {
            definition.metallic = text.number();
        } else {
            return readMap(keyword, text, path, definition);
        }
        return text.refuseMalformedNumber();
    }

    Result<> readMap(std::string_view keyword, WavefrontText& text, const std::string& path,
                     Definition& definition) {
        MeshLayer& layer = definition.layer;
        using Map = std::pair<std::string_view, Image Material::*>;
        static constexpr Map maps[] = {{"map_kd", &Material::color},
                                       {"map_pr", &Material::roughness},
                                       {"map_pm", &Material::metallic},
                                       {"norm", &Material::normal},
                                       {"bump", &Material::normal},
                                       {"map_bump", &Material::normal},
                                       {"map_d", nullptr}};
        const Map* map = std::ranges::find(maps, keyword, &Map::first);
        if (map == std::end(maps) || text.rest().empty()) {
            return {};
        }
        const MapOptions options = readMapOptions(text);
        const Result<Image> image = loadOnce(findNamedFile(obj_, path, fileNameIn(text.rest())));
        TALUS_TRY(image);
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
        if (map->second != nullptr) {
            layer.material.*map->second = *image;
        } else {
            definition.opacity = *image;
            definition.opacityChannel = options.channel;
        }
        return {};
    }

    Result<Image> loadOnce(const std::string& path) {
        if (!images_.contains(path)) {
            images_.emplace(path, loadImage(path, obj_.options));
        }
        return images_.find(path)->second;
    }

    const ModelSource& obj_;
    std::map<std::string, std::optional<Definition>, std::less<>> definitions_;
    std::map<std::string, Result<Image>> images_;
};

} // namespace

Result<std::vector<MeshLayer>> loadMaterials(const ModelSource& obj,
                                             std::span<const std::string> libraries,
                                             std::span<const std::string> names) {
    MtlReader reader(obj, names);
    for (const std::string& library : libraries) {
        const std::string path = findNamedFile(obj, obj.path, library);
        TALUS_TRY(inFile(path, reader.read(path)));
    }
    std::vector<MeshLayer> layers;
    for (const std::string& name : names) {
        const std::optional<Definition>& definition = reader.definitionOf(name);
        if (!definition && !name.empty() && !libraries.empty()) {
            obj.warn("no MTL file defines the material " + inQuotes(name) + ", so it is white");
        }
        layers.push_back(definition ? toLayer(*definition, obj.options.hooks) : MeshLayer{});
    }
    return layers;
}

} // namespace talus::io
