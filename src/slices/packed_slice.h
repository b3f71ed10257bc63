#pragma once

#include <talus/layer.h>

#include <array>

namespace talus {

inline constexpr std::array sliceKinds{SliceKind::Color, SliceKind::Normal, SliceKind::Finish};
inline constexpr std::size_t sliceKindCount = sliceKinds.size();

/// The members of a Material that make one kind of slice.
struct SliceMembers {
    const char* name;
    PackedSlice Material::* packed;
    std::array<Image Material::*, 3> images; ///< The last ones may be null.
};

inline SliceMembers membersOf(SliceKind kind) {
    using M = Material;
    if (kind == SliceKind::Color)
        return {"colour", &M::packedColor, {&M::color, &M::height}};
    if (kind == SliceKind::Normal)
        return {"normal", &M::packedNormal, {&M::normal}};
    return {"finish", &M::packedFinish, {&M::occlusion, &M::roughness, &M::metallic}};
}

struct PackedSliceData {
    PackedSliceDesc desc;
    PackedSlice::ReadLevel read;
    std::size_t heldBytes = 0; ///< Of the texels that `read` keeps in memory, as far as we know.
};

/// The first mip level with no side longer than this.
int firstLevelWithin(const PackedSliceDesc& desc, int largestSide);

/// The mip level that has just this size.
std::optional<int> findLevel(const PackedSliceDesc& desc, IVec2 size);

/// The same slice from one of its mip levels on.
PackedSlice fromLevel(const PackedSlice& slice, int mipLevel);

/// A level with Compression::Uncompressed.
Result<> readDecoded(const PackedSlice& slice, int mipLevel, std::span<std::byte> texels,
                     const Hooks& hooks);

} // namespace talus
