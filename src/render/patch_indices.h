#pragma once

#include "render/buffer_heap.h"

#include <map>

namespace talus {

/// A grid of indices for each shape of patch that has been drawn. Patches have no vertex buffer: a
/// vertex's index is row * (resolution + 1) + column.
class PatchIndices {
public:
    /// `cells` along a side is the resolution, or half of it.
    Result<const RangePool::Range*> of(int resolution, int cells, BufferHeap<std::uint32_t>& heap);

private:
    std::map<std::pair<int, int>, RangePool::Range> grids_;
};

} // namespace talus
