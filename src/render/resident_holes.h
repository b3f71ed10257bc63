#pragma once

#include "grid/bit_grid.h"
#include "render/tables.h"

#include <unordered_map>

namespace talus {

/// One terrain's holes in the tables: an entry for each tile, and bits for those that are mixed.
/// Of streamed holes they have only the pages that views want, and the ground is solid until then.
class ResidentHoles {
public:
    /// Writes the tiles that differ from those of the last call, or notes them for `load`.
    void set(Tables& tables, const BitGrid& holes);

    void forgetWants() { wanted_.clear(); }
    void want(const Rect& cells);

    /// Writes the wanted pages that have arrived, within the budget, and takes out those that are
    /// not wanted. Gives the count of those that are still to come.
    std::size_t load(Tables& tables, Uploader& uploader, Wishes& wishes);

    /// 0 if there are no holes.
    int address() const { return table_.first(); }

private:
    struct Page {
        std::uint32_t wantedIn = 0;
        bool isWritten = false;
        bool isCurrent = false;
    };

    Page& pageAt(IVec2 page) { return pages_[offsetOf(page, holes_.pages().x)]; }
    void write(Tables& tables, const BitGrid& holes);

    BitGrid holes_;
    BitGrid written_;
    Tables::Block table_;
    std::unordered_map<int, Tables::Block> bits_; ///< By index into the table.

    std::vector<Page> pages_; ///< Row by row. Empty unless they are streamed.
    std::vector<IVec2> wanted_;
    std::vector<IVec2> shown_;
    std::uint32_t round_ = 0;
};

} // namespace talus
