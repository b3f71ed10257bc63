#pragma once

#include "grid/raster_builder.h"

#include <talus/mask.h>

namespace talus {

/// As Mask::fromRows. `rowMade` is as in RasterDesc.
Result<Raster> tileMask(const ImageRows& rows, std::optional<Channel> channel, const Hooks& hooks,
                        const RasterDesc::RowMade& rowMade = {});

} // namespace talus
