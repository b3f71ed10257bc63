#include "mesh/mesh_terrain_state.h"

#include <talus/bake.h>

namespace talus {

glm::mat<4, 4, double, glm::packed_highp> exportMatrix(const MeshTerrain& terrain) {
    const Placement& placement = Internals::of(terrain)->placement;
    const DMat3 basis = basisOf(terrain.space());
    const auto column = [&](int axis) {
        return DVec4(placement.axes[axis] * basis * placement.scale[axis], 0);
    };
    return {column(0), column(1), column(2), DVec4(placement.position * basis, 1)};
}

} // namespace talus
