#pragma once

#include "slices/slice_recipe.h"

#include <algorithm>
#include <climits>

namespace talus {

/// What all the slices of one texture array share.
struct SliceLayout {
    Compression compression = Compression::Uncompressed;
    IVec2 size{1};

    bool operator==(const SliceLayout&) const = default;
};

/// Finds the layouts that suit some slices of one kind.
class CommonLayout {
public:
    explicit CommonLayout(int largestSide) : largestSide_(std::max(largestSide, 1)) {}

    void add(const SliceRecipe& recipe);

    /// The one in which all are stored, once levels that are too large are skipped, if there is
    /// one.
    std::optional<SliceLayout> stored() const;

    /// The one to which any can be brought.
    SliceLayout resampled() const;

    bool hasCompressed() const { return hasCompressed_; }

private:
    void add(IVec2 size);

    int largestSide_;
    IVec2 smallest_{INT_MAX};
    IVec2 largest_{1};
    std::optional<Compression> compression_; ///< That of the packed slices.
    bool isMixed_ = false;                   ///< They have several, or there are images too.
    bool hasCompressed_ = false;
};

} // namespace talus
