#pragma once

#include <talus/layer.h>

#include <array>
#include <vector>

namespace talus {

/// A layer's maps are packed into up to three RGBA slices.
enum class SliceKind {
    Color,  ///< sRGB colour, and the height.
    Normal, ///< x, y, z, and the spread of the normals that a texel averages.
    Finish, ///< Occlusion, roughness and metallic.
};
inline constexpr std::size_t sliceKindCount = 3;

/// What a slice is made from. Equal recipes give equal slices.
struct SliceRecipe {
    SliceKind kind = SliceKind::Color;
    Filter filter = Filter::Linear;
    bool repeats = true;
    std::array<Image, 3> images{};

    SliceRecipe(SliceKind sliceKind, const Layer& layer);

    /// The largest of its images on each axis; zero if it has none, and needs no slice.
    IVec2 size() const;

    /// Whether all its images have just this size.
    bool fits(IVec2 size) const;

    bool operator==(const SliceRecipe&) const = default;
};

struct SliceSummary {
    Vec4 mean{1, 1, 1, 0.5f}; ///< Linear.
    bool hasHeights = false;
    float spread = 0; ///< Of all its normals. Known once it has been packed.
};

SliceSummary summarize(const SliceRecipe& recipe, const Hooks& hooks);

/// All mip levels, one after the other, at a size whose sides are powers of two.
std::vector<std::byte> pack(const SliceRecipe& recipe, IVec2 size, const Hooks& hooks);

} // namespace talus
