#pragma once

#include <talus/image.h>
#include <talus/packing_check.h>

#include <cstdint>
#include <optional>

namespace talus {

/// Local metres.
struct HeightRange {
    double low = 0;
    double high = 1;

    /// From -span / 2 to +span / 2.
    static constexpr HeightRange centered(double span) { return {-span / 2, span / 2}; }
};

/// For elevation data: v = offset + scale * the stored number, whatever its type.
struct ElevationScale {
    double scale = 1;
    double offset = 0;
};

struct HeightMapDesc {
    DVec2 spacing{1}; ///< Metres between columns and between rows. Above zero.

    /// height = low + (high - low) * v, where v is what the pixel stands for (see SampleType).
    /// By default signed and float images and elevation data hold metres, and other images reach
    /// from 0 to an eighth of the map's longer side.
    std::optional<HeightRange> range{};

    /// The stored value that marks a missing sample. NaN and infinity always do.
    std::optional<double> nodata{};

    std::optional<ElevationScale> elevation{};
};

/// Local metres, over the samples that are not missing.
struct HeightStatistics {
    float lowest = 0;
    float highest = 0;
    double mean = 0;
    std::uint64_t missing = 0;
};

struct HeightMapData;

/// A grid of W x H heights, centred on its origin:
///
///     x = (column - (W - 1) / 2) * spacing.x        z = (row - (H - 1) / 2) * spacing.y
///
/// Each cell is split into two triangles along (c, r)-(c + 1, r + 1), and that is the surface for
/// drawing and for queries alike. A cell that touches a missing sample is a hole.
///
/// A height map never changes. Copies share it, and any thread may read it.
class HeightMap {
public:
    /// Takes a grey image of at least 2 x 2 pixels, which is not needed afterwards. Samples keep
    /// their depth in memory. Grey stored as RGB is fine, and alpha is ignored.
    TALUS_API static Result<HeightMap> create(const Image& image, const HeightMapDesc& desc = {},
                                              const Hooks& hooks = {});

    /// The same, holding only 129 rows of the image at a time. It reads them all, on this thread.
    TALUS_API static Result<HeightMap>
    fromRows(const ImageRows& rows, const HeightMapDesc& desc = {}, const Hooks& hooks = {});

    TALUS_API IVec2 samples() const;
    TALUS_API DVec2 spacing() const;

    /// The height at (column, row); nothing where that is missing, outside or unreadable. On a
    /// streamed map it waits for the tile.
    TALUS_API std::optional<float> sample(IVec2 position) const;

    /// The same for a rectangle, row by row, with NaN for nothing.
    TALUS_API Result<> read(const Rect& samples, std::span<float> heights) const;

    /// The heights of v = 0 and v = 1, as given or by default.
    TALUS_API HeightRange range() const;

    /// The same samples, edits included, at another spacing and stretched to another range.
    TALUS_API Result<HeightMap> rescaled(const DVec2& spacing, const HeightRange& range,
                                         const Hooks& hooks = {}) const;

    /// With each missing sample filled in, as if a soap film were stretched over its void.
    TALUS_API Result<HeightMap> withVoidsFilled(const Hooks& hooks = {}) const;

    /// The same ground and extent with another count of samples, at least 2 x 2. The corners keep
    /// their heights, and a sample is missing if most of the ground around it is.
    TALUS_API Result<HeightMap> resampled(IVec2 samples, const Hooks& hooks = {}) const;

    /// Holds every height, and costs nothing to ask for.
    TALUS_API HeightRange bounds() const;

    /// Reads every sample.
    TALUS_API Result<HeightStatistics> statistics() const;

private:
    friend struct Internals;
    HeightMap() = default;
    std::shared_ptr<const HeightMapData> data_;
};

} // namespace talus
