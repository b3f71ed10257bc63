// Flattens a glTF file's scene into one mesh.

#include "io/models/gltf_accessors.h"
#include "io/models/gltf_materials.h"
#include "io/models/gltf_placements.h"
#include "io/models/shared_corners.h"

#include <glm/gtc/type_ptr.hpp>

#include <numeric>
#include <utility>

namespace talus::io {
namespace {

using Numbers = std::vector<double>;

/// The places of a triangle's corners in a primitive's indices.
std::array<std::size_t, 3> cornersOf(int mode, std::size_t triangle) {
    switch (mode) {
    case TINYGLTF_MODE_TRIANGLE_STRIP:
        return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
    case TINYGLTF_MODE_TRIANGLE_FAN: return {triangle + 1, triangle + 2, 0};
    default: return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
    }
}

/// A primitive's vertices, as they lie in the mesh.
struct Vertices {
    std::size_t first = 0;
    std::size_t count = 0;
    std::vector<std::uint32_t> smoothingKeys{};
    std::vector<Vec2> uvs{}; ///< May be empty.
};

class GltfReader {
public:
    GltfReader(const tinygltf::Model& model, const ModelSource& source)
        : model_(model), source_(source), materials_(model, source) {}

    Result<ModelParts> read() {
        const Result<std::vector<GltfPlacement>> placements =
            placementsOf(model_, source_.options.limits);
        TALUS_TRY(placements);
        for (std::size_t done = 0; done < placements->size(); ++done) {
            const GltfPlacement& placement = (*placements)[done];
            const std::vector<tinygltf::Primitive>& primitives =
                model_.meshes[placement.mesh].primitives;
            transform_ = placement.transform;
            placedPositions_.clear();
            for (std::size_t i = 0; i < primitives.size(); ++i) {
                TALUS_TRY(source_.report(done * primitives.size() + i,
                                         placements->size() * primitives.size()));
                TALUS_TRY(hasTriangles(primitives[i]) ? addPrimitive(primitives[i]) : Result<>());
            }
        }
        return std::move(parts_);
    }

private:
    struct Slot {
        std::uint32_t index = 0;
        GltfMaterial material{};
    };

    Result<> addPrimitive(const tinygltf::Primitive& primitive) {
        TALUS_TRY(addSlot(primitive.material));
        const Slot& slot = slots_[primitive.material];
        Vertices vertices;
        TALUS_TRY(placePositions(primitive.attributes.find("POSITION")->second, vertices));
        TALUS_TRY(readNormals(primitive, vertices));
        TALUS_TRY(readUvs(primitive, slot.material, vertices));
        const Result<Numbers> indices = readIndices(primitive, vertices.count);
        TALUS_TRY(indices);
        addFaces(primitive.mode, *indices, vertices, slot.index);
        return {};
    }

    Result<> addSlot(int index) {
        if (!slots_.contains(index)) {
            const Result<GltfMaterial> material = materials_.load(index);
            TALUS_TRY(material);
            slots_[index] = {static_cast<std::uint32_t>(parts_.layers.size()), *material};
            parts_.mesh.slotNames.push_back(material->name);
            parts_.layers.push_back(material->layer);
        }
        return {};
    }

    /// A node's primitives may share their positions.
    Result<> placePositions(int accessor, Vertices& vertices) {
        const auto [placed, isNew] =
            placedPositions_.try_emplace(accessor, parts_.mesh.positions.size());
        if (isNew) {
            const Result<Numbers> numbers = readAccessor(model_, accessor, 3);
            TALUS_TRY(numbers);
            for (std::size_t at = 0; at < numbers->size(); at += 3) {
                parts_.addPosition(transform_ * glm::dvec4(glm::make_vec3(&(*numbers)[at]), 1));
            }
        }
        vertices.first = placed->second;
        vertices.count = model_.accessors[accessor].count;
        return {};
    }

