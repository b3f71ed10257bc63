#pragma once

#include "support/plain_transfer_buffer.h"

#include <gtest/gtest.h>

#include <glm/common.hpp>

#include <algorithm>
#include <map>

namespace talus::test {

/// Keeps what a planner sends, and holds it to the seam's rules.
class RecordingBackend final : public Backend {
public:
    struct Write {
        std::uint32_t binding = 0;
        TextureRegion region;
        std::vector<std::byte> texels;
    };

    BackendLimits ownLimits;
    bool hasCompression = true;
    std::array<TextureDesc, textureCount> textures{};
    std::vector<Write> writes; ///< Of one upload: clear it before the next.
    std::map<BufferKind, std::size_t> bufferBytesWritten;
    int callsUntilFailure = -1;
    std::string fullResource; ///< The name of a texture or buffer that cannot be made or grow.
    bool gpuIsBusy = false;   ///< No transfer buffer that is lent comes back meanwhile.

    /// The writes to the texture of that name.
    std::vector<Write> writesTo(std::string_view name) const {
        std::vector<Write> found;
        std::ranges::copy_if(writes, std::back_inserter(found),
                             [&](const Write& it) { return textures[it.binding].name == name; });
        return found;
    }

    BackendLimits limits() const override { return ownLimits; }
    std::size_t rowAlignment() const override { return 256; } // As Direct3D 12 has it.
    bool supports(Compression /*compression*/) const override { return hasCompression; }

    Result<std::unique_ptr<TransferBuffer>> createTransferBuffer(Transfer /*direction*/,
                                                                 std::size_t size) override {
        TALUS_TRY(countDown());
        return {std::make_unique<PlainTransferBuffer>(size, gpuIsBusy)};
    }

    Result<> setTexture(std::uint32_t binding, const TextureDesc& desc) override {
        EXPECT_LE(std::max(desc.size.x, desc.size.y), ownLimits.textureSize);
        EXPECT_LE(desc.layers, ownLimits.textureLayers);
        EXPECT_TRUE(desc.compression == Compression::Uncompressed ||
                    (hasCompression && desc.size % 4 == IVec2(0)));
        Result<> result = countDown(desc.name);
        if (result)
            textures.at(binding) = desc;
        return result;
    }

    Result<> writeTexture(std::uint32_t binding, const TextureRegion& region,
                          const Staged& staged) override {
        const TextureDesc& texture = textures.at(binding);
        const int side = blockSide(texture.compression);
        const IVec2 blocks = (region.rect.size + side - 1) / side;
        const std::size_t filled =
            blocks.x * (side == 1 ? texelBytes(texture.format) : blockBytes(texture.compression));
        EXPECT_EQ(staged.rowBytes, (filled + 255) / 256 * 256);
        EXPECT_EQ(staged.size, staged.rowBytes * blocks.y);
        std::vector<std::byte> texels;
        for (std::size_t at = 0; at < staged.size; at += staged.rowBytes) {
            const std::byte* row = staged.buffer.data() + staged.offset + at;
            texels.insert(texels.end(), row, row + filled);
        }
        EXPECT_EQ(staged.offset % stagingAlignment, 0);
        EXPECT_TRUE(staged.buffer.hasReturned());
        const IVec2 end = region.rect.corner + region.rect.size;
        const IVec2 levelSize = glm::max(texture.size >> region.mipLevel, 1);
        EXPECT_EQ(region.rect.corner % side, IVec2(0));
        EXPECT_EQ(end, glm::min(region.rect.corner + blocks * side, levelSize));
        EXPECT_LT(region.layer, texture.layers);
        EXPECT_LT(region.mipLevel, texture.mipLevels);
        for (const Write& other : writes) {
            const Rect& rect = other.region.rect;
            const IVec2 shared =
                glm::min(end, rect.corner + rect.size) - glm::max(region.rect.corner, rect.corner);
            EXPECT_FALSE(other.binding == binding && other.region.layer == region.layer &&
                         other.region.mipLevel == region.mipLevel && shared.x > 0 && shared.y > 0)
                << "two writes overlap";
        }
        Result<> result = countDown();
        if (result)
            writes.push_back({binding, region, std::move(texels)});
        return result;
    }

    Result<> setBuffer(BufferKind kind, std::size_t size) override {
        Result<> result = countDown(nameOf(kind));
        if (result)
            bufferSizes_[kind] = size;
        return result;
    }

    Result<> writeBuffer(BufferKind kind, std::size_t offset, const Staged& bytes) override {
        EXPECT_LE(offset + bytes.size, bufferSizes_[kind]);
        bufferBytesWritten[kind] += bytes.size;
        return countDown();
    }

private:
    Result<> countDown(std::string_view name = "a write") {
        if (callsUntilFailure-- == 0 || name == fullResource)
            return Error{ErrorCode::OutOfMemory, "out of device memory"};
        return {};
    }

    std::map<BufferKind, std::size_t> bufferSizes_;
};

} // namespace talus::test
