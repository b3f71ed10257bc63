#include "heights/height_reader.h"

#include <bit>

namespace talus {

TileRef HeightReader::storedTile(int level, IVec2 position) {
    Last& last = last_[static_cast<std::size_t>(level / blockShift)];
    if (last.position != position)
        last = {position, fetcher_.fetch(*tree_.stored(), {level, position})};
    return TileRef::in(last.tile);
}

int HeightReader::levelFor(const Rect& cells) const {
    const auto width = static_cast<unsigned>(std::max(cells.size.x, cells.size.y));
    const int widthShift = static_cast<int>(std::bit_width(width)) - 1;
    return std::clamp((widthShift / blockShift - 1) * blockShift, 0, tree_.rootLevel());
}

std::optional<Interval> HeightReader::boundsOfCells(const Rect& cells, int level) {
    const Rect blocks = spanning(cells.corner >> (level + blockShift),
                                 glm::min(lastOf(cells), tree_.size() - 2) >> (level + blockShift));
    Interval result;
    if (isEmpty(blocks))
        return result;
    bool whole = true;
    forEachIn(spanning(blocks.corner >> blockShift, lastOf(blocks) >> blockShift), [&](IVec2 at) {
        const TileRef bounds = tile(level, at);
        whole = whole && bounds;
        if (!bounds)
            return;
        const Rect part = intersection({blocks.corner - at * blocksPerSide, blocks.size},
                                       {IVec2(0), IVec2(blocksPerSide)});
        forEachIn(part, [&](IVec2 block) {
            result.include(bounds->blocks[offsetOf(block, blocksPerSide)]);
        });
    });
    return whole ? std::optional(result) : std::nullopt;
}

} // namespace talus
