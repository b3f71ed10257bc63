#pragma once

#include "base/internals.h"

#include <talus/triangle_mesh.h>

namespace talus {

inline constexpr std::size_t faceLimit = std::size_t{1} << 28U;

struct TriangleMeshData {
    TriangleMeshDesc desc;
    std::vector<Vec3> normals{};
    std::vector<Vec3> tangents{};
    std::vector<bool> slotHasUvs{}; ///< On all its faces.
    Vec3 low{0};                    ///< The box around its faces.
    Vec3 high{0};
};

inline const TriangleMeshData& dataOf(const TriangleMesh& mesh) {
    return *Internals::of(mesh);
}

} // namespace talus
