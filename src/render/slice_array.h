#pragma once

#include "render/range_pool.h"
#include "render/uploader.h"
#include "slices/common_layout.h"

#include <list>

namespace talus {

struct Slice {
    enum class State {
        Pending,
        Ready,     ///< All its texels have been sent.
        Unreadable ///< It is not read again unless the array's layout changes.
    };

    SliceRecipe recipe;
    int users = 0;
    std::optional<SliceSummary> summary{}; ///< From the first update on.
    RangePool::Range place{};
    State state = State::Pending;
};

/// The texture array for one kind of slice, shared by all terrains. Equal maps share a slice.
class SliceArray {
public:
    SliceArray(Uploader& uploader, int binding, int largestSide)
        : uploader_(uploader), binding_(binding), largestSide_(largestSide) {}

    /// Null if the recipe has no map. A slice that loses its last user lasts until the next
    /// update, so a change of mind before then costs nothing.
    Slice* acquire(const SliceRecipe& recipe);

    /// Whether the device can hold all the slices that have users.
    Result<> checkCount() const;

    /// Drops, sizes, packs and sends slices, as far as the budget goes.
    Result<> update(const Hooks& hooks);

    std::size_t pending() const;

    /// Changes whenever a slice's summary or readiness does.
    std::uint64_t revision() const { return revision_; }

private:
    Result<> fit(const Hooks& hooks);
    Result<> send(Slice& slice, const Hooks& hooks);
    Result<> fetch(const SliceRecipe& recipe, const Hooks& hooks);

    /// The slice that is on its way, which may take several frames.
    struct Transfer {
        const Slice* slice = nullptr;
        std::vector<std::byte> texels{}; ///< One mip level or more.
        std::size_t sent = 0;            ///< Of those.
        int mipLevel = 0;
        int row = 0;
    };

    Uploader& uploader_;
    int binding_;
    int largestSide_;
    RangePool places_;
    std::list<Slice> slices_;
    SliceLayout layout_;
    bool losesCompression_ = false;
    Transfer transfer_;
    std::uint64_t revision_ = 0;
};

} // namespace talus
