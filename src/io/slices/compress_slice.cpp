// Block compression by stb_dxt, compiled into this file alone so that it cannot meet a host's copy.

#include <talus/io/compress.h>

#include "base/maths.h"
#include "base/services.h"
#include "io/slices/normal_block.h"

#include <cstring>
#include <vector>

#define STB_DXT_IMPLEMENTATION
#define STB_DXT_STATIC
#include <stb_dxt.h>

namespace talus::io {
namespace {

/// By SliceKind alone, so that the slices of any two scenes fit one array.
constexpr std::array compressions{Compression::Bc3, Compression::Bc7, Compression::Bc1};

/// stb_dxt also reads its texels as words.
using SourceBlock = std::array<unsigned, 16>;

/// A level that ends within the block repeats there. Channels past those taken are 255.
SourceBlock gather(const Image& level, IVec2 block, std::size_t channels) {
    SourceBlock texels{};
    texels.fill(~0U);
    const std::span<const std::byte> pixels = level.pixels();
    const std::size_t pixelBytes = level.desc().pixelBytes();
    for (int i = 0; i < 16; ++i) {
        const IVec2 at = (4 * block + IVec2(i % 4, i / 4)) % level.size();
        std::memcpy(&texels[static_cast<std::size_t>(i)],
                    &pixels[offsetOf(at, level.size().x) * pixelBytes], channels);
    }
    return texels;
}

void compressLevel(const Image& level, Compression compression, unsigned char* blocks,
                   const Hooks& hooks) {
    const std::size_t channels = compression == Compression::Bc1 ? 3 : level.desc().pixelBytes();
    const IVec2 count = (level.size() + 3) / 4;
    parallelFor(hooks, count.y, [&](int row) {
        for (IVec2 block(0, row); block.x < count.x; ++block.x) {
            const SourceBlock texels = gather(level, block, channels);
            const auto* from = reinterpret_cast<const unsigned char*>(texels.data());
            unsigned char* to = blocks + offsetOf(block, count.x) * blockBytes(compression);
            if (compression == Compression::Bc7) {
                compressNormals(std::span<const unsigned char, 64>(from, 64),
                                std::span<unsigned char, 16>(to, 16));
            } else {
                stb_compress_dxt_block(to, from, compression == Compression::Bc3 ? 1 : 0,
                                       STB_DXT_HIGHQUAL);
            }
        }
    });
}

} // namespace

Result<PackedSlice> compressSlice(const PackedSlice& slice, const Hooks& hooks) {
    if (slice.empty()) {
        return slice;
    }
    PackedSliceDesc desc = slice.desc();
    desc.compression = compressions[static_cast<std::size_t>(desc.kind)];
    std::vector<unsigned char> levels(desc.totalBytes());
    unsigned char* next = levels.data();
    for (int mipLevel = 0; mipLevel < desc.mipLevels(); ++mipLevel) {
        const Result<Image> level = slice.decode(mipLevel, hooks);
        TALUS_TRY(level);
        compressLevel(*level, desc.compression, next, hooks);
        next += desc.bytesAt(mipLevel);
    }
    return PackedSlice::create(desc, std::as_bytes(std::span(levels)), hooks);
}

} // namespace talus::io
