#include "base/errors.h"
#include "io/models/mesh_export_formats.h"
#include "io/models/mesh_export_json.h"
#include "io/models/mesh_export_placed.h"

#include <talus/bake.h>

#include <glm/common.hpp>

#include <bit>
#include <limits>
#include <tuple>

namespace talus::io {
namespace {

using Json = nlohmann::json;

static_assert(std::endian::native == std::endian::little, "Arrays are copied to the file as is");

constexpr int unsignedIntComponent = 5125;
constexpr int floatComponent = 5126;
constexpr int vertexTarget = 34962;
constexpr int indexTarget = 34963;

/// glTF's vertices are floats, so a far terrain's are measured from a round point near it, which is
/// its node's translation. Within half of this from the origin, they are the world's coordinates.
constexpr double anchorSpacing = 16384;

Json toJson(const DVec3& vector) {
    return {vector.x, vector.y, vector.z};
}

void appendWord(std::string& bytes, std::size_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8) {
        bytes += static_cast<char>(word >> shift);
    }
}

/// The binary container. The size of `buffer` is a multiple of 4.
Result<std::string> pack(std::string json, const std::string& buffer) {
    constexpr std::size_t headersSize = 12 + 8 + 8;
    json.append((4 - json.size() % 4) % 4, ' ');
    const std::size_t size = headersSize + json.size() + buffer.size();
    if (size > std::numeric_limits<std::uint32_t>::max()) {
        return overLimit("a .glb file holds at most 4 GiB, and this needs ", size, " bytes");
    }
    std::string file = "glTF";
    file.reserve(size);
    appendWord(file, 2);
    appendWord(file, size);
    appendWord(file, json.size());
    file.append("JSON").append(json);
    appendWord(file, buffer.size());
    file.append({'B', 'I', 'N', '\0'}).append(buffer);
    return file;
}

class GlbWriter {
public:
    explicit GlbWriter(const Tag& tag) {
        document_["asset"] = {{"version", "2.0"}, {"generator", "Talus"}};
        document_["asset"]["extras"]["talus"] = io::toJson(tag);
        document_["scene"] = 0;
    }

    void add(const MeshTerrain& terrain) {
        const PlacedMesh mesh = place(terrain);
        const DVec3 position(exportMatrix(terrain)[3]);
        const DVec3 anchor = glm::round(position / anchorSpacing) * anchorSpacing;
        Json primitives;
        for (const PlacedMesh::Part& part : mesh.parts) {
            primitives.push_back(
                {{"attributes", addAttributes(mesh, part, anchor)},
                 {"indices",
                  addAccessor(part.corners, "SCALAR", unsignedIntComponent, indexTarget)},
                 {"material", materialFor(part.material, terrain.layers()[part.slot])}});
        }

        Json node = {{"name", "terrain_" + std::to_string(document_["nodes"].size())},
                     {"mesh", append("meshes", {{"primitives", primitives}})}};
        if (anchor != DVec3(0)) {
            node["translation"] = toJson(anchor);
        }
        const std::size_t index = append("nodes", node);
        document_["scenes"][0]["nodes"].push_back(index);
    }

    Result<std::string> finish() {
        append("buffers", {{"byteLength", buffer_.size()}});
        return pack(toOneLine(document_), buffer_);
    }

private:
    /// Adds to one of the document's lists, and gives the index.
    std::size_t append(const char* list, const Json& entry) {
        document_[list].push_back(entry);
        return document_[list].size() - 1;
    }

    template <class Element>
    std::size_t addAccessor(const std::vector<Element>& elements, const char* type,
                            int component = floatComponent, int target = vertexTarget) {
        const std::size_t bytes = elements.size() * sizeof(Element);
        const std::size_t view = append("bufferViews", {{"buffer", 0},
                                                        {"byteOffset", buffer_.size()},
                                                        {"byteLength", bytes},
                                                        {"target", target}});
        buffer_.append(reinterpret_cast<const char*>(elements.data()), bytes);
        return append("accessors", {{"bufferView", view},
                                    {"componentType", component},
                                    {"count", elements.size()},
                                    {"type", type}});
    }

    Json addAttributes(const PlacedMesh& mesh, const PlacedMesh::Part& part, const DVec3& anchor) {
        std::vector<Vec3> positions;
        std::vector<Vec3> normals;
        std::vector<Vec2> uvs;
        Vec3 low(std::numeric_limits<float>::max());
        Vec3 high = -low;
        for (const PlacedMesh::Vertex& vertex : part.vertices) {
            positions.emplace_back(mesh.positions[vertex.position] - anchor);
            normals.push_back(mesh.normals[vertex.normal]);
            uvs.push_back(vertex.uv);
            low = glm::min(low, positions.back());
            high = glm::max(high, positions.back());
        }

        Json attributes;
        attributes["POSITION"] = addAccessor(positions, "VEC3");
        document_["accessors"].back().update({{"min", toJson(low)}, {"max", toJson(high)}});
        attributes["NORMAL"] = addAccessor(normals, "VEC3");
        if (part.hasUvs) {
            attributes["TEXCOORD_0"] = addAccessor(uvs, "VEC2");
        }
        return attributes;
    }

    std::size_t materialFor(const std::string& name, const MeshLayer& layer) {
        // glTF's default is metal.
        Json material = {{"name", name}, {"pbrMetallicRoughness", {{"metallicFactor", 0}}}};
        if (layer.twoSided) {
            material["doubleSided"] = true;
        }
        if (layer.alphaCutoff > 0) {
            material.update({{"alphaMode", "MASK"}, {"alphaCutoff", layer.alphaCutoff}});
        }
        const auto [known, isNew] = materials_.emplace(
            std::tuple(name, layer.twoSided, layer.alphaCutoff), materials_.size());
        if (isNew) {
            append("materials", material);
        }
        return known->second;
    }

    Json document_;
    std::string buffer_;
    std::map<std::tuple<std::string, bool, float>, std::size_t> materials_;
};

} // namespace

Result<std::string> encodeGlb(std::span<const MeshTerrain> terrains, const Tag& tag) {
    GlbWriter writer(tag);
    for (const MeshTerrain& terrain : terrains) {
        writer.add(terrain);
    }
    return writer.finish();
}

} // namespace talus::io
