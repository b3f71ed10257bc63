#include "render/slice_array.h"

#include "base/services.h"

namespace talus {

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
    return static_cast<std::size_t>(
        std::ranges::count(slices_, Slice::State::Pending, &Slice::state));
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
    TALUS_TRY(fit(hooks));
    for (Slice& slice : slices_)
        if (slice.state == Slice::State::Pending)
            TALUS_TRY(send(slice, hooks));
    return {};
}

Result<> SliceArray::fit(const Hooks& hooks) {
    CommonLayout common(std::min(largestSide_, uploader_.limits().textureSize));
    for (const Slice& slice : slices_)
        common.add(slice.recipe);
    const std::optional<SliceLayout> stored = common.stored();
    const bool asStored = stored && uploader_.supports(stored->compression);
    const SliceLayout layout = asStored ? *stored : common.resampled();
    TALUS_TRY(
        uploader_.reserve(binding_, layout.size, std::max(places_.end(), 1), layout.compression));

    const bool loses = !asStored && common.hasCompressed();
    if (!std::exchange(losesCompression_, loses) && loses)
        warn(hooks, "the compressed ", uploader_.nameOf(binding_),
             " are decoded, and take four to eight times the memory: ",
             stored ? "the device lacks their compression, or it is not enabled"
                    : "not all have one compression, and one size of whole blocks");
    if (std::exchange(layout_, layout) != layout) {
        for (Slice& slice : slices_)
            slice.state = Slice::State::Pending;
        transfer_ = {};
        ++revision_;
    }
    return {};
}

/// Gets the transfer's next texels: one mip level if they are stored as they are needed, or else
/// all.
Result<> SliceArray::fetch(const SliceRecipe& recipe, const Hooks& hooks) {
    transfer_.sent = 0;
    const PackedSlice& packed = recipe.packed;
    if (!packed.empty() && packed.desc().compression == layout_.compression) {
        if (const std::optional<int> first = findLevel(packed.desc(), layout_.size)) {
            transfer_.texels.resize(packed.desc().bytesAt(*first + transfer_.mipLevel));
            return packed.read(*first + transfer_.mipLevel, transfer_.texels);
        }
    }
    Result<std::vector<std::byte>> levels = pack(recipe, layout_.size, hooks);
    TALUS_TRY(levels);
    transfer_.texels = *std::move(levels);
    return {};
}

Result<> SliceArray::send(Slice& slice, const Hooks& hooks) {
    if (transfer_.slice != nullptr && transfer_.slice != &slice)
        return {};
    const TextureDesc& texture = uploader_.desc(binding_);
    while (transfer_.mipLevel < texture.mipLevels) {
        const IVec2 size = texture.sizeAt(transfer_.mipLevel);
        const int left = size.y - transfer_.row;
        const std::size_t rowBytes = texture.rowBytes(size.x);
        const std::size_t rows = std::min(uploader_.affordable(rowBytes),
                                          static_cast<std::size_t>(texture.rowsIn(left)));
        if (rows == 0)
            return {};
        transfer_.slice = &slice;
        if (transfer_.sent == transfer_.texels.size()) {
            if (const Result<> fetched = fetch(slice.recipe, hooks); !fetched) {
                slice.state = Slice::State::Unreadable;
                transfer_ = {};
                return Error{fetched.error().code,
                             sentence("one of the ", texture.name,
                                      " could not be read: ", fetched.error().message)};
            }
        }

        const int height = std::min(static_cast<int>(rows) * blockSide(texture.compression), left);
        const Rect rect{{0, transfer_.row}, {size.x, height}};
        const auto texels = std::span(transfer_.texels).subspan(transfer_.sent, rows * rowBytes);
        TALUS_TRY(
            uploader_.write(binding_, {rect, slice.place.first(), transfer_.mipLevel}, texels));
        uploader_.spend(texels.size());
        transfer_.sent += texels.size();
        transfer_.row = (transfer_.row + height) % size.y;
        transfer_.mipLevel += transfer_.row == 0 ? 1 : 0;
    }
    if (slice.recipe.kind == SliceKind::Normal && slice.recipe.packed.empty())
        slice.summary = summarizeNormals(transfer_.texels);
    slice.state = Slice::State::Ready;
    transfer_ = {};
    ++revision_;
    return {};
}

} // namespace talus
