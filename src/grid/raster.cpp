#include "grid/raster.h"

#include <bit>

namespace talus {

void Raster::read(int level, const Rect& rect, std::span<float> values) const {
    assert(!isEmpty(rect) && values.size() == area(rect.size));
    gather(level, rect, values.data(),
           [encoding = encoding_](auto sample) { return encoding.decode(sample); });
}

float Raster::at(IVec2 position) const {
    float value = 0;
    read(0, {position, IVec2(1)}, {&value, 1});
    return value;
}

Interval Raster::boundsOfRead(int level, const Rect& rect) const {
    const IVec2 lastTile = levels_.tilesAt(level) - 1;
    const IVec2 first = glm::clamp(rect.corner >> tileShift, IVec2(0), lastTile);
    const IVec2 last = glm::clamp((lastOf(rect) - 1) >> tileShift, first, lastTile);
    Interval result;
    forEachIn(spanning(first, last),
              [&](IVec2 position) { result.include(tile(level, position).bounds); });
    return result;
}

Interval Raster::boundsOfCells(const Rect& cells) const {
    // The coarsest level whose blocks are no wider than the rectangle.
    const auto width = static_cast<unsigned>(std::max(cells.size.x, cells.size.y));
    const int level =
        std::clamp(static_cast<int>(std::bit_width(width)) - 1 - blockShift, 0, levelCount() - 1);
    const IVec2 first = cells.corner >> (level + blockShift);
    const IVec2 last = glm::min(lastOf(cells), size() - 2) >> (level + blockShift);
    Interval result;
    forEachIn(spanning(first, last), [&](IVec2 block) {
        result.include(tile(level, block / blocksPerSide).block(block % blocksPerSide));
    });
    return result;
}

} // namespace talus
