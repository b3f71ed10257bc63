#pragma once

#include "render/gpu_store.h"
#include "render/paged_map.h"

namespace talus {

/// Shares a budget out among the atlases, by the pages that the maps want.
class PageBudget {
public:
    PageBudget(GpuStore& store, std::size_t bytes)
        : atlases_{&store.heights, &store.normals, &store.weights, &store.colors}, bytes_(bytes) {}

    bool holds(std::span<PagedMap* const> maps) const;

    /// No atlas grows but for wanted pages, and one shrinks when another needs its room. If the
    /// budget does not hold them, it is an error, and they get what they need.
    Result<> shareOut(std::span<PagedMap* const> maps);

private:
    using Layers = std::array<int, 4>;
    Layers layersFor(std::span<PagedMap* const> maps) const;
    std::size_t bytesOf(const Layers& layers) const;

    std::array<Atlas*, 4> atlases_;
    std::size_t bytes_;
};

} // namespace talus
