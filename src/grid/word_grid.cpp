#include "grid/word_grid.h"

namespace talus {
namespace {

Rect wordTilesUnder(const Rect& texels) {
    return isEmpty(texels) ? Rect{}
                           : spanning(texels.corner >> tileShift, lastOf(texels) >> tileShift);
}

Rect texelsOfWordTile(IVec2 tile) {
    return {tile * tileCells, IVec2(tileCells)};
}

std::size_t placeInWordTile(IVec2 texel) {
    return offsetOf(texel & (tileCells - 1), tileCells);
}

} // namespace

WordTile WordGrid::wordsOf(const WordTile* tile) const {
    if (tile != nullptr)
        return *tile;
    WordTile words;
    words.fill(blank_);
    return words;
}

void WordGrid::read(const Rect& texels, std::uint32_t* words, int stride) const {
    forEachIn(wordTilesUnder(texels), [&](IVec2 position) {
        const WordTile* tile = tree_.find(position);
        const Rect part = intersection(texels, texelsOfWordTile(position));
        for (IVec2 first = part.corner; first.y <= lastOf(part).y; ++first.y) {
            std::uint32_t* row = words + offsetOf(first - texels.corner, stride);
            if (tile != nullptr)
                std::copy_n(&(*tile)[placeInWordTile(first)], part.size.x, row);
            else
                std::fill_n(row, part.size.x, blank_);
        }
    });
}

void WordGrid::write(const Plane<std::uint32_t>& words, IVec2 corner, const Hooks& hooks) {
    using Shared = TileTree<WordTile>::Shared;
    const Rect inside = intersection({corner, words.size}, {IVec2(0), size_});
    tree_.update(wordTilesUnder(inside), [&](IVec2 position, const Shared& old) -> Shared {
        WordTile tile = wordsOf(old.get());
        bool changed = false;
        forEachIn(intersection(inside, texelsOfWordTile(position)), [&](IVec2 texel) {
            const std::uint32_t word = words[texel - corner];
            changed = std::exchange(tile[placeInWordTile(texel)], word) != word || changed;
        });
        return changed ? makeBulk<WordTile>(hooks, tile) : old;
    });
}

Region WordGrid::differences(const WordGrid& other) const {
    assert(size_ == other.size_);
    const Rect all{IVec2(0), size_};
    if (blank_ != other.blank_)
        return {all};
    Region region;
    tree_.forEachDifference(other.tree_, [&](IVec2 position) {
        const WordTile ours = wordsOf(tree_.find(position));
        const WordTile theirs = wordsOf(other.tree_.find(position));
        Rect changed;
        forEachIn(intersection(all, texelsOfWordTile(position)), [&](IVec2 texel) {
            if (ours[placeInWordTile(texel)] != theirs[placeInWordTile(texel)])
                changed = enclosing(changed, {texel, IVec2(1)});
        });
        if (!isEmpty(changed))
            region.push_back(changed);
    });
    return region;
}

} // namespace talus
