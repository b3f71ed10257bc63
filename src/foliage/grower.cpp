#include "foliage/grower.h"

#include "base/scramble.h"
#include "base/trigonometry.h"
#include "heights/cell_surface.h"

namespace talus {
namespace {

/// Moves those that pass to the front, and returns them. Unlike std::partition it gives one order
/// with every standard library, and does not branch on a test that is as good as random.
template <class T, class Passes>
std::span<T> moveToFront(std::span<T> all, const Passes& passes) {
    std::size_t count = 0;
    for (T& one : all) {
        const bool passed = passes(one);
        std::swap(one, all[count]);
        count += static_cast<std::size_t>(passed);
    }
    return all.first(count);
}

/// From 0 up to 1, from the low 16 bits.
float fractionOf(std::uint32_t bits) {
    return static_cast<float>(bits & 0xFFFFU) * 0x1p-16f;
}

double cosineOfSlope(float degrees) {
    return degrees < 0 ? 2 : degrees > 90 ? -1 : cosineAndSine(degrees).x;
}

} // namespace

Grower::Grower(const Soil& soil, const FoliageEntry& entry)
    : soil_(soil),
      entry_(entry),
      layer_(*entry.layer),
      densityMap_(Internals::of(layer_.densityMap).get()),
      cellsPerMeter_(1.0 / (soil.map().spacing * soil.flatScale())),
      lastCell_(soil.map().cells() - 1),
      uprightness_(cosineOfSlope(layer_.slope.high), cosineOfSlope(layer_.slope.low)),
      pattern_(entry.seed()) {
    const DVec2 tilt = cosineAndSine(layer_.tiltJitter);
    tilt_ = static_cast<float>(tilt.y / tilt.x);
    if (layer_.growsOn)
        if (const Result<std::size_t> index = soil.painted.surface.indexOf(*layer_.growsOn))
            bed_ = *index;
}

void Grower::grow(const FlatBox& area, Fetcher& fetcher, const Visit& visit) {
    const auto handOver = [&] {
        if (!plants_.empty())
            visit(plants_);
        plants_.clear();
    };
    addPlaced(area, fetcher);
    handOver();

    const FlatBox inside =
        area.within(soil_.box()).within({DVec2(-Pattern::reach), DVec2(Pattern::reach)});
    if (layer_.density == 0 || (layer_.growsOn && !bed_) || !inside.holds(inside.low))
        return;
    const double width = Pattern::blockWidth(layer_.density);
    forEachIn(spanning(glm::floor(inside.low / width), glm::ceil(inside.high / width) - 1.0),
              [&](IVec2 block) {
                  growBlock(inside.within({DVec2(block) * width, DVec2(block + 1) * width}),
                            fetcher);
                  handOver();
              });
}

void Grower::growBlock(const FlatBox& block, Fetcher& fetcher) {
    pattern_.list(block, densityBound(block), spots_);
    candidates_.resize(spots_.size());
    std::ranges::transform(spots_, candidates_.begin(), [&](const Spot& spot) {
        return Candidate{spot.id, spot.place, toGrid(spot.place), spot.density, layer_.density};
    });
    const Rect tiles =
        spanning(cellAt(toGrid(block.low)) >> tileShift, cellAt(toGrid(block.high)) >> tileShift);
    growByTile(offRoads(withoutRemoved(candidates_, block), block), tiles, fetcher);
}

void Grower::growByTile(Candidates candidates, const Rect& tiles, Fetcher& fetcher) {
    if (candidates.empty())
        return;
    if (tiles.size == IVec2(1)) {
        growOnTile(candidates, tiles.corner, fetcher);
        return;
    }
    const int axis = tiles.size.x > tiles.size.y ? 0 : 1;
    Rect first = tiles;
    Rect second = tiles;
    first.size[axis] /= 2;
    second.corner[axis] += first.size[axis];
    second.size[axis] -= first.size[axis];
    const double border = second.corner[axis] * tileCells;
    const Candidates before =
        moveToFront(candidates, [&](const Candidate& one) { return one.grid[axis] < border; });
    growByTile(before, first, fetcher);
    growByTile(candidates.subspan(before.size()), second, fetcher);
}

void Grower::growOnTile(Candidates candidates, IVec2 tile, Fetcher& fetcher) {
    const Painted& painted = soil_.painted;
    const MapGrid& paintGrid = painted.surface.paintGrid;
    const MapGrid densityGrid(layer_.densityMap.size(), soil_.map().samples());

    HeightReader reader(soil_.map().heights, fetcher);
    const TileRef heights = reader.tile(0, tile);
    const BitGrid::Shared holes = soil_.holes.empty() ? nullptr : soil_.holes.tile(tile, &fetcher);
    if (densityMap_ != nullptr && densityMap_->stored() != nullptr)
        densityMap_->fetch(0, texelsOver(densityGrid, samplesAround(candidates)), fetcher);
    if (bed_)
        fetchWeights(painted, paintGrid, 0, texelsOver(paintGrid, samplesAround(candidates)),
                     fetcher);
    if (fetcher.missedAny())
        return;

    if (holes)
        candidates = moveToFront(candidates, [&](const Candidate& one) {
            return !BitGrid::isSet(holes.get(), cellAt(one.grid));
        });
    if (densityMap_ != nullptr)
        candidates = thinned(candidates, densityGrid, [&](const Rect& texels, Scratch& scratch) {
            const std::span<float> values = scratch.take<float>(area(texels.size));
            densityMap_->read(0, texels, values);
            return values;
        });
    if (bed_)
        candidates = thinned(candidates, paintGrid, [&](const Rect& texels, Scratch& scratch) {
            const auto all = computeWeights(painted, paintGrid, 0, texels, scratch);
            const auto found = std::ranges::find(all, *bed_, &LayerWeights::layer);
            return found != all.end() ? found->values : std::span<float>();
        });

    for (const Candidate& one : candidates) {
        Plant plant{.id = one.id, .foot = {one.place.x, 0, one.place.y}};
        const DVec3 normal = stand(plant, heights, one.grid);
        if (normal.y < uprightness_.x || normal.y > uprightness_.y ||
            plant.foot.y < layer_.altitude.low || plant.foot.y > layer_.altitude.high)
            continue;
        const auto id = static_cast<std::uint64_t>(one.id);
        const std::uint32_t chance =
            scramble(scramble(entry_.seed(), static_cast<std::uint32_t>(id >> 32U)),
                     static_cast<std::uint32_t>(id));
        plant.up = leaning(normal, chance);
        plant.yaw = (fractionOf(chance) - 0.5f) * layer_.yawJitter;
        plant.scale =
            layer_.scale.low + (layer_.scale.high - layer_.scale.low) * fractionOf(chance >> 16U);
        plant.share = one.needs / one.offered;
        plants_.push_back(plant);
    }
}

void Grower::addPlaced(const FlatBox& area, Fetcher& fetcher) {
    const DVec2 scale = soil_.flatScale();
    const DVec2 half = soil_.map().extent() / 2.0;
    HeightReader reader(soil_.map().heights, fetcher);
    const FlatBox local = FlatBox{area.low / scale, area.high / scale}.grown(1e-3);
    entry_.edits.placed().forEachNear(local, [&](const PlacedInstance& one) {
        const DVec2 place = one.place * scale;
        if (!area.holds(place) || glm::any(glm::greaterThan(glm::abs(one.place), half)))
            return;
        const DVec2 grid = toGrid(place);
        const TileRef heights = reader.tile(0, cellAt(grid) >> tileShift);
        if (soil_.holes.at(cellAt(grid), &fetcher) || !heights)
            return;
        Plant plant{
            .id = one.id, .foot = {place.x, 0, place.y}, .yaw = one.yaw, .scale = one.scale};
        plant.up = leaning(stand(plant, heights, grid), static_cast<std::uint32_t>(one.id));
        plants_.push_back(plant);
    });
}

double Grower::densityBound(const FlatBox& area) const {
    constexpr std::size_t fewTiles = 256;
    if (densityMap_ == nullptr || densityMap_->stored() != nullptr)
        return layer_.density;
    const Rect texels = texelsOver({densityMap_->size(), soil_.map().samples()},
                                   {toGrid(area.low), toGrid(area.high)});
    if (talus::area(texels.size) > fewTiles * tileSamples)
        return layer_.density;
    // Filtering may round a little past the highest texel.
    return layer_.density * std::min(densityMap_->boundsOfRead(0, texels).high * 1.0001, 1.0);
}

Grower::Candidates Grower::withoutRemoved(Candidates candidates, const FlatBox& area) const {
    std::vector<InstanceId> removed;
    entry_.edits.removed().forEachNear(area, [&](const PlacedInstance& one) {
        if (area.holds(one.place))
            removed.push_back(one.id);
    });
    if (removed.empty())
        return candidates;
    std::ranges::sort(removed);
    return moveToFront(candidates, [&](const Candidate& one) {
        return !std::ranges::binary_search(removed, one.id);
    });
}

Grower::Candidates Grower::offRoads(Candidates candidates, const FlatBox& area) const {
    const std::optional<float> clearance = layer_.roadClearance;
    if (!clearance || candidates.empty())
        return candidates;
    const DVec2 scale = soil_.flatScale();
    const FlatBox local{area.low / scale, area.high / scale};
    soil_.painted.roads->forEachCourse([&](const Course& course) {
        const double distance = course.halfWidth() + *clearance;
        if (course.enters(local.grown(distance)))
            candidates = moveToFront(candidates, [&](const Candidate& one) {
                return !course.passes(one.place / scale, distance);
            });
    });
    return candidates;
}

template <class Read>
Grower::Candidates Grower::thinned(Candidates candidates, const MapGrid& grid,
                                   const Read& read) const {
    const auto multiply = [&](Candidates some, const Rect& texels) {
        Scratch scratch;
        const std::span<const float> values = read(texels, scratch);
        for (Candidate& one : some) {
            if (values.empty()) {
                one.offered = 0;
                continue;
            }
            const DVec2 texel = toTexel(grid, one.grid);
            const IVec2 first(texel);
            const Vec2 within(texel - DVec2(first));
            const float* above = &values[offsetOf(first - texels.corner, texels.size.x)];
            const float* below = above + texels.size.x;
            const float top = above[0] + (above[1] - above[0]) * within.x;
            const float bottom = below[0] + (below[1] - below[0]) * within.x;
            one.offered *= std::min(top + (bottom - top) * within.y, 1.0f);
        }
    };
    if (candidates.empty())
        return candidates;
    // Reading for one alone costs about as much as this many more texels.
    constexpr std::size_t texelsForOne = 128;
    if (const Rect all = texelsOver(grid, samplesAround(candidates));
        area(all.size) <= texelsForOne * candidates.size())
        multiply(candidates, all);
    else
        for (Candidate& one : candidates)
            multiply({&one, 1}, texelsOver(grid, {one.grid, one.grid}));
    return moveToFront(candidates, [](const Candidate& one) { return one.needs < one.offered; });
}

DVec2 Grower::toGrid(const DVec2& place) const {
    const DVec2 cells(lastCell_ + 1);
    return glm::clamp(place * cellsPerMeter_ + cells * 0.5, DVec2(0), cells);
}

DVec2 Grower::toTexel(const MapGrid& grid, const DVec2& sample) const {
    return grid.onSamples ? sample
                          : glm::clamp(grid.toTexel(sample / DVec2(lastCell_ + 1)), DVec2(0),
                                       DVec2(grid.size() - 1));
}

Rect Grower::texelsOver(const MapGrid& grid, const FlatBox& samples) const {
    return spanning(IVec2(toTexel(grid, samples.low)), IVec2(toTexel(grid, samples.high)) + 1);
}

FlatBox Grower::samplesAround(Candidates candidates) {
    FlatBox box{candidates[0].grid, candidates[0].grid};
    for (const Candidate& one : candidates)
        box = box.with({one.grid, one.grid});
    return box;
}

DVec3 Grower::stand(Plant& plant, TileRef tile, const DVec2& grid) const {
    const IVec2 cell = cellAt(grid);
    const DVec2 within = grid - DVec2(cell);
    const CellSurface surface(tile, soil_.map().heights.encoding(), cell);
    const double stretch = soil_.painted.scale.y;
    plant.foot.y = surface.heightAt(within) * stretch;
    const DVec2 slope = surface.riseAt(within) * cellsPerMeter_ * stretch;
    return DVec3(-slope.x, 1, -slope.y) * (1 / std::sqrt(glm::dot(slope, slope) + 1));
}

Vec3 Grower::leaning(const DVec3& normal, std::uint32_t chance) const {
    constexpr Vec3 upright(0, 1, 0);
    if (layer_.alignment == 0 && tilt_ == 0)
        return upright;
    Vec3 up = upright + (Vec3(normal) - upright) * layer_.alignment;
    if (tilt_ > 0) {
        // A point of a square is drawn into the disc, which is then turned to face `up`.
        up = glm::normalize(up);
        const std::uint32_t bits = scramble(chance, 1);
        const Vec2 square = 2.0f * Vec2(fractionOf(bits), fractionOf(bits >> 16U)) - 1.0f;
        const Vec2 disc = tilt_ * square *
                          glm::sqrt(1.0f - 0.5f * Vec2(square.y * square.y, square.x * square.x));
        const Vec3 level(disc.x, 0, disc.y);
        up += level - (up + upright) * (glm::dot(level, up) / (1 + up.y));
    }
    return glm::normalize(up);
}

} // namespace talus
