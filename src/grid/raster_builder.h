#pragma once

#include "grid/raster.h"

#include <talus/hooks.h>

namespace talus {

struct RasterDesc {
    IVec2 size{1};
    Reduction reduction = Reduction::Average;
    std::string_view task{}; ///< For the progress hook.

    /// Is told, from the top and outside jobs, which rows are about to be read. It may be empty.
    std::function<Result<>(int first, int count)> beginBand{};

    /// If it is set, it takes each row of tiles away: the raster keeps one only while it is needed.
    using RowMade = std::function<Result<>(const Raster& raster, int level, int row)>;
    RowMade rowMade{};
};

/// Makes a raster of 8-bit, 16-bit or float samples.
template <class Sample>
class RasterBuilder {
public:
    /// Fills `row` with the samples from `first` to the right. It is called from within jobs.
    using ReadRow = std::function<void(IVec2 first, std::span<Sample> row)>;

    static Result<Raster> build(const RasterDesc& desc, const ReadRow& readRow, const Hooks& hooks);
};

/// A raster of convert(sample) for each sample of a plane. `desc.size` is taken from the plane.
template <class Source, class Convert>
Result<Raster> buildRaster(const Plane<Source>& plane, RasterDesc desc, const Convert& convert,
                           const Hooks& hooks) {
    using Sample = std::invoke_result_t<Convert, Source>;
    desc.size = plane.size;
    const auto readRow = [&](IVec2 first, std::span<Sample> row) {
        const Source* source = plane.samples + offsetOf(first, plane.size.x) * plane.stride;
        for (std::size_t i = 0; i < row.size(); ++i)
            row[i] = convert(source[i * plane.stride]);
    };
    return RasterBuilder<Sample>::build(desc, readRow, hooks);
}

} // namespace talus
