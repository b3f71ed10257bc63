// Thermal weathering (Musgrave, Kolb and Mace, "The Synthesis and Rendering of Eroded Fractal
// Terrains", 1989).

#include "base/trigonometry.h"
#include "edit/erosion_plot.h"
#include "edit/sculpting.h"

#include <utility>

namespace talus {
namespace {

struct Neighbour {
    IVec2 offset;
    float limit; ///< The difference in local height that stays.
};

std::array<Neighbour, 8> neighboursFor(float angle, const GridPlacement& grid) {
    const DVec2 direction = cosineAndSine(angle);
    const double rise = direction.y / std::max(direction.x, 1e-12) / grid.step.y;
    std::array<Neighbour, 8> neighbours{};
    std::size_t count = 0;
    forEachIn({IVec2(-1), IVec2(3)}, [&](IVec2 offset) {
        const double distance = glm::length(DVec2(offset) * DVec2(grid.step.x, grid.step.z));
        if (offset != IVec2(0))
            neighbours[count++] = {offset, static_cast<float>(std::min(rise * distance, 1e30))};
    });
    return neighbours;
}

/// All samples move at once, and two neighbours work out the same flow between them. So nothing is
/// lost, and the order does not matter.
void slide(const ErosionPlot& plot, std::span<const Neighbour> neighbours, int iterations,
           const Hooks& hooks) {
    const BrushKernels& kernels = chooseBrushKernels(hooks);
    const auto width = static_cast<std::size_t>(plot.rect.size.x);
    Scratch memory;
    SampleArray now = plot.heights;
    SampleArray next = SampleArray::zeros(now.rect, memory);
    const auto rowAt = [&](IVec2 first) {
        return WeightedRow{now.at(first), plot.weights.at(first)};
    };
    const auto slideBand = [&](const Rect& band) {
        for (IVec2 first = band.corner; first.y <= lastOf(band).y; ++first.y) {
            // Flows are summed before they meet the height, which would round the small ones away.
            float* row = next.at(first);
            std::fill_n(row, width, 0.0f);
            for (const auto& [offset, limit] : neighbours)
                kernels.slide(row, rowAt(first), rowAt(first + offset), limit, width);
            kernels.addScaled(row, now.at(first), 1, width);
        }
    };
    for (int iteration = 0; iteration < iterations; ++iteration) {
        forEachBand(plot.rect, bandRows, hooks, slideBand);
        std::swap(now, next);
    }
    if (iterations % 2 != 0)
        plot.heights.copyFrom(now);
}

} // namespace

Result<> apply(const tool::ErodeThermal& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkWithin(tool.angle, 0, 90, "the angle of thermal erosion"));
    TALUS_TRY(checkWithin(tool.iterations, 0, 1024, "the number of iterations"));
    return erode(footprint, terrain, [&](const ErosionPlot& plot) {
        slide(plot, neighboursFor(tool.angle, terrain.grid), tool.iterations, *terrain.hooks);
    });
}

} // namespace talus
