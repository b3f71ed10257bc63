#pragma once

#include "render/range_pool.h"
#include "render/uploader.h"

#include <deque>
#include <vector>

namespace talus {

/// The heap of texels that holds every record and page table. It mirrors its texture, so that
/// writing what is already there sends nothing.
class Tables {
public:
    using Block = RangePool::Range;

    Tables();

    /// The block is filled with zeros.
    Block allocate(int texels);
    Block allocateWords(int words) { return allocate((words + 3) / 4); }

    template <class Record>
    void write(int address, const Record& record) {
        static_assert(sizeof(Record) % sizeof(gpu::Texel) == 0);
        writeTexels(address, std::as_bytes(std::span(&record, 1)));
    }
    /// None if they would not lie below the address `limit`.
    std::optional<Block> store(std::span<const std::byte> texels, std::size_t limit);
    void writeWord(const Block& block, int index, std::uint32_t word);

    /// The most texels that a device can hold.
    static std::size_t capacity(const BackendLimits& limits) {
        const auto layers = static_cast<std::size_t>(std::min(limits.textureLayers, 1 << 14));
        return layers << 2 * gpu::talusTablesShift;
    }

    /// Sends what has changed.
    Result<> flush(Uploader& uploader);

private:
    /// The columns of a row that the texture does not have yet.
    struct Changes {
        int first = std::numeric_limits<int>::max();
        int last = -1;
    };

    /// Makes the mirror as long as the pool.
    void cover();
    gpu::Texel& texelAt(int address);
    void writeTexels(int address, std::span<const std::byte> bytes);
    void markChanged(int address);

    RangePool pool_;
    /// They never move, so growing takes no longer for a million instances than for none.
    std::deque<std::array<gpu::Texel, std::size_t{1} << gpu::talusTablesShift>> rows_;
    std::vector<Changes> changes_; ///< By row.
    std::vector<int> changedRows_;
    Block reserved_; ///< The header, and addresses that stand for something else.
};

} // namespace talus
