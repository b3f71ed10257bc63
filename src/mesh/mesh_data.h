#pragma once

#include "base/internals.h"
#include "mesh/hierarchy.h"

#include <talus/triangle_mesh.h>

#include <mutex>

namespace talus {

inline constexpr std::size_t faceLimit = std::size_t{1} << 28U;

struct TriangleMeshData {
    TriangleMeshDesc desc;
    std::vector<Vec3> normals{};
    std::vector<Vec3> tangents{};
    std::vector<bool> slotHasUvs{}; ///< On all its faces.
    Vec3 low{0};                    ///< The box around its faces.
    Vec3 high{0};

    /// Built on the first call, since a mesh that is only baked or converted needs none.
    const Hierarchy& hierarchy() const {
        const std::scoped_lock lock(building_);
        if (!hierarchy_)
            hierarchy_ = buildHierarchy(desc);
        return *hierarchy_;
    }

private:
    mutable std::mutex building_;
    mutable std::optional<Hierarchy> hierarchy_;
};

inline const TriangleMeshData& dataOf(const TriangleMesh& mesh) {
    return *Internals::of(mesh);
}

} // namespace talus
