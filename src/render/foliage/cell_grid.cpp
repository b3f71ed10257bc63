#include "render/foliage/cell_grid.h"

namespace talus {
namespace {

double powerOfTwoBelow(double value) {
    return std::ldexp(1.0, std::ilogb(std::max(value, 1.0)));
}

/// Each cell has about a thousand instances, unless that makes it too large or them too many.
double cellWidthFor(const TerrainState& terrain, const FoliageLayer& layer, double range) {
    constexpr double mostInstances = 2048;
    constexpr double widest = 512; // A foot is stored to a 65536th of it.
    constexpr double mostTilesAcross = 4;
    constexpr double mostCellsToRange = 48;

    const DVec2 spacing = terrain.map().spacing * terrain.placement.horizontalScale();
    const DVec2 extent = DVec2(terrain.map().cells()) * spacing;
    double width = std::min<double>(widest, drawDistanceOf(layer));
    if (layer.density > 0)
        width = std::min(width, std::sqrt(mostInstances / layer.density));
    // A cell needs all the tiles under it at once.
    if (terrain.isShapeStreamed())
        width = std::min(width, mostTilesAcross * tileCells * std::min(spacing.x, spacing.y));
    // A quality setting that shortens the range leaves the cells as they are.
    const double reach =
        std::min(std::max<double>(range, drawDistanceOf(layer)), std::max(extent.x, extent.y) / 2);
    return powerOfTwoBelow(std::max(width, 2 * reach / mostCellsToRange));
}

double gapBetween(double value, const DVec2& ends) {
    return value - std::clamp(value, ends.x, ends.y);
}

} // namespace

void CellGrid::layOut(const TerrainState& terrain, const FoliageLayer& layer, double range) {
    const double width = cellWidthFor(terrain, layer, range);
    const DVec2 half = glm::min(terrain.soil().box().high, Pattern::reach);
    if (width != width_ || half != halfExtent_)
        cells_.clear();
    width_ = width;
    halfExtent_ = half;
}

Rect CellGrid::cellsOver(const FlatBox& area) const {
    const FlatBox inside = area.within({-halfExtent_, halfExtent_});
    if (!glm::all(glm::lessThanEqual(inside.low, inside.high)))
        return {};
    return spanning(glm::floor(inside.low / width_), glm::floor(inside.high / width_));
}

void CellGrid::invalidate(const TerrainState& terrain, const Region& region) {
    const auto placeOf = [&](IVec2 sample) {
        const DVec3 scaled = terrain.map().toLocal(sample, 0) * terrain.placement.scale;
        return DVec2(scaled.x, scaled.z);
    };
    const auto outdate = [](FoliageCell& cell) {
        cell.isCurrent = false;
        cell.heights.reset();
    };
    if (cells_.empty())
        return;
    for (const Rect& rect : region) {
        const Rect touched =
            cellsOver(FlatBox{placeOf(rect.corner), placeOf(rect.corner + rect.size)}.grown(1e-6));
        if (area(touched.size) < cells_.size()) {
            forEachIn(touched, [&](IVec2 position) {
                if (const auto found = cells_.find(position); found != cells_.end())
                    outdate(found->second);
            });
            continue;
        }
        for (auto& [position, cell] : cells_)
            if (contains(touched.size, position - touched.corner))
                outdate(cell);
    }
}

void CellGrid::want(const TerrainState& terrain, std::span<const DVec3> eyes, double range) {
    ++round_;
    missing_.clear();
    for (const DVec3& eye : eyes)
        wantAround(terrain, eye, range);
    std::erase_if(cells_, [&](const auto& entry) { return entry.second.lastNear != round_; });
    // What will not be replaced must not stay where the ground used to be.
    for (auto& [position, cell] : cells_)
        if (!cell.isCurrent && cell.lastWanted != round_)
            cell.plants = {};
}

void CellGrid::wantAround(const TerrainState& terrain, const DVec3& eye, double range) {
    // So that a camera that goes to and fro generates nothing twice.
    const double kept = range + width_ / 2;
    const Interval all = terrain.map().heights.bounds();
    const double above = gapBetween(eye.y, DVec2(all.low, all.high) * terrain.placement.scale.y);
    if (!(std::abs(above) < kept))
        return;
    const DVec2 flat(eye.x, eye.z);
    const double radius = std::sqrt(kept * kept - above * above);
    forEachIn(cellsOver(FlatBox{flat, flat}.grown(radius)), [&](IVec2 position) {
        const FlatBox box = boxOf(position);
        const double aside = glm::distance(flat, glm::clamp(flat, box.low, box.high));
        if (aside >= radius)
            return;
        FoliageCell& cell = cells_[position];
        cell.position = position;
        if (!cell.heights)
            cell.heights = heightsOver(terrain, box);
        cell.lastNear = round_;
        const double distance = glm::length(DVec2(aside, gapBetween(eye.y, *cell.heights)));
        if (distance >= range || cell.isCurrent)
            return;
        if (std::exchange(cell.lastWanted, round_) != round_) {
            missing_.push_back(&cell);
            cell.distance = distance;
        }
        cell.distance = std::min(cell.distance, distance);
    });
}

} // namespace talus
