#pragma once

#include "io/models/gltf_document.h"

#include <glm/mat3x2.hpp>

namespace talus::io {

/// A layer has one set of UVs and one sampler for all its maps: those of the material's first
/// texture, in the order colour, normal, metallic-roughness, occlusion.
struct GltfMaterial {
    std::string name{};
    MeshLayer layer{};
    int uvSet = 0;
    glm::dmat3x2 uvTransform{1}; ///< Of (u, v, 1), from KHR_texture_transform.
};

/// Loads materials, and each image once.
class GltfMaterials {
public:
    GltfMaterials(const tinygltf::Model& model, const ModelSource& source)
        : model_(model), source_(source) {}

    /// -1 stands for no material, which is white and has no name.
    Result<GltfMaterial> load(int index);

private:
    Result<Image> imageOfTexture(int texture);
    Result<Image> decode(int image) const;

    const tinygltf::Model& model_;
    const ModelSource& source_;
    std::map<int, Result<Image>> images_;
};

} // namespace talus::io
