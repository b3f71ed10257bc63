#include "io/file_access.h"
#include "io/grids/formats.h"
#include "io/plain_text.h"

#include <talus/io/image_file.h>
#include <talus/io/material_folder.h>

#include <map>

namespace talus::io {
namespace {

/// Packed has occlusion, roughness and metallic in red, green and blue.
enum class MapKind { Color, Normal, Roughness, Metallic, Occlusion, Height, Packed };

constexpr std::array<std::pair<MapKind, std::string_view>, 7> mapWords{{
    {MapKind::Color, " color colour col albedo alb basecolor diffuse diff bc d "},
    {MapKind::Normal, " normal normals normalgl normaldx nor norm nrm n "},
    {MapKind::Roughness, " roughness rough rgh r "},
    {MapKind::Metallic, " metallic metalness metal m "},
    {MapKind::Occlusion, " occlusion ambientocclusion ao "},
    {MapKind::Height, " height displacement disp bump h "},
    {MapKind::Packed, " arm orm "},
}};

using NameWords = std::vector<std::string>;

/// In lower case. A word ends at anything but a letter, and before a capital after a small letter.
NameWords wordsOfName(std::string_view name) {
    const auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto isCapital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    NameWords words;
    char last = ' ';
    for (const char letter : name.substr(0, name.rfind('.'))) {
        if (isSmall(letter) || isCapital(letter)) {
            if (!isCapital(last) && !(isSmall(last) && isSmall(letter))) {
                words.emplace_back();
            }
            words.back() += inLowerCase({&letter, 1});
        }
        last = letter;
    }
    return words;
}

struct NamedMap {
    std::string name;
    NameWords words;
    std::size_t doubt = 0; ///< Of two for one kind, the one with less is taken.

    bool isDirectX() const {
        return std::ranges::any_of(words, [](const std::string& word) {
            return word == "dx" || word == "direct" || word == "directx" || word == "normaldx";
        });
    }
};

/// What all names start with is the material's own, as in Metal032_Color.
void dropCommonStart(std::vector<NamedMap>& maps) {
    const auto startsLikeFirst = [&](const NamedMap& map) {
        return !map.words.empty() && map.words.front() == maps.front().words.front();
    };
    while (maps.size() > 1 && std::ranges::all_of(maps, startsLikeFirst)) {
        for (NamedMap& map : maps) {
            map.words.erase(map.words.begin());
        }
    }
}

/// By the last word that tells. A single letter counts only at the very end.
std::optional<MapKind> classifyMap(NamedMap& map) {
    for (std::size_t after = 0; after < map.words.size(); ++after) {
        const std::string& word = map.words[map.words.size() - 1 - after];
        for (const auto& [kind, known] : mapWords) {
            if ((word.size() > 1 || after == 0) && known.find(' ' + word + ' ') != known.npos) {
                map.doubt = 2 * after + (word == "bump" || map.isDirectX() ? 3 : 0);
                return kind;
            }
        }
    }
    return std::nullopt;
}

std::map<MapKind, NamedMap> chooseMaps(std::vector<NamedMap> maps) {
    dropCommonStart(maps);
    std::map<MapKind, NamedMap> chosen;
    for (NamedMap& map : maps) {
        const std::optional<MapKind> kind = classifyMap(map);
        if (kind || maps.size() == 1) {
            NamedMap& best = chosen.try_emplace(kind.value_or(MapKind::Color), map).first->second;
            best = map.doubt < best.doubt ? map : best;
        }
    }
    return chosen;
}

void assignMap(Material& material, MapKind kind, const NamedMap& map, const Image& image) {
    switch (kind) {
    case MapKind::Color: material.color = image; break;
    case MapKind::Normal:
        material.normal = image;
        material.normalConvention =
            map.isDirectX() ? NormalConvention::DirectX : NormalConvention::OpenGL;
        break;
    case MapKind::Roughness: material.roughness = image; break;
    case MapKind::Metallic: material.metallic = image; break;
    case MapKind::Occlusion: material.occlusion = image; break;
    case MapKind::Height: material.height = image; break;
    case MapKind::Packed: // It comes last, and fills in for those that have no map of their own.
        for (Image* slot : {&material.occlusion, &material.roughness, &material.metallic}) {
            *slot = slot->empty() ? image : *slot;
        }
        break;
    }
    material.metallicFactor = material.metallic.empty() ? 0 : 1;
}

} // namespace

Result<Material> loadMaterialFolder(std::string_view folder, const ReadOptions& options) {
    const Result<std::set<std::string>> names = namesIn(fromUtf8(folder));
    if (!names) {
        return inFile(folder, names.error());
    }
    std::vector<NamedMap> images;
    for (const std::string& name : *names) {
        if (isGridEnding(endingOf(name))) {
            images.push_back({name, wordsOfName(name)});
        }
    }
    const std::map<MapKind, NamedMap> chosen = chooseMaps(images);
    if (chosen.empty()) {
        return inFile(folder, invalid("the folder has no image with a name such as color, albedo, "
                                      "normal, roughness or height"));
    }

    Material material;
    for (const auto& entry : chosen) {
        const Result<Image> image =
            loadImage(toUtf8(fromUtf8(folder) / fromUtf8(entry.second.name)), options);
        TALUS_TRY(image);
        assignMap(material, entry.first, entry.second, *image);
        std::erase_if(images, [&](const NamedMap& map) { return map.name == entry.second.name; });
    }
    if (options.hooks.log && !images.empty()) {
        std::string unused;
        for (const NamedMap& map : images) {
            unused += (unused.empty() ? "" : ", ") + map.name;
        }
        options.hooks.log(LogLevel::Info, sentence(folder, ": not used: ", unused));
    }
    return material;
}

} // namespace talus::io
