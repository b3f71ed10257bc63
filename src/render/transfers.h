#pragma once

#include <talus/backend.h>

namespace talus {

/// The backend's transfer buffers, which are used again once the GPU has returned them.
class Transfers {
public:
    struct Block {
        std::unique_ptr<TransferBuffer> buffer;
        Transfer direction = Transfer::Upload;
        std::size_t size = 0;
        std::size_t used = 0;
        std::uint64_t lastFrame = 0;
    };

    explicit Transfers(Backend& backend) : backend_(backend) {}

    /// Copies bytes to where the GPU can take them in this frame.
    Result<Staged> stage(std::span<const std::byte> bytes) { return stage(bytes, 1, bytes.size()); }
    Result<Staged> stageRows(std::span<const std::byte> texels, std::size_t rows) {
        return stage(texels, rows, paddedRow(texels.size() / rows));
    }

    std::size_t paddedRow(std::size_t bytes) const;

    /// Lends what was staged to the GPU, and frees the blocks that have long been idle.
    void endFrame();

    /// One that the GPU is not using, and that is the caller's until it is put back.
    Result<Block> take(Transfer direction, std::size_t size);
    void putBack(Block block);

    /// Of all blocks, wherever they are.
    std::size_t bytes() const { return bytes_; }

private:
    Result<Staged> stage(std::span<const std::byte> bytes, std::size_t rows, std::size_t rowBytes);

    Backend& backend_;
    std::vector<Block> staging_; ///< Of this frame.
    std::vector<Block> spare_;
    std::size_t bytes_ = 0;
    std::uint64_t frame_ = 0;
};

} // namespace talus
