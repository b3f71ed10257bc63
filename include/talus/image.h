#pragma once

#include <talus/export.h>
#include <talus/hooks.h>
#include <talus/packing_check.h>
#include <talus/result.h>
#include <talus/vectors.h>

#include <cstddef>
#include <memory>
#include <span>

namespace talus {

/// How one channel of one pixel is stored, in the machine's byte order.
enum class SampleType {
    UInt8,   ///< Stands for value / 255.
    UInt16,  ///< Stands for value / 65535.
    Int16,   ///< Stands for itself.
    UInt32,  ///< Stands for value / 4294967295, or holds a control word.
    Float32, ///< Stands for itself.
};

enum class Channel { Red, Green, Blue, Alpha };

/// The most pixels, samples or texels along one side of anything.
inline constexpr int maxSide = (1 << 20) + 1;

struct ImageDesc {
    IVec2 size{0};    ///< Width and height: 1 to maxSide.
    int channels = 1; ///< 1 grey, 2 grey and alpha, 3 RGB, 4 RGBA.
    SampleType type = SampleType::UInt8;

    TALUS_API std::size_t pixelBytes() const;
    std::size_t rowBytes() const { return static_cast<std::size_t>(size.x) * pixelBytes(); }
    TALUS_API std::size_t totalBytes() const;

    bool operator==(const ImageDesc&) const = default;
};

/// An image that comes a few rows at a time, so that it need never be in memory whole.
struct ImageRows {
    ImageDesc desc{};
    /// Fills `rows` with the next whole rows, from the top. An error ends the task that asked.
    std::function<Result<>(std::span<std::byte> rows)> read{};
};

/// Pixels that never change: rows from the top, channels interleaved, no padding. Copies share the
/// pixels, and any thread may read them.
class Image {
public:
    /// The empty image, which stands for "no map".
    Image() = default;

    /// Copies the pixels.
    TALUS_API static Result<Image> create(const ImageDesc& desc, std::span<const std::byte> pixels,
                                          const Hooks& hooks = {});

    /// Uses the pixels where they are. They must be aligned for their type, and stay as they are
    /// until `owner` is released. With nullptr, that is until the last copy of the image is gone:
    /// terrains, snapshots, undo steps and renderers all keep copies. If in doubt, use create.
    TALUS_API static Result<Image> wrap(const ImageDesc& desc, std::span<const std::byte> pixels,
                                        const std::shared_ptr<const void>& owner);

    bool empty() const { return !pixels_; }
    const ImageDesc& desc() const { return desc_; }
    IVec2 size() const { return desc_.size; }
    std::span<const std::byte> pixels() const { return {pixels_.get(), desc_.totalBytes()}; }

    /// What a pixel stands for, with no gamma. Grey fills RGB, and alpha is 1 where there is none.
    /// `position` must lie within the image.
    TALUS_API Vec4 pixel(IVec2 position) const;

    /// For one pass from the top.
    TALUS_API ImageRows rows() const;

    /// Whether both describe and hold the same pixels.
    TALUS_API bool operator==(const Image& other) const;

private:
    ImageDesc desc_;
    std::shared_ptr<const std::byte> pixels_;
};

} // namespace talus
