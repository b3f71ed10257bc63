#include "edit/erosion_plot.h"

namespace talus {

ErosionPlot::ErosionPlot(const Rect& inner, Scratch& scratch)
    : rect(inner),
      heights(SampleArray::zeros(grown(inner, IVec2(1)), scratch)),
      weights(SampleArray::zeros(heights.rect, scratch)) {}

Result<> erode(const Footprint& footprint, TerrainState& terrain,
               const std::function<void(const ErosionPlot&)>& change) {
    const MapGrid grid = sampleGridOf(terrain);
    const Rect rect = footprint.rectOn(grid);
    if (isEmpty(rect))
        return {};

    Scratch memory;
    const ErosionPlot plot(rect, memory);
    forEachBand(rect, bandRows, *terrain.hooks, [&](const Rect& band) {
        Scratch scratch;
        const SampleArray heights = SampleArray::take(band, scratch);
        terrain.readGround(band, heights.values);
        plot.heights.copyFrom(heights);
        const SampleArray weights{band, footprint.weigh(grid, band, scratch)};
        weights.fillWhereMissing(terrain.map(), 0);
        plot.weights.copyFrom(weights);
    });

    change(plot);

    // The weights have served, and their memory takes the heights without the margin.
    const SampleArray result{rect, plot.weights.values.first(area(rect.size))};
    result.copyFrom(plot.heights);
    return terrain.writeGround(rect, result.values);
}

} // namespace talus
