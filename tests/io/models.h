#pragma once

// What the tests of mesh files ask about a model.

#include "files.h"
#include "support/results.h"

#include <talus/io/model_file.h>

#include <glm/geometric.hpp>

namespace talus::test {

inline Vec3 cornerOf(const io::Model& model, std::size_t face, std::size_t corner) {
    const TriangleMeshDesc& mesh = model.mesh.desc();
    return mesh.positions[mesh.faces.at(face).vertices[corner]];
}

/// For each face, its normal times its area.
inline std::vector<Vec3> areasOf(const io::Model& model) {
    std::vector<Vec3> areas;
    for (std::size_t face = 0; face < model.mesh.desc().faces.size(); ++face) {
        const Vec3 first = cornerOf(model, face, 0);
        areas.push_back(
            glm::cross(cornerOf(model, face, 1) - first, cornerOf(model, face, 2) - first) / 2.0f);
    }
    return areas;
}

inline float totalAreaOf(const io::Model& model) {
    float total = 0;
    for (const Vec3& area : areasOf(model)) {
        total += glm::length(area);
    }
    return total;
}

} // namespace talus::test
