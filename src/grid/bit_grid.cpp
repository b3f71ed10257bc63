#include "grid/bit_grid.h"

namespace talus {

BitGrid::Shared BitGrid::storedTile(int level, IVec2 position, Fetcher* fetcher) const {
    const TileAddress page{level, position >> bitPageShift};
    if (stored_->isBlank(page))
        return nullptr;
    const HeldTile held = fetcher != nullptr ? fetcher->fetch(*stored_, page) : stored_->need(page);
    return held ? (*static_cast<const BitPage*>(held.get()))[indexInBitPage(position)] : nullptr;
}

Rect BitGrid::pagesOver(int level, const Rect& region) const {
    const Rect inside = intersection(region, {IVec2(0), Levels{size_}.sizeAt(level)});
    constexpr int shift = tileShift + bitPageShift;
    return isEmpty(inside) ? Rect{} : spanning(inside.corner >> shift, lastOf(inside) >> shift);
}

void BitGrid::fetch(int level, const Rect& region, Fetcher& fetcher) const {
    if (stored_)
        forEachIn(pagesOver(level, region), [&](IVec2 page) {
            if (!stored_->isBlank({level, page}))
                fetcher.fetch(*stored_, {level, page});
        });
}

bool BitGrid::anyNear(const Rect& region) const {
    const Rect touched = spanning(region.corner >> tileShift, lastOf(region) >> tileShift);
    if (!stored_)
        return !tree_.empty() && tree_.anyIn(touched);
    bool found = false;
    forEachIn(pagesOver(0, region), [&](IVec2 page) {
        if (!found && mayHaveAnyIn(page))
            forEachIn(intersection(touched, tilesOfPage(page)),
                      [&](IVec2 position) { found = found || tile(position); });
    });
    return found;
}

bool BitGrid::read(int level, const Rect& rect, std::span<bool> bits) const {
    const Levels levels{size_};
    const auto finest = [&](IVec2 at) {
        return IVec2(levels.finePosition(0, at.x, level), levels.finePosition(1, at.y, level));
    };
    const bool hasLevel = stored_ && level > 0;
    if (!hasLevel && !anyNear(spanning(finest(rect.corner), finest(lastOf(rect)))))
        return false;

    IVec2 heldAt(-1);
    Shared held;
    bool any = false;
    auto next = bits.begin();
    forEachIn(rect, [&](IVec2 wanted) {
        const IVec2 at =
            hasLevel ? glm::clamp(wanted, IVec2(0), levels.sizeAt(level) - 1) : finest(wanted);
        if (std::exchange(heldAt, at >> tileShift) != at >> tileShift)
            held = hasLevel ? storedTile(level, heldAt, nullptr) : tile(heldAt);
        any = (*next++ = isSet(held.get(), at)) || any;
    });
    return any;
}

bool BitGrid::allSetInTile(const Rect& rect, Fetcher& fetcher) const {
    const Shared rows = tile(rect.corner >> tileShift, &fetcher);
    const IVec2 within = rect.corner & (tileCells - 1);
    const std::uint64_t mask = ~std::uint64_t{0} >> (tileCells - rect.size.x) << within.x;
    return rows && std::all_of(rows->begin() + within.y, rows->begin() + within.y + rect.size.y,
                               [mask](std::uint64_t row) { return (row & mask) == mask; });
}

void BitGrid::unite(const Rect& region, std::initializer_list<const BitGrid*> parts,
                    const Hooks& hooks) {
    edit(intersection(region, {IVec2(0), size_}), hooks, [&](IVec2 position, BitTile& rows) {
        rows = {};
        for (const BitGrid* part : parts)
            if (const Shared bits = part->tile(position))
                std::ranges::transform(rows, *bits, rows.begin(), std::bit_or{});
    });
}

void BitGrid::copyPage(const BitGrid* from, IVec2 page) {
    tree_.update(tilesOfPage(page), [&](IVec2 position, const Shared&) -> Shared {
        if (from == nullptr)
            return nullptr;
        const Shared own = from->tree_.share(position);
        return own && own.get() != &clearBitTile ? own : from->tile(position);
    });
}

BitGrid::Shared BitGrid::shared(const BitTile& rows, const Hooks& hooks) {
    if (rows == clearBitTile)
        return nullptr;
    return rows == fullBitTile ? Shared(Shared(), &fullBitTile) : makeBulk<BitTile>(hooks, rows);
}

} // namespace talus
