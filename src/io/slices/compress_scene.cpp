#include <talus/bake.h>
#include <talus/io/compress.h>

namespace talus::io {

Result<> compressLayerMaps(Scene& scene, int largestSide, const Hooks& hooks) {
    const auto compress = [&](const PackedSlice& plain) { return compressSlice(plain, hooks); };
    return packLayerMaps(scene.terrains, scene.meshTerrains, {largestSide, compress}, hooks);
}

} // namespace talus::io
