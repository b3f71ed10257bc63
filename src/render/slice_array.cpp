#include "render/slice_array.h"

#include "base/errors.h"

#include <bit>

namespace talus {
namespace {

/// Scaling a small map up only a little would visibly blur it, or move its texels' edges.
constexpr int smallestResampledSide = 256;

} // namespace

Slice* SliceArray::acquire(const SliceRecipe& recipe) {
    if (recipe.size() == IVec2(0))
        return nullptr;
    auto slice = std::ranges::find(slices_, recipe, &Slice::recipe);
    if (slice == slices_.end())
        slice = slices_.insert(slice, {recipe});
    ++slice->users;
    return &*slice;
}

Result<> SliceArray::checkCount() const {
    const auto count = std::ranges::count_if(slices_, [](auto& slice) { return slice.users > 0; });
    if (const int limit = uploader_.limits().textureLayers; count > limit)
        return overLimit("the layers have ", count, " different ", uploader_.nameOf(binding_),
                         ", past the device's limit of ", limit, " array layers");
    return {};
}

std::size_t SliceArray::pending() const {
    return static_cast<std::size_t>(std::ranges::count(slices_, false, &Slice::ready));
}

Result<> SliceArray::update(const Hooks& hooks) {
    if (transfer_.slice != nullptr && transfer_.slice->users == 0)
        transfer_ = {};
    slices_.remove_if([](const Slice& slice) { return slice.users == 0; });
    for (Slice& slice : slices_) {
        if (!slice.summary) {
            slice.summary = summarize(slice.recipe, hooks);
            slice.place = places_.take(1);
            ++revision_;
        }
    }
    TALUS_TRY(fit());
    for (Slice& slice : slices_)
        if (!slice.ready)
            TALUS_TRY(send(slice, hooks));
    return {};
}

Result<> SliceArray::fit() {
    IVec2 size(1);
    for (const Slice& slice : slices_)
        size = glm::max(size, slice.recipe.size());
    size = {std::bit_ceil(static_cast<unsigned>(size.x)),
            std::bit_ceil(static_cast<unsigned>(size.y))};
    if (!std::ranges::all_of(slices_, [&](const Slice& slice) { return slice.recipe.fits(size); }))
        size = glm::max(size, smallestResampledSide);
    const int cap = std::clamp(largestSide_, 1, uploader_.limits().textureSize);
    size = glm::min(size, static_cast<int>(std::bit_floor(static_cast<unsigned>(cap))));

    TALUS_TRY(uploader_.reserve(binding_, size, std::max(places_.end(), 1)));
    if (std::exchange(size_, size) != size) {
        for (Slice& slice : slices_)
            slice.ready = false;
        transfer_ = {};
        ++revision_;
    }
    return {};
}

Result<> SliceArray::send(Slice& slice, const Hooks& hooks) {
    if (transfer_.slice != nullptr && transfer_.slice != &slice)
        return {};
    while (!slice.ready) {
        const IVec2 size = glm::max(size_ >> transfer_.mipLevel, 1);
        const std::size_t rowBytes = area({size.x, 1}) * uploader_.texelBytesOf(binding_);
        const std::size_t rows = std::min(uploader_.affordable(rowBytes),
                                          static_cast<std::size_t>(size.y - transfer_.row));
        if (rows == 0)
            return {};
        if (transfer_.slice == nullptr)
            transfer_ = {&slice, pack(slice.recipe, size_, hooks)};

        const Rect rect{{0, transfer_.row}, {size.x, static_cast<int>(rows)}};
        const auto texels = std::span(transfer_.texels).subspan(transfer_.sent, rows * rowBytes);
        TALUS_TRY(
            uploader_.write(binding_, {rect, slice.place.first(), transfer_.mipLevel}, texels));
        uploader_.spend(texels.size());
        transfer_.sent += texels.size();
        transfer_.row = (transfer_.row + rect.size.y) % size.y;
        transfer_.mipLevel += transfer_.row == 0 ? 1 : 0;
        slice.ready = transfer_.sent == transfer_.texels.size();
    }
    if (slice.recipe.kind == SliceKind::Normal)
        slice.summary->spread = static_cast<float>(transfer_.texels.back()) / 255;
    transfer_ = {};
    ++revision_;
    return {};
}

} // namespace talus
