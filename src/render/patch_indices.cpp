#include "render/patch_indices.h"

#include "base/errors.h"

namespace talus {
namespace {

/// Cells are listed in bands so narrow that the row before is still in a GPU's vertex cache.
constexpr int bandWidth = 8;

void appendGrid(const PatchIndices::Shape& shape, std::vector<std::uint32_t>& indices) {
    const auto stride = static_cast<std::uint32_t>(shape.resolution + 1);
    for (int left = 0; left < shape.cells; left += bandWidth) {
        forEachIn(
            {{left, 0}, {std::min(bandWidth, shape.cells - left), shape.cells}}, [&](IVec2 cell) {
                const auto first = static_cast<std::uint32_t>(offsetOf(cell, shape.resolution + 1));
                const std::uint32_t opposite = first + stride + 1;
                const std::uint32_t before = first + (shape.flipped ? 1 : stride);
                const std::uint32_t after = first + (shape.flipped ? stride : 1);
                indices.insert(indices.end(), {first, before, opposite, first, opposite, after});
            });
    }
}

} // namespace

std::uint32_t PatchIndices::firstIndexOf(const Shape& shape) {
    std::uint32_t first = 0;
    for (const Shape& known : shapes_) {
        if (known == shape)
            return first;
        first += known.indexCount();
    }
    shapes_.push_back(shape);
    appendGrid(shape, indices_);
    return first;
}

Result<> PatchIndices::flush(Uploader& uploader) {
    if (sent_ != indices_.size())
        TALUS_TRY(uploader.write(BufferKind::Indices, std::as_bytes(std::span(indices_))));
    sent_ = indices_.size();
    return {};
}

} // namespace talus
