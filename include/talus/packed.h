#pragma once

#include <talus/image.h>
#include <talus/packing_check.h>

#include <optional>

namespace talus {

/// A layer's maps reach the GPU as up to three RGBA slices of texture arrays.
enum class SliceKind {
    Color, ///< sRGB colour. Alpha is the height, with no gamma.
    /// A unit normal * 0.5 + 0.5, with z in blue. Alpha is the spread: 1 less the length of the
    /// mean of the finest level's normals under the texel. It adds to the roughness.
    Normal,
    Finish, ///< Occlusion, roughness and metallic, with no gamma. Alpha is not used.
};

/// How RGBA texels are stored: in rows of blocks from the top left, with no padding.
enum class Compression {
    Uncompressed, ///< Blocks of one texel, with a byte for each channel.
    Bc1,
    Bc3,
    Bc7,
};

/// In texels. A block may reach past the edge of its mip level.
constexpr int blockSide(Compression compression) {
    return compression == Compression::Uncompressed ? 1 : 4;
}

constexpr std::size_t blockBytes(Compression compression) {
    return compression == Compression::Uncompressed ? 4 : compression == Compression::Bc1 ? 8 : 16;
}

/// A slice has every mip level down to 1x1. Each is half of the one before, rounded down.
struct PackedSliceDesc {
    SliceKind kind = SliceKind::Color;
    Compression compression = Compression::Uncompressed;
    IVec2 size{0}; ///< Of mip level 0: 1 to 16384 a side.

    /// Whether alpha holds what `kind` says. Otherwise it is ignored.
    bool hasAlpha = false;

    /// Of all texels, linear and from 0 to 1: what is drawn far away, and until the slice arrives.
    /// If it is not given, PackedSlice::create reads the last mip level and fills it in.
    std::optional<Vec4> mean{};

    TALUS_API int mipLevels() const;
    TALUS_API IVec2 sizeAt(int mipLevel) const;
    TALUS_API std::size_t bytesAt(int mipLevel) const;
    TALUS_API std::size_t totalBytes() const;

    bool operator==(const PackedSliceDesc&) const = default;
};

struct PackedSliceData;

/// A slice that is ready for the GPU, and never changes. Copies share it, also on the GPU, and any
/// thread may read it.
class PackedSlice {
public:
    /// Fills `blocks` with one whole mip level, the same each time. It runs on the thread that
    /// needs the level, such as that of an upload, and so maybe on several at once.
    using ReadLevel = std::function<Result<>(int mipLevel, std::span<std::byte> blocks)>;

    /// The empty slice, which stands for "none".
    PackedSlice() = default;

    /// Keeps no texels. A renderer reads each level that it needs as it sends it.
    TALUS_API static Result<PackedSlice> create(const PackedSliceDesc& desc, ReadLevel read);

    /// Copies the mip levels, which follow one another from the largest.
    TALUS_API static Result<PackedSlice>
    create(const PackedSliceDesc& desc, std::span<const std::byte> levels, const Hooks& hooks = {});

    bool empty() const { return !data_; }

    /// Only for a slice that is not empty. It has its `mean`.
    TALUS_API const PackedSliceDesc& desc() const;

    /// `blocks` must have just the level's size in bytes.
    TALUS_API Result<> read(int mipLevel, std::span<std::byte> blocks) const;

    /// A level as 8-bit RGB, with alpha if it has that.
    TALUS_API Result<Image> decode(int mipLevel = 0, const Hooks& hooks = {}) const;

    /// Whether one is a copy of the other. Texels are not compared.
    bool operator==(const PackedSlice&) const = default;

private:
    friend struct Internals;
    std::shared_ptr<const PackedSliceData> data_;
};

} // namespace talus
