#pragma once

#include <talus/image.h>
#include <talus/packing_check.h>

#include <optional>

namespace talus {

class Raster;

/// Values from 0 to 1 over a terrain: a layer's opacity or weight, or where the holes are. A mask
/// with the height map's size lies on its samples; any other is stretched over the terrain by
/// texel centres.
///
/// A mask keeps its image's depth, in tiles, and an even tile takes next to no memory. It never
/// changes. Copies share it, and any thread may read it.
class Mask {
public:
    /// The empty mask, which stands for "none".
    Mask() = default;

    /// The image is not needed afterwards. A colour image needs a channel; grey stored as RGB does
    /// not. Values are clamped, and NaN counts as 0.
    TALUS_API static Result<Mask> create(const Image& image, std::optional<Channel> channel = {},
                                         const Hooks& hooks = {});
    /// The same, holding only 65 rows of the image at a time. It reads them all, on this thread.
    TALUS_API static Result<Mask>
    fromRows(const ImageRows& rows, std::optional<Channel> channel = {}, const Hooks& hooks = {});

    /// One value all over. It takes memory only where it is painted.
    TALUS_API static Result<Mask> even(IVec2 size, float value);

    bool empty() const { return !data_; }
    TALUS_API IVec2 size() const;

    /// Whether both are copies of one mask.
    bool operator==(const Mask&) const = default;

private:
    friend struct Internals;
    std::shared_ptr<const Raster> data_;
};

} // namespace talus
