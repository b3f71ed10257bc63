#pragma once

#include "grid/bit_grid.h"
#include "render/tables.h"

#include <unordered_map>

namespace talus {

/// One terrain's holes in the tables: an entry for each tile, and bits for those that are mixed.
class ResidentHoles {
public:
    /// Writes the tiles that differ from those of the last call.
    void set(Tables& tables, const BitGrid& holes);

    /// 0 if there are no holes.
    int address() const { return table_.first(); }

private:
    BitGrid written_;
    Tables::Block table_;
    std::unordered_map<int, Tables::Block> bits_; ///< By index into the table.
};

} // namespace talus