    /// Empty where the primitive has no such attribute.
    Result<Numbers> readAttribute(const tinygltf::Primitive& primitive, const std::string& name,
                                  std::size_t width, std::size_t count) const {
        const auto attribute = primitive.attributes.find(name);
        if (attribute == primitive.attributes.end()) {
            return Numbers{};
        }
        TALUS_TRY(checkIndex(model_.accessors, attribute->second, "accessor"));
        if (const std::size_t own = model_.accessors[attribute->second].count; own != count) {
            return damaged("a primitive has ", count, " positions, but ", own, " of ", name);
        }
        return readAccessor(model_, attribute->second, width);
    }

    Result<> readNormals(const tinygltf::Primitive& primitive, Vertices& vertices) const {
        const Result<Numbers> numbers = readAttribute(primitive, "NORMAL", 3, vertices.count);
        TALUS_TRY(numbers);
        const glm::dmat3 turn = glm::transpose(glm::inverse(glm::dmat3(transform_)));
        vertices.smoothingKeys.assign(vertices.count, creaseKey);
        for (std::size_t i = 0; i < numbers->size() / 3; ++i) {
            vertices.smoothingKeys[i] = keyOfNormal(turn * glm::make_vec3(&(*numbers)[3 * i]));
        }
        return {};
    }

    Result<> readUvs(const tinygltf::Primitive& primitive, const GltfMaterial& material,
                     Vertices& vertices) const {
        const Result<Numbers> numbers =
            readAttribute(primitive, sentence("TEXCOORD_", material.uvSet), 2, vertices.count);
        TALUS_TRY(numbers);
        vertices.uvs.resize(numbers->size() / 2);
        for (std::size_t i = 0; i < vertices.uvs.size(); ++i) {
            vertices.uvs[i] = material.uvTransform * DVec3(glm::make_vec2(&(*numbers)[2 * i]), 1);
        }
        return {};
    }

    Result<Numbers> readIndices(const tinygltf::Primitive& primitive,
                                std::size_t vertexCount) const {
        if (primitive.indices == -1) {
            Numbers inOrder(vertexCount);
            std::iota(inOrder.begin(), inOrder.end(), 0.0);
            return inOrder;
        }
        Result<Numbers> indices = readAccessor(model_, primitive.indices, 1);
        if (!indices) {
            return indices;
        }
        for (const double index : *indices) {
            if (!(index >= 0 && index < static_cast<double>(vertexCount))) {
                return damaged("vertex index ", index, " is out of range: the primitive has ",
                               vertexCount, ", counted from 0");
            }
        }
        return indices;
    }

    void addFaces(int mode, const Numbers& indices, const Vertices& vertices, std::uint32_t slot) {
        const bool isMirrored = glm::determinant(glm::dmat3(transform_)) < 0;
        std::vector<Face>& faces = parts_.mesh.faces;
        const std::size_t count = triangleCount(mode, indices.size());
        faces.resize(faces.size() + count, {.slot = slot});
        for (std::size_t triangle = 0; triangle < count; ++triangle) {
            std::array<std::size_t, 3> corners = cornersOf(mode, triangle);
            if (isMirrored) {
                std::swap(corners[1], corners[2]);
            }
            Face& face = faces[faces.size() - count + triangle];
            if (!vertices.uvs.empty()) {
                face.uvs.emplace();
            }
            for (std::size_t i = 0; i < 3; ++i) {
                const auto vertex = static_cast<std::size_t>(indices[corners[i]]);
                face.vertices[i] = static_cast<std::uint32_t>(vertices.first + vertex);
                face.normals[i] = vertices.smoothingKeys[vertex];
                if (face.uvs) {
                    (*face.uvs)[i] = vertices.uvs[vertex];
                }
            }
        }
    }

    const tinygltf::Model& model_;
    const ModelSource& source_;
    GltfMaterials materials_;
    ModelParts parts_;
    std::map<int, Slot> slots_; ///< By material.

    // For one node at a time.
    glm::dmat4 transform_{1};
    std::map<int, std::size_t> placedPositions_; ///< By accessor, its first vertex in the mesh.
};

} // namespace

Result<ModelParts> readGltf(const ModelSource& source) {
    const Result<GltfDocument> document = parseGltf(source);
    TALUS_TRY(document);
    Result<ModelParts> parts = GltfReader(document->model, source).read();
    if (parts) {
        parts->mesh.tag = document->tag;
    }
    return parts;
}

} // namespace talus::io
