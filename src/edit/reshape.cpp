#include "edit/reshape.h"

namespace talus {

void SampleArray::copyFrom(const SampleArray& source) const {
    const Rect both = intersection(rect, source.rect);
    for (IVec2 first = both.corner; first.y <= lastOf(both).y; ++first.y)
        std::copy_n(source.at(first), both.size.x, at(first));
}

void SampleArray::fillWhereMissing(const HeightMapData& map, float value) const {
    const Rect inside = intersection(rect, {IVec2(0), map.samples()});
    if (map.missing.anyNear(inside))
        forEachIn(inside, [&](IVec2 sample) {
            if (map.missing[sample])
                *at(sample) = value;
        });
}

void forEachBand(const Rect& rect, int rows, const Hooks& hooks,
                 const std::function<void(const Rect&)>& visit) {
    const Hooks none;
    const int bands = (rect.size.y + rows - 1) / rows;
    parallelFor(isSmall(rect) ? none : hooks, bands, [&](int band) {
        visit(intersection(rect, {rect.corner + IVec2(0, band * rows), {rect.size.x, rows}}));
    });
}

Result<> reshape(const Footprint& footprint, TerrainState& terrain,
                 const std::function<void(const Band&)>& change, int rows) {
    const MapGrid grid = sampleGridOf(terrain);
    const Rect rect = footprint.rectOn(grid);
    if (isEmpty(rect))
        return {};

    Scratch memory;
    const SampleArray ground = SampleArray::take(rect, memory);
    forEachBand(rect, rows, *terrain.hooks, [&](const Rect& band) {
        Scratch scratch;
        const std::span<float> heights(ground.at(band.corner), area(band.size));
        terrain.readGround(band, heights);
        change({band, heights, footprint.weigh(grid, band, scratch), footprint.kernels(), scratch});
    });
    return terrain.writeGround(rect, ground.values);
}

} // namespace talus
