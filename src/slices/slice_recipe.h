#pragma once

#include "slices/packed_slice.h"

#include <vector>

namespace talus {

/// What a slice is made from. Equal recipes give equal slices.
struct SliceRecipe {
    SliceKind kind = SliceKind::Color;
    Filter filter = Filter::Linear;
    bool repeats = true;
    std::array<Image, 3> images{};
    PackedSlice packed{};  ///< In their place.
    float alphaCutoff = 0; ///< Above 0, colour is packed for cutting out.

    SliceRecipe(SliceKind sliceKind, const Layer& layer, float cutoff = 0);

    /// The largest of its maps on each axis; zero if it has none, and needs no slice.
    IVec2 size() const;

    bool operator==(const SliceRecipe&) const = default;
};

/// As in PackedSliceDesc, but alpha is 0.5 where there is none.
struct SliceSummary {
    Vec4 mean{1, 1, 1, 0.5f};
    bool hasAlpha = false;
};

/// It knows nothing of the images of normals, which take the next function once they are packed.
SliceSummary summarize(const SliceRecipe& recipe, const Hooks& hooks);
SliceSummary summarizeNormals(std::span<const std::byte> levels);

/// All mip levels with no compression, one after the other, at a size whose sides are powers of
/// two.
Result<std::vector<std::byte>> pack(const SliceRecipe& recipe, IVec2 size, const Hooks& hooks);

} // namespace talus
