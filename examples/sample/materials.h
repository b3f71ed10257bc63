#pragma once

#include <talus/layer.h>

namespace talus::examples {

/// The generated materials, as layers with a name and a tiling but no place on the ground yet.
struct Materials {
    Layer grass;
    Layer rock;
    Layer sand;
    Layer snow;
};

Result<Materials> makeMaterials(const Hooks& hooks);

/// Those that only the sample has.
struct ValleyMaterials {
    Layer scree;
    Layer forest;
    Layer gravel;
    Layer water;
};

Result<ValleyMaterials> makeValleyMaterials(const Hooks& hooks);

/// The same material as another kind of ground.
inline Layer tinted(Layer layer, const char* name, Vec3 tint) {
    layer.name = name;
    layer.material.tint = tint;
    return layer;
}

} // namespace talus::examples
