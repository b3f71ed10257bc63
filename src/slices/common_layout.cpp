#include "slices/common_layout.h"

#include "base/maths.h"

#include <bit>

namespace talus {
namespace {

/// Scaling a small map up only a little would visibly blur it, or move its texels' edges.
constexpr int smallestResampledSide = 256;

} // namespace

void CommonLayout::add(IVec2 size) {
    smallest_ = glm::min(smallest_, size);
    largest_ = glm::max(largest_, size);
}

void CommonLayout::add(const SliceRecipe& recipe) {
    if (recipe.packed.empty()) {
        for (const Image& image : recipe.images)
            if (!image.empty())
                add(image.size());
        isMixed_ = true;
        return;
    }
    const PackedSliceDesc& desc = recipe.packed.desc();
    add(desc.sizeAt(firstLevelWithin(desc, largestSide_)));
    isMixed_ = isMixed_ || compression_.value_or(desc.compression) != desc.compression;
    compression_ = desc.compression;
    hasCompressed_ = hasCompressed_ || desc.compression != Compression::Uncompressed;
}

std::optional<SliceLayout> CommonLayout::stored() const {
    // Direct3D and WebGPU want whole blocks in the first mip level.
    if (!compression_ || isMixed_ || smallest_ != largest_ ||
        largest_ % blockSide(*compression_) != IVec2(0))
        return std::nullopt;
    return SliceLayout{*compression_, largest_};
}

SliceLayout CommonLayout::resampled() const {
    IVec2 size(std::bit_ceil(static_cast<unsigned>(largest_.x)),
               std::bit_ceil(static_cast<unsigned>(largest_.y)));
    if (smallest_.x < size.x || smallest_.y < size.y)
        size = glm::max(size, smallestResampledSide);
    const auto cap = static_cast<int>(std::bit_floor(static_cast<unsigned>(largestSide_)));
    return {Compression::Uncompressed, glm::min(size, cap)};
}

} // namespace talus
