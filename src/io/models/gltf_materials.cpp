#include "io/models/gltf_materials.h"

#include "base/pixels.h"
#include "io/file_access.h"
#include "io/models/cutout.h"
#include "io/models/gltf_accessors.h"

#include <talus/io/image_file.h>

#include <utility>

namespace talus::io {
namespace {

/// A texture as a material uses it.
struct TextureUse {
    template <class Info>
    TextureUse(Image Material::* target, const Info& info)
        : map(target), texture(info.index), uvSet(info.texCoord), extensions(info.extensions) {}

    Image Material::* map;
    int texture;
    int uvSet;
    const tinygltf::ExtensionMap& extensions;
};

DVec2 pairOr(const tinygltf::Value& value, double absent) {
    if (value.ArrayLen() != 2 || !value.Get(0).IsNumber() || !value.Get(1).IsNumber()) {
        return DVec2(absent);
    }
    return {value.Get(0).GetNumberAsDouble(), value.Get(1).GetNumberAsDouble()};
}

void takeUvs(const TextureUse& use, GltfMaterial& material) {
    material.uvSet = use.uvSet;
    const auto found = use.extensions.find("KHR_texture_transform");
    if (found == use.extensions.end() || !found->second.IsObject()) {
        return;
    }
    const tinygltf::Value& transform = found->second;
    if (transform.Get("texCoord").IsInt()) {
        material.uvSet = transform.Get("texCoord").GetNumberAsInt();
    }
    const tinygltf::Value& rotation = transform.Get("rotation");
    const double angle = rotation.IsNumber() ? rotation.GetNumberAsDouble() : 0;
    const DVec2 scale = pairOr(transform.Get("scale"), 1);
    material.uvTransform = {scale.x * DVec2(std::cos(angle), -std::sin(angle)),
                            scale.y * DVec2(std::sin(angle), std::cos(angle)),
                            pairOr(transform.Get("offset"), 0)};
}

void takeSampler(const tinygltf::Sampler& sampler, Tiling& tiling) {
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) {
        tiling.filter = Filter::Nearest;
    }
    // A layer wraps both ways alike. Clamping an axis that should repeat would do the most harm.
    const int wrap =
        sampler.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE ? sampler.wrapT : sampler.wrapS;
    if (wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        tiling.wrap = Wrap::Clamp;
    } else if (wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT) {
        tiling.wrap = Wrap::Mirror;
    }
}

Material factorsOf(const tinygltf::Material& stored) {
    const tinygltf::PbrMetallicRoughness& pbr = stored.pbrMetallicRoughness;
    Material material;
    if (const std::vector<double>& color = pbr.baseColorFactor; color.size() == 4) {
        material.tint = DVec3(color[0], color[1], color[2]);
    }
    material.normalStrength = static_cast<float>(stored.normalTexture.scale);
    material.occlusionStrength = static_cast<float>(stored.occlusionTexture.strength);
    // All is lit here, and matt comes nearest to unlit.
    if (!stored.extensions.contains("KHR_materials_unlit")) {
        material.roughnessFactor = static_cast<float>(pbr.roughnessFactor);
        material.metallicFactor = static_cast<float>(pbr.metallicFactor);
    }
    return material;
}

float alphaCutoffOf(const tinygltf::Material& stored, const Image& color) {
    if (stored.alphaMode == "MASK" && stored.alphaCutoff > 0) {
        // The factor multiplies the map's alpha, which comes to the same as dividing the cutoff.
        const std::vector<double>& factor = stored.pbrMetallicRoughness.baseColorFactor;
        const double opacity = factor.size() == 4 ? factor[3] : 1;
        return static_cast<float>(stored.alphaCutoff / std::max(opacity, stored.alphaCutoff));
    }
    // Nothing is blended here, and exporters mark leaves this way as often as glass.
    return stored.alphaMode == "BLEND" && !isOpaque(color) ? usualAlphaCutoff : 0;
}

} // namespace

Result<GltfMaterial> GltfMaterials::load(int index) {
    if (index == -1) {
        return GltfMaterial{};
    }
    TALUS_TRY(checkIndex(model_.materials, index, "material"));
    const tinygltf::Material& stored = model_.materials[index];
    GltfMaterial material{.name = stored.name.empty() ? sentence("material ", index) : stored.name,
                          .layer = {.material = factorsOf(stored), .twoSided = stored.doubleSided}};

    const tinygltf::PbrMetallicRoughness& pbr = stored.pbrMetallicRoughness;
    const TextureUse uses[] = {{&Material::color, pbr.baseColorTexture},
                               {&Material::normal, stored.normalTexture},
                               {&Material::roughness, pbr.metallicRoughnessTexture},
                               {&Material::metallic, pbr.metallicRoughnessTexture},
                               {&Material::occlusion, stored.occlusionTexture}};
    bool isFirst = true;
    for (const TextureUse& use : uses) {
        if (use.texture == -1) {
            continue;
        }
        const Result<Image> image = imageOfTexture(use.texture);
        TALUS_TRY(image);
        GltfMaterial own;
        takeUvs(use, own);
        if (std::exchange(isFirst, false)) {
            takeUvs(use, material);
            if (const int sampler = model_.textures[use.texture].sampler; sampler != -1) {
                TALUS_TRY(checkIndex(model_.samplers, sampler, "sampler"));
                takeSampler(model_.samplers[sampler], material.layer.tiling);
            }
        }
        if (own.uvSet == material.uvSet && own.uvTransform == material.uvTransform) {
            material.layer.material.*use.map = *image;
        } else {
            source_.warn(sentence("texture ", use.texture, " is left out of ",
                                  inQuotes(material.name),
                                  ": its UVs are not those of the material's first texture"));
        }
    }
    material.layer.alphaCutoff = alphaCutoffOf(stored, material.layer.material.color);
    return material;
}

Result<Image> GltfMaterials::imageOfTexture(int texture) {
    TALUS_TRY(checkIndex(model_.textures, texture, "texture"));
    const int image = model_.textures[texture].source;
    TALUS_TRY(checkIndex(model_.images, image, "image"));
    if (!images_.contains(image)) {
        images_.emplace(image, decode(image));
    }
    return images_.find(image)->second;
}

Result<Image> GltfMaterials::decode(int image) const {
    const tinygltf::Image& stored = model_.images[image];
    if (!stored.uri.empty()) {
        return loadImage(pathOfUri(source_, stored.uri), source_.options);
    }
    const Result<std::span<const std::byte>> file = stored.bufferView == -1
                                                        ? std::as_bytes(std::span(stored.image))
                                                        : bytesOfView(model_, stored.bufferView);
    TALUS_TRY(file);
    return inFile(sentence("image ", image),
                  loadImage(std::span<const std::byte>(*file), source_.options));
}

} // namespace talus::io
