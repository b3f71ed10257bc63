#include "heights/height_tree.h"

#include "cache/tile_cache.h"

namespace talus {
namespace {

/// The same samples and those between them, at the next finer level.
Rect finerRectOf(const Rect& rect) {
    return {2 * rect.corner, 2 * rect.size - 1};
}

} // namespace

std::shared_ptr<HeightBranch> makeEmptyBranch(const Hooks& hooks) {
    std::shared_ptr<HeightBranch> branch = makeBulk<HeightBranch>(hooks);
    forEachIn({IVec2(0), IVec2(blocksPerSide)}, [&](IVec2 block) {
        branch->slabs[static_cast<std::size_t>(block.y)].set(block.x, {});
    });
    return branch;
}

int HeightTree::rootLevelOf(const Levels& levels) {
    int level = blockShift;
    while (levels.tilesAt(level) != IVec2(1))
        level += blockShift;
    return level;
}

HeightTree::HeightTree(IVec2 size, const Encoding& encoding)
    : levels_{size},
      encoding_(encoding),
      rootLevel_(rootLevelOf(levels_)),
      origin_(std::make_shared<std::byte>()) {}

Result<HeightTree> HeightTree::over(std::shared_ptr<const StoredMap> stored,
                                    const Encoding& encoding, const HeightTree* relative) {
    TALUS_TRY(stored->pinCoarsest());
    HeightTree tree(stored->levels().size, encoding);
    tree.stored_ = std::move(stored);
    if (tree.rootLevel_ >= tree.levels_.count())
        TALUS_TRY(tree.stored_->cache()->pin({tree.stored(), {tree.rootLevel_}}));
    if (relative != nullptr)
        tree.origin_ = relative->origin_;
    const Result<HeldTile> root = tree.stored_->cache()->load({tree.stored(), {tree.rootLevel_}});
    if (root)
        tree.setRoot({TileRef::in(*root), *root});
    else if (!tree.rebuildRoot())
        return root.error();
    return tree;
}

/// One damaged tile must not cost the whole map.
Result<> HeightTree::rebuildRoot() {
    TileCache& cache = *stored_->cache();
    const std::shared_ptr<HeightBranch> root = makeEmptyBranch(cache.hooks());
    const int below = rootLevel_ - blockShift;
    for (IVec2 at(0); at.y < levels_.tilesAt(below).y; ++at.y)
        for (at.x = 0; at.x < levels_.tilesAt(below).x; ++at.x) {
            const Result<HeldTile> child = cache.load({stored(), {below, at}});
            TALUS_TRY(child);
            adopt({TileRef::in(*child)}, below, at, *root);
        }
    root->children = {};
    setRoot({TileRef(*root), root});
    return {};
}

SharedTile HeightTree::need(int level, IVec2 position) const {
    if (const TileRef own = tile(level, position); own || !stored_)
        return {own};
    const HeldTile held = stored_->need({level, position});
    return {TileRef::in(held), held};
}

std::size_t HeightTree::countOwned(const TileAddress& address, std::size_t& all) const {
    const int skip = address.level % blockShift;
    const int kept = address.level - skip;
    const Rect tiles = intersection({address.position << skip, IVec2(1 << skip)},
                                    {IVec2(0), levels_.tilesAt(kept)});
    all = area(tiles.size);
    std::size_t owned = 0;
    forEachIn(tiles, [&](IVec2 position) { owned += tile(kept, position) ? 1 : 0; });
    return owned;
}

bool HeightTree::ownsAllOf(const TileAddress& address) const {
    std::size_t all = 0;
    const std::size_t owned = countOwned(address, all);
    return owned == all;
}

bool HeightTree::ownsNoneOf(const TileAddress& address) const {
    std::size_t all = 0;
    return countOwned(address, all) == 0;
}

void HeightTree::fetch(int level, const Rect& rect, Fetcher& fetcher) const {
    if (!stored_)
        return;
    if (level >= levels_.count()) {
        fetch(level - level % blockShift, {IVec2(0), levels_.size}, fetcher);
        return;
    }
    forEachIn(levels_.tilesCovering(level, rect), [&](IVec2 position) {
        if (ownsAllOf({level, position}))
            return;
        if (level == 0)
            fetcher.fetch(*stored_, {level, position});
        else if (!fetcher.fetchUnlessLost(*stored_, {level, position}))
            fetch(level - 1, finerRectOf(samplesOfTile(position)), fetcher);
    });
}

HeldTile HeightTree::heldForReading(const TileAddress& address) const {
    return address.level == 0 ? stored_->need(address)
                              : Fetcher(Loading::Wait).fetch(*stored_, address);
}

void HeightTree::readWithoutTile(int level, const Rect& rect, float* heights, int stride) const {
    const Rect finer = finerRectOf(rect);
    std::vector<float> under(area(finer.size), bounds().low);
    if (level > 0)
        read(level - 1, finer, under);
    forEachIn({IVec2(0), rect.size}, [&](IVec2 at) {
        heights[offsetOf(at, stride)] = under[offsetOf(2 * at, finer.size.x)];
    });
}

void HeightTree::read(int level, const Rect& rect, std::span<float> heights) const {
    assert(!isEmpty(rect) && heights.size() == area(rect.size));
    const int skip = level % blockShift;
    const int kept = level - skip;
    const IVec2 last = levels_.sizeAt(kept) - 1;
    const IVec2 lastTile = levels_.tilesAt(kept) - 1;
    const Encoding encoding = encoding_;
    TileAddress heldAt{-1};
    HeldTile held;
    for (IVec2 done(0); done.y < rect.size.y;) {
        // A run stays within one tile. Each position that is clamped is a run of its own.
        const IVec2 wanted = (rect.corner + done) * (1 << skip);
        const IVec2 first = glm::clamp(wanted, IVec2(0), last);
        const IVec2 position = glm::min(first >> tileShift, lastTile);
        const IVec2 within = first - position * tileCells;
        const IVec2 room = (glm::min(tileCells - within, last - first) >> skip) + 1;
        const IVec2 run =
            glm::mix(IVec2(1), glm::min(rect.size - done, room), glm::equal(wanted, first));

        const auto rowAt = [&](int y) {
            return &heights[offsetOf(done + IVec2(0, y), rect.size.x)];
        };
        const auto copy = [&](TileRef from, IVec2 corner, int step) {
            from.visitSamples([&](const auto* samples) {
                for (int y = 0; y < run.y; ++y) {
                    float* row = rowAt(y);
                    const auto* source = samples + offsetOf(corner + IVec2(0, y << step), tileSide);
                    if (step == 0) // Apart, so that it vectorises.
                        for (int x = 0; x < run.x; ++x)
                            row[x] = encoding.decode(source[x]);
                    else
                        for (int x = 0; x < run.x; ++x)
                            row[x] = encoding.decode(source[x << step]);
                }
            });
        };
        if (const TileRef own = tile(kept, position)) [[likely]] {
            copy(own, within, skip);
        } else {
            const int up = level < levels_.count() ? skip : 0;
            if (const TileAddress address{kept + up, position >> up}; address != heldAt)
                held = heldForReading(heldAt = address);
            if (held)
                copy(TileRef::in(held), shiftUp(first, up) - heldAt.position * tileCells,
                     skip - up);
            else
                readWithoutTile(level, {rect.corner + done, run}, rowAt(0), rect.size.x);
        }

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

struct HeightTree::Replacement {
    Rect tiles;
    std::span<const SharedTile> fresh;
    const Hooks& hooks;
};

void HeightTree::replace(const Rect& tiles, std::span<const SharedTile> fresh, const Hooks& hooks) {
    assert(fresh.size() == area(tiles.size));
    if (isEmpty(tiles))
        return;
    setRoot(replaced(root_, rootLevel_, IVec2(0), {tiles, fresh, hooks}));
}

void HeightTree::dropRow(int level, int row) {
    for (IVec2 at(0, row); at.x < levels_.tilesAt(level).x; ++at.x) {
        // No other tree shares the branches of one that is being made.
        auto& parent =
            const_cast<HeightBranch&>(branchOf(tile(level + blockShift, at >> blockShift)));
        parent.children[blockIndex(at)] = {};
        parent.owners[blockIndex(at)] = nullptr;
    }
}

void HeightTree::setRoot(SharedTile root) {
    root_ = std::move(root);
    if (!root_.tile) // None of the first tiles could be loaded.
        return;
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
    const int below = level - blockShift;
    const Rect children = intersection(spanning(tiles.corner >> below, lastOf(tiles) >> below),
                                       {position * blocksPerSide, IVec2(blocksPerSide)});
    forEachIn(children, [&](IVec2 child) {
        const SharedTile before =
            old.tile ? branchOf(old.tile).share(blockIndex(child)) : SharedTile{};
        SharedTile after = replaced(before, below, child, replacement);
        if (after.tile == before.tile)
            return;
        if (!branch) {
            const SharedTile start = old.tile || !stored_ ? old : need(level, position);
            branch = start.tile ? makeBulk<HeightBranch>(replacement.hooks, branchOf(start.tile))
                                : makeEmptyBranch(replacement.hooks);
        }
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
