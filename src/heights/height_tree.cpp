#include "heights/height_tree.h"

#include <bit>

namespace talus {

HeightTree::HeightTree(IVec2 size, const Encoding& encoding) : levels_{size}, encoding_(encoding) {
    while (levels_.tilesAt(rootLevel_) != IVec2(1))
        rootLevel_ += blockShift;
}

void HeightTree::read(int level, const Rect& rect, std::span<float> heights) const {
    assert(!isEmpty(rect) && heights.size() == area(rect.size));
    const int skip = level % blockShift;
    const int stored = level - skip;
    const IVec2 last = levels_.sizeAt(stored) - 1;
    const IVec2 lastTile = levels_.tilesAt(stored) - 1;
    const Encoding encoding = encoding_;
    for (IVec2 done(0); done.y < rect.size.y;) {
        // A run stays within one tile. Each position that is clamped is a run of its own.
        const IVec2 wanted = (rect.corner + done) * (1 << skip);
        const IVec2 first = glm::clamp(wanted, IVec2(0), last);
        const IVec2 position = glm::min(first >> tileShift, lastTile);
        const IVec2 within = first - position * tileCells;
        const IVec2 room = (glm::min(tileCells - within, last - first) >> skip) + 1;
        const IVec2 run =
            glm::mix(IVec2(1), glm::min(rect.size - done, room), glm::equal(wanted, first));

        tile(stored, position).visitSamples([&](const auto* samples) {
            for (int y = 0; y < run.y; ++y) {
                float* row = &heights[offsetOf(done + IVec2(0, y), rect.size.x)];
                const auto* source = samples + offsetOf(within + IVec2(0, y << skip), tileSide);
                if (skip == 0) // Apart, so that it vectorises.
                    for (int x = 0; x < run.x; ++x)
                        row[x] = encoding.decode(source[x]);
                else
                    for (int x = 0; x < run.x; ++x)
                        row[x] = encoding.decode(source[x << skip]);
            }
        });

        done.x += run.x;
        if (done.x == rect.size.x)
            done = {0, done.y + run.y};
    }
}

float HeightTree::at(IVec2 position) const {
    float height = 0;
    read(0, {position, IVec2(1)}, {&height, 1});
    return height;
}

Interval HeightTree::boundsOfCells(const Rect& cells) const {
    // The coarsest level of the tree whose blocks are no wider than the rectangle.
    const auto width = static_cast<unsigned>(std::max(cells.size.x, cells.size.y));
    const int widthShift = static_cast<int>(std::bit_width(width)) - 1;
    const int level = std::clamp((widthShift / blockShift - 1) * blockShift, 0, rootLevel_);
    const Rect blocks = spanning(cells.corner >> (level + blockShift),
                                 glm::min(lastOf(cells), size() - 2) >> (level + blockShift));
    Interval result;
    if (isEmpty(blocks))
        return result;
    forEachIn(spanning(blocks.corner >> blockShift, lastOf(blocks) >> blockShift), [&](IVec2 at) {
        const TileBounds& bounds = *tile(level, at);
        const Rect part = intersection({blocks.corner - at * blocksPerSide, blocks.size},
                                       {IVec2(0), IVec2(blocksPerSide)});
        forEachIn(part, [&](IVec2 block) {
            result.include(bounds.blocks[offsetOf(block, blocksPerSide)]);
        });
    });
    return result;
}

struct HeightTree::Replacement {
    Rect tiles;
    std::span<const SharedTile> fresh;
    const Hooks& hooks;
};

void HeightTree::replace(const Rect& tiles, std::span<const SharedTile> fresh, const Hooks& hooks) {
    assert(fresh.size() == area(tiles.size));
    if (isEmpty(tiles))
        return;
    root_ = replaced(root_, rootLevel_, IVec2(0), {tiles, fresh, hooks});
    // Slabs gather a few roundings at each level, of terms that reach 32 times the largest height.
    const double largest = std::max({-bounds().low, bounds().high, 1e-3f});
    rounding_ = static_cast<float>(largest * 0x1p-14 +
                                   (std::abs(encoding_.low) + std::abs(encoding_.span)) * 0x1p-22);
}

SharedTile HeightTree::replaced(const SharedTile& old, int level, IVec2 position,
                                const Replacement& replacement) const {
    const Rect& tiles = replacement.tiles;
    if (level == 0) {
        const SharedTile& fresh =
            replacement.fresh[offsetOf(position - tiles.corner, tiles.size.x)];
        return fresh.tile ? fresh : old;
    }

    std::shared_ptr<HeightBranch> branch;
    if (!old.tile) {
        branch = makeBulk<HeightBranch>(replacement.hooks);
        forEachIn({IVec2(0), IVec2(blocksPerSide)}, [&](IVec2 block) {
            branch->slabs[static_cast<std::size_t>(block.y)].set(block.x, {});
        });
    }
    const int below = level - blockShift;
    const Rect children = intersection(spanning(tiles.corner >> below, lastOf(tiles) >> below),
                                       {position * blocksPerSide, IVec2(blocksPerSide)});
    forEachIn(children, [&](IVec2 child) {
        const SharedTile before = (branch ? *branch : branchOf(old.tile)).share(blockIndex(child));
        SharedTile after = replaced(before, below, child, replacement);
        if (after.tile == before.tile)
            return;
        if (!branch)
            branch = makeBulk<HeightBranch>(replacement.hooks, branchOf(old.tile));
        adopt(std::move(after), below, child, *branch);
    });
    return branch ? SharedTile{TileRef(*branch), branch} : old;
}

void HeightTree::adopt(SharedTile child, int level, IVec2 position, HeightBranch& branch) const {
    const IVec2 block = position % blocksPerSide;
    branch.children[blockIndex(block)] = child.tile;
    branch.owners[blockIndex(block)] = std::move(child.owner);
    adoptBounds(*child.tile, block, branch);

    const IVec2 last = levels_.sizeAt(level) - 1 - position * tileCells;
    child.tile.visitSamples([&](const auto* samples) {
        forEachIn({IVec2(0), IVec2(blockCells + 1)}, [&](IVec2 kept) {
            branch.samples[offsetOf(block * blockCells + kept, tileSide)] =
                encoding_.decode(samples[offsetOf(glm::min(kept << blockShift, last), tileSide)]);
        });
    });
}

} // namespace talus
