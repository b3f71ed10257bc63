#include "io/models/gltf_placements.h"

#include "base/rotations.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <numeric>
#include <set>
#include <utility>

namespace talus::io {
namespace {

glm::dmat4 transformOf(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return glm::make_mat4(node.matrix.data());
    }
    glm::dmat4 transform(1);
    if (node.translation.size() == 3) {
        transform = glm::translate(transform, glm::make_vec3(node.translation.data()));
    }
    if (node.rotation.size() == 4 && glm::length(glm::make_vec4(node.rotation.data())) > 0) {
        const DVec4 unit = glm::normalize(glm::make_vec4(node.rotation.data()));
        transform *=
            DMat4(DMat3(rotate(unit, {1, 0, 0}), rotate(unit, {0, 1, 0}), rotate(unit, {0, 0, 1})));
    }
    if (node.scale.size() == 3) {
        transform = glm::scale(transform, glm::make_vec3(node.scale.data()));
    }
    return transform;
}

/// Those of the default scene. In a file with no scene, all nodes that have no parent.
Result<std::vector<int>> rootsOf(const tinygltf::Model& model) {
    if (!model.scenes.empty()) {
        const int scene = std::max(model.defaultScene, 0);
        TALUS_TRY(checkIndex(model.scenes, scene, "scene"));
        return model.scenes[scene].nodes;
    }
    std::vector<int> roots(model.nodes.size());
    std::iota(roots.begin(), roots.end(), 0);
    for (const tinygltf::Node& node : model.nodes) {
        for (const int child : node.children) {
            TALUS_TRY(checkIndex(model.nodes, child, "node"));
            roots[child] = -1;
        }
    }
    std::erase(roots, -1);
    return roots;
}

Result<std::vector<GltfPlacement>> walkNodes(const tinygltf::Model& model, const Limits& limits) {
    struct Visit {
        int node;
        int depth;
        glm::dmat4 parent;
    };
    std::vector<Visit> waiting;
    const auto await = [&](const std::vector<int>& nodes, int depth, const glm::dmat4& parent) {
        for (std::size_t i = nodes.size(); i-- > 0;) {
            waiting.push_back({nodes[i], depth, parent});
        }
    };
    const Result<std::vector<int>> roots = rootsOf(model);
    TALUS_TRY(roots);
    std::vector<GltfPlacement> placements;
    std::vector<char> isPlaced(model.nodes.size());
    for (await(*roots, 1, glm::dmat4(1)); !waiting.empty();) {
        const auto [index, depth, parent] = waiting.back();
        waiting.pop_back();
        TALUS_TRY(checkIndex(model.nodes, index, "node"));
        if (std::exchange(isPlaced[index], 1)) {
            return damaged("node ", index, " has two parents, or is its own ancestor");
        }
        if (depth > limits.nesting) {
            return overLimit("node ", index, " is nested more deeply than the limit of ",
                             limits.nesting, " (Limits::nesting)");
        }
        const tinygltf::Node& node = model.nodes[index];
        const glm::dmat4 transform = parent * transformOf(node);
        await(node.children, depth + 1, transform);
        if (node.mesh != -1) {
            TALUS_TRY(checkIndex(model.meshes, node.mesh, "mesh"));
            placements.push_back({node.mesh, transform});
        }
    }
    return placements;
}

/// Adds what the mesh's accessors claim. A primitive that draws nothing still takes time to pass
/// over, and counts as a vertex.
Result<> addSizeOf(const tinygltf::Mesh& mesh, const tinygltf::Model& model, ModelSize& size) {
    std::set<int> counted;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        if (!hasTriangles(primitive)) {
            TALUS_TRY(size.addVertices(1));
            continue;
        }
        const int positions = primitive.attributes.find("POSITION")->second;
        const int corners = primitive.indices == -1 ? positions : primitive.indices;
        TALUS_TRY(checkIndex(model.accessors, positions, "accessor"));
        TALUS_TRY(checkIndex(model.accessors, corners, "accessor"));
        const std::size_t triangles = triangleCount(primitive.mode, model.accessors[corners].count);
        TALUS_TRY(triangles > 0 ? size.addTriangles(triangles) : size.addVertices(1));
        if (counted.insert(positions).second) {
            TALUS_TRY(size.addVertices(model.accessors[positions].count));
        }
    }
    return {};
}

} // namespace

Result<std::vector<GltfPlacement>> placementsOf(const tinygltf::Model& model,
                                                const Limits& limits) {
    Result<std::vector<GltfPlacement>> placements = walkNodes(model, limits);
    if (!placements) {
        return placements;
    }
    ModelSize total(limits);
    std::map<int, ModelSize> meshSizes;
    for (const GltfPlacement& placement : *placements) {
        const auto [entry, isNew] = meshSizes.try_emplace(placement.mesh, limits);
        if (isNew) {
            TALUS_TRY(addSizeOf(model.meshes[placement.mesh], model, entry->second));
        }
        TALUS_TRY(total.addTriangles(entry->second.triangles()));
        TALUS_TRY(total.addVertices(entry->second.vertices()));
    }
    return placements;
}

bool hasTriangles(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES &&
           primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
           primitive.attributes.contains("POSITION");
}

std::size_t triangleCount(int mode, std::size_t indices) {
    return mode == TINYGLTF_MODE_TRIANGLES ? indices / 3 : std::max<std::size_t>(indices, 2) - 2;
}

} // namespace talus::io
