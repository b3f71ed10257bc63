#include "render/patch_indices.h"

#include <vector>

namespace talus {
namespace {

/// Cells are listed in bands so narrow that the row before is still in a GPU's vertex cache.
constexpr int bandWidth = 8;

std::vector<std::uint32_t> makeGrid(int resolution, int cells) {
    std::vector<std::uint32_t> indices;
    for (int left = 0; left < cells; left += bandWidth) {
        forEachIn({{left, 0}, {std::min(bandWidth, cells - left), cells}}, [&](IVec2 cell) {
            const auto first = static_cast<std::uint32_t>(offsetOf(cell, resolution + 1));
            const std::uint32_t below = first + static_cast<std::uint32_t>(resolution) + 1;
            indices.insert(indices.end(), {first, below, below + 1, first, below + 1, first + 1});
        });
    }
    return indices;
}

} // namespace

Result<const RangePool::Range*> PatchIndices::of(int resolution, int cells,
                                                 BufferHeap<std::uint32_t>& heap) {
    RangePool::Range& grid = grids_[{resolution, cells}];
    if (grid.count() == 0) {
        Result<RangePool::Range> stored = heap.store(makeGrid(resolution, cells));
        TALUS_TRY(stored);
        grid = *std::move(stored);
    }
    return &grid;
}

} // namespace talus
