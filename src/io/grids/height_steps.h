#pragma once

// A height map's samples as the rows of an image.

#include <talus/height_map.h>

namespace talus::io {

struct HeightSurvey {
    HeightRange extremes{};
    std::uint64_t missing = 0;
    /// Whether each height is exactly one of the 65536 steps of the map's own range.
    bool isOnSteps = true;
};

/// Reads every sample.
Result<HeightSurvey> survey(const HeightMap& map, const Hooks& hooks);

/// Float32, with NaN for what is missing.
ImageRows rowsInMetres(const HeightMap& map);

/// UInt16 over `range`, with 0 for what is missing. For a map that is on its steps, and the range
/// of its extremes or its own, different heights stay different.
ImageRows rowsInSteps(const HeightMap& map, const HeightRange& range, bool isOnSteps);

} // namespace talus::io
