#pragma once

#include <talus/height_map.h>
#include <talus/io/file.h>
#include <talus/mask.h>

namespace talus::io {

/// As fromRows, but by way of a temporary file if the options ask for that.
Result<HeightMap> heightMapOf(const ImageRows& rows, const HeightMapDesc& desc,
                              const ReadOptions& options);
Result<Mask> maskOf(const ImageRows& rows, std::optional<Channel> channel,
                    const ReadOptions& options);

} // namespace talus::io
