#include "render/resident_holes.h"

namespace talus {

void ResidentHoles::set(Tables& tables, const BitGrid& holes) {
    if (holes.empty() || holes.tiles() != written_.tiles()) {
        if (!written_.empty())
            *this = {};
        if (holes.empty())
            return;
        written_ = BitGrid(holes.tiles() * tileCells);
        table_ = tables.allocateWords(static_cast<int>(area(holes.tiles())));
    }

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
