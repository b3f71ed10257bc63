#pragma once

#include "support/fields.h"

namespace talus::test {

inline std::vector<float> weightsAt(const Terrain& terrain, double x, double z = 0) {
    std::vector<float> weights(terrain.layerCount(), NAN);
    EXPECT_EQ(terrain.weightsAt({x, 0, z}, weights), QueryStatus::Hit);
    return weights;
}

inline auto areNear(const std::vector<float>& weights, float tolerance = 1e-5f) {
    return ::testing::Pointwise(::testing::FloatNear(tolerance), weights);
}

inline Terrain withLayers(Terrain terrain, std::size_t count) {
    unwrap(terrain.setLayer(count - 1, {}));
    return terrain;
}

} // namespace talus::test
