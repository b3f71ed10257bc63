// The whole input as a .talus file.

#include "cli/convert.h"

#include <talus/io/compress.h>
#include <talus/io/world.h>

namespace talus::examples {

void writeWorld(OpenInput input, const std::string& path, const WorldOptions& options,
                const Hooks& hooks) {
    if (options.compress) {
        orThrow(io::compressLayerMaps(input.scene, RendererSettings{}.layerMapSize, hooks));
    }
    io::SaveWorldOptions save{.tag = options.tag, .hooks = hooks};
    if (input.awaitsBuiltInLayers) {
        save.tag.values[builtInLayersKey] = "true";
    }
    if (options.replacesInput) {
        save.replaces = input.worldId;
    }
    orThrow(io::saveWorld(path, input.scene, save));
}

} // namespace talus::examples
