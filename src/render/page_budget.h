#pragma once

#include "render/gpu_store.h"
#include "render/paged_map.h"

namespace talus {

/// Gives each atlas the layers that the wanted pages take and no more, so that none grows into what
/// another will need. Returns the bytes of all.
inline std::size_t limitAtlases(GpuStore& store, std::span<PagedMap* const> maps,
                                std::size_t budget) {
    std::size_t bytes = 0;
    for (Atlas* atlas : {&store.heights, &store.normals, &store.weights, &store.colors}) {
        std::size_t slots = 0;
        for (const PagedMap* map : maps)
            slots += &map->atlas() == atlas ? map->wantedSlots() : 0;
        const int layers = atlas->layersFor(slots);
        atlas->limitLayers(budget == unlimited ? Atlas::noLimit : layers);
        bytes += atlas->bytesOf(layers);
    }
    return bytes;
}

} // namespace talus
