#include "render/tables.h"

#include "base/errors.h"

#include <cstring>

namespace talus {
namespace {

constexpr int tableSide = 1 << gpu::talusTablesShift;

} // namespace

Tables::Tables() : reserved_(allocate(gpu::talusAllHoles + 1)) {}

void Tables::cover() {
    while (std::ssize(rows_) * tableSide < pool_.end())
        rows_.emplace_back().fill(gpu::Texel(0));
    changes_.resize(rows_.size());
}

gpu::Texel& Tables::texelAt(int address) {
    return rows_[static_cast<std::size_t>(address / tableSide)]
                [static_cast<std::size_t>(address % tableSide)];
}

std::optional<Tables::Block> Tables::store(std::span<const std::byte> texels, std::size_t limit) {
    Block block = pool_.take(static_cast<int>(texels.size() / sizeof(gpu::Texel)));
    if (static_cast<std::size_t>(block.end()) > limit)
        return std::nullopt;
    cover();
    writeTexels(block.first(), texels);
    return block;
}

Tables::Block Tables::allocate(int texels) {
    Block block = pool_.take(texels);
    cover();
    for (int address = block.first(); address < block.end(); ++address)
        write(address, gpu::Texel(0));
    return block;
}

void Tables::writeWord(const Block& block, int index, std::uint32_t word) {
    const int address = block.first() + index / 4;
    assert(address < block.end());
    gpu::Texel texel = texelAt(address);
    texel[index % 4] = word;
    write(address, texel);
}

void Tables::writeTexels(int address, std::span<const std::byte> bytes) {
    for (; !bytes.empty(); bytes = bytes.subspan(sizeof(gpu::Texel)), ++address) {
        const void* source = bytes.data();
        void* target = &texelAt(address);
        if (std::memcmp(target, source, sizeof(gpu::Texel)) != 0) {
            std::memcpy(target, source, sizeof(gpu::Texel));
            markChanged(address);
        }
    }
}

void Tables::markChanged(int address) {
    Changes& row = changes_[static_cast<std::size_t>(address / tableSide)];
    if (row.last < 0)
        changedRows_.push_back(address / tableSide);
    row = {std::min(row.first, address % tableSide), std::max(row.last, address % tableSide)};
}

Result<> Tables::flush(Uploader& uploader) {
    const auto layers = static_cast<int>((changes_.size() + tableSide - 1) / tableSide);
    TALUS_TRY(uploader.reserve(gpu::talusTablesBinding, IVec2(tableSide), layers));
    for (; !changedRows_.empty(); changedRows_.pop_back()) {
        const int row = changedRows_.back();
        Changes& changes = changes_[static_cast<std::size_t>(row)];
        const Rect rect =
            spanning({changes.first, row % tableSide}, {changes.last, row % tableSide});
        const std::span texels(&texelAt(row * tableSide + changes.first), area(rect.size));
        TALUS_TRY(uploader.write(gpu::talusTablesBinding, {rect, row / tableSide},
                                 std::as_bytes(texels)));
        changes = {};
    }
    return {};
}

} // namespace talus
