#include "render/resident_holes.h"

namespace talus {
namespace {

/// Like a page of heights, as a hole is part of the shape.
constexpr float holesDueIn = 0.6f;
constexpr std::size_t mostAwaitedHoles = 256;

} // namespace

void ResidentHoles::set(Tables& tables, const BitGrid& holes) {
    if (holes.empty() || holes.tiles() != holes_.tiles() || holes.stored() != holes_.stored()) {
        *this = {};
        if (holes.empty())
            return;
        written_ = BitGrid(holes.size());
        table_ = tables.allocateWords(static_cast<int>(area(holes.tiles())));
        pages_.resize(holes.stored() != nullptr ? area(holes.pages()) : 0);
    }
    const BitGrid before = std::exchange(holes_, holes);
    if (holes.stored() == nullptr)
        write(tables, holes);
    else
        holes.tree().forEachDifference(
            before.tree(), [&](IVec2 tile) { pageAt(tile >> bitPageShift).isCurrent = false; });
}

void ResidentHoles::want(const Rect& cells) {
    if (!pages_.empty())
        forEachIn(holes_.pagesOver(0, cells), [&](IVec2 page) { wanted_.push_back(page); });
}

std::size_t ResidentHoles::load(Tables& tables, Uploader& uploader, Wishes& wishes) {
    if (pages_.empty())
        return 0;
    ++round_;
    BitGrid shown = written_;
    std::size_t pending = 0;
    for (const IVec2 position : wanted_) {
        Page& page = pageAt(position);
        if (std::exchange(page.wantedIn, round_) == round_ || page.isCurrent)
            continue;
        const Rect tiles = holes_.tilesOfPage(position);
        Fetcher fetcher(wishes, holesDueIn);
        if (pending < mostAwaitedHoles)
            holes_.fetch(0, {tiles.corner * tileCells, IVec2(1)}, fetcher);
        const bool hasAny = holes_.mayHaveAnyIn(position);
        if (pending >= mostAwaitedHoles || fetcher.awaitsAny() ||
            (hasAny && uploader.affordable(area(tiles.size) * sizeof(BitTile)) == 0)) {
            ++pending;
        } else if (!fetcher.missedAny()) {
            shown.copyPage(hasAny ? &holes_ : nullptr, position);
            forEachIn(tiles, [&](IVec2 tile) {
                uploader.spend(hasAny && shown.tile(tile) ? sizeof(BitTile) : 0);
            });
            page.isCurrent = true;
            if (!std::exchange(page.isWritten, true))
                shown_.push_back(position);
        }
    }
    std::erase_if(shown_, [&](IVec2 position) {
        if (pageAt(position).wantedIn == round_)
            return false;
        pageAt(position) = {};
        shown.copyPage(nullptr, position);
        return true;
    });
    write(tables, shown);
    return pending;
}

void ResidentHoles::write(Tables& tables, const BitGrid& holes) {
    holes.tree().forEachDifference(written_.tree(), [&](IVec2 tile) {
        const int index = gpu::talusPageIndex(holes.tiles(), 0, tile);
        const BitTile* rows = holes.tree().find(tile);
        if (rows == nullptr || std::ranges::count(*rows, ~std::uint64_t{0}) == tileCells) {
            bits_.erase(index);
            tables.writeWord(table_, index,
                             rows == nullptr ? gpu::talusNoHoles : gpu::talusAllHoles);
            return;
        }
        Tables::Block& block = bits_[index];
        if (block.count() == 0)
            block = tables.allocate(sizeof(BitTile) / sizeof(gpu::Texel));
        int word = 0;
        for (const std::uint64_t row : *rows) {
            tables.writeWord(block, word++, static_cast<std::uint32_t>(row));
            tables.writeWord(block, word++, static_cast<std::uint32_t>(row >> 32U));
        }
        tables.writeWord(table_, index, static_cast<std::uint32_t>(block.first()));
    });
    written_ = holes;
}

} // namespace talus
