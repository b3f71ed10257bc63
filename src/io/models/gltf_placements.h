#pragma once

#include "io/models/gltf_document.h"

#include <glm/mat4x4.hpp>

namespace talus::io {

/// A mesh, and where a node puts it.
struct GltfPlacement {
    int mesh = 0;
    glm::dmat4 transform{1};
};

/// Those of the default scene, in order. A small file can place one mesh very many times, so what
/// they come to is checked against the limits.
Result<std::vector<GltfPlacement>> placementsOf(const tinygltf::Model& model, const Limits& limits);

/// Not so for points and lines.
bool hasTriangles(const tinygltf::Primitive& primitive);

std::size_t triangleCount(int mode, std::size_t indices);

} // namespace talus::io
