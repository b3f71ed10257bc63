#pragma once

#include "edit/reshape.h"

namespace talus {

/// All the ground under a dab, for tools that move material about in it. Only samples with some
/// weight may take part. Missing ones have none, nor has the margin of one sample all round.
struct ErosionPlot {
    Rect rect; ///< Without the margin.
    SampleArray heights;
    SampleArray weights;

    /// All zeros.
    ErosionPlot(const Rect& inner, Scratch& scratch);
};

/// Has `change` work on the plot, and then writes its heights.
Result<> erode(const Footprint& footprint, TerrainState& terrain,
               const std::function<void(const ErosionPlot&)>& change);

} // namespace talus
