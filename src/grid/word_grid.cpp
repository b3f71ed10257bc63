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

std::shared_ptr<const WordTile> WordGrid::tile(IVec2 position) const {
    if (isOnlyStored(position))
        return std::static_pointer_cast<const WordTile>(stored_->need({0, position}));
    return {HeldTile(), tree_.find(position)};
}

void WordGrid::fetch(const Rect& texels, Fetcher& fetcher) const {
    forEachIn(wordTilesUnder(texels), [&](IVec2 position) {
        if (isOnlyStored(position))
            fetcher.fetch(*stored_, {0, position});
    });
}

WordTile WordGrid::wordsOf(IVec2 position) const {
    if (const std::shared_ptr<const WordTile> found = tile(position))
        return *found;
    WordTile words;
    words.fill(blank_);
    return words;
}

void WordGrid::read(const Rect& texels, std::uint32_t* words, int stride) const {
    forEachIn(wordTilesUnder(texels), [&](IVec2 position) {
        const std::shared_ptr<const WordTile> found = tile(position);
        const Rect part = intersection(texels, texelsOfWordTile(position));
        for (IVec2 first = part.corner; first.y <= lastOf(part).y; ++first.y) {
            std::uint32_t* row = words + offsetOf(first - texels.corner, stride);
            if (found)
                std::copy_n(&(*found)[placeInWordTile(first)], part.size.x, row);
            else
                std::fill_n(row, part.size.x, blank_);
        }
    });
}

void WordGrid::write(const Plane<std::uint32_t>& words, IVec2 corner, const Hooks& hooks) {
    using Shared = TileTree<WordTile>::Shared;
    const Rect inside = intersection({corner, words.size}, {IVec2(0), size_});
    tree_.update(wordTilesUnder(inside), [&](IVec2 position, const Shared& old) -> Shared {
        WordTile fresh = wordsOf(position);
        bool changed = false;
        forEachIn(intersection(inside, texelsOfWordTile(position)), [&](IVec2 texel) {
            const std::uint32_t word = words[texel - corner];
            changed = std::exchange(fresh[placeInWordTile(texel)], word) != word || changed;
        });
        return changed ? makeBulk<WordTile>(hooks, fresh) : old;
    });
}

Region WordGrid::differences(const WordGrid& other) const {
    assert(size_ == other.size_);
    const Rect all{IVec2(0), size_};
    if (blank_ != other.blank_ || stored_ != other.stored_)
        return {all};
    Region region;
    tree_.forEachDifference(other.tree_, [&](IVec2 position) {
        if (isOnlyStored(position) || other.isOnlyStored(position)) {
            region.push_back(intersection(all, texelsOfWordTile(position)));
            return;
        }
        const WordTile ours = wordsOf(position);
        const WordTile theirs = other.wordsOf(position);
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
