#include "render/transfers.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace talus {
namespace {

constexpr std::size_t smallestUploadBlock = std::size_t{2} << 20U;
constexpr std::size_t smallestReadbackBlock = std::size_t{64} << 10U;
constexpr std::uint64_t framesUntilFreed = 120;

std::size_t roundedUp(std::size_t size, std::size_t step) {
    return (size + step - 1) / step * step;
}

/// At most a quarter more, so that a size that varies a little finds its block again.
std::size_t blockSizeFor(Transfer direction, std::size_t size) {
    const std::size_t smallest =
        direction == Transfer::Upload ? smallestUploadBlock : smallestReadbackBlock;
    return std::max(roundedUp(size, std::max<std::size_t>(std::bit_floor(size) / 4, 1)), smallest);
}

} // namespace

std::size_t Transfers::paddedRow(std::size_t bytes) const {
    return roundedUp(bytes, backend_.rowAlignment());
}

Result<Staged> Transfers::stage(std::span<const std::byte> bytes, std::size_t rows,
                                std::size_t rowBytes) {
    const std::size_t room = roundedUp(rows * rowBytes, stagingAlignment);
    auto block =
        std::ranges::find_if(staging_, [&](const Block& it) { return it.used + room <= it.size; });
    if (block == staging_.end()) {
        Result<Block> taken = take(Transfer::Upload, room);
        TALUS_TRY(taken);
        block = staging_.insert(block, *std::move(taken));
    }
    const std::size_t offset = std::exchange(block->used, block->used + room);
    std::byte* start = block->buffer->data() + offset;
    const std::size_t filled = bytes.size() / rows;
    for (std::size_t row = 0; row < rows; ++row)
        std::memcpy(start + row * rowBytes, &bytes[row * filled], filled);
    return Staged{*block->buffer, offset, rows * rowBytes, rowBytes};
}

void Transfers::endFrame() {
    for (Block& block : staging_) {
        block.buffer->lend();
        putBack(std::move(block));
    }
    staging_.clear();
    ++frame_;
    std::erase_if(spare_, [&](const Block& it) {
        const bool idle = frame_ - it.lastFrame > framesUntilFreed && it.buffer->hasReturned();
        bytes_ -= idle ? it.size : 0;
        return idle;
    });
}

Result<Transfers::Block> Transfers::take(Transfer direction, std::size_t size) {
    // The tightest, and of those the latest, so that blocks that are too many fall idle.
    auto best = spare_.end();
    for (auto it = spare_.begin(); it != spare_.end(); ++it)
        if (it->direction == direction && it->size >= size &&
            (best == spare_.end() || it->size <= best->size) && it->buffer->hasReturned())
            best = it;
    if (best != spare_.end()) {
        Block block = std::move(*best);
        spare_.erase(best);
        return block;
    }

    const std::size_t blockSize = blockSizeFor(direction, size);
    Result<std::unique_ptr<TransferBuffer>> made =
        backend_.createTransferBuffer(direction, blockSize);
    TALUS_TRY(made);
    bytes_ += blockSize;
    return Block{*std::move(made), direction, blockSize};
}

void Transfers::putBack(Block block) {
    block.used = 0;
    block.lastFrame = frame_;
    spare_.push_back(std::move(block));
}

} // namespace talus
