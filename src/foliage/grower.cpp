#include "foliage/grower.h"

#include "base/scramble.h"
#include "base/trigonometry.h"
#include "heights/cell_surface.h"

namespace talus {
namespace {

constexpr Vec3 upright(0, 1, 0);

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

double steepnessOf(float degrees) {
    if (degrees < 0 || degrees >= 90)
        return degrees < 0 ? -1 : infinity;
    const DVec2 turn = cosineAndSine(degrees);
    return turn.y * turn.y / (turn.x * turn.x);
}

} // namespace

Grower::Grower(const Soil& soil, const FoliageEntry& entry)
    : soil_(soil),
      entry_(entry),
      layer_(*entry.layer),
      densityMap_(Internals::of(layer_.densityMap).get()),
      encoding_(soil.map().heights.encoding()),
      cellsPerMeter_(1.0 / (soil.map().spacing * soil.flatScale())),
      lastCell_(soil.map().cells() - 1),
      // Ground of exactly 45 degrees is within both 0 to 45 and 45 to 90.
      steepness_(steepnessOf(layer_.slope.low) * (1 - 1e-12),
                 steepnessOf(layer_.slope.high) * (1 + 1e-12)),
      leans_(layer_.alignment > 0 || layer_.tiltJitter > 0),
      pattern_(entry.seed(), chooseSettle(soil.hooks)) {
    const DVec2 tilt = cosineAndSine(layer_.tiltJitter);
    tilt_ = static_cast<float>(tilt.y / tilt.x);
    if (layer_.growsOn)
        if (const Result<std::size_t> index = soil.painted.surface.indexOf(*layer_.growsOn))
            bed_ = *index;
}

void Grower::grow(const FlatBox& area, Fetcher& fetcher, const Visit& visit) {
    const auto handOver = [&] {
        if (plantCount_ > 0)
            visit({plants_.data(), std::exchange(plantCount_, 0)});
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
    const Spots spots = pattern_.list(block, densityBound(block));
    for (Spot& spot : spots) {
        spot.grid = toGrid(spot.place);
        spot.offered = layer_.density;
    }
    const Rect tiles =
        spanning(cellAt(toGrid(block.low)) >> tileShift, cellAt(toGrid(block.high)) >> tileShift);
    growByTile(offRoads(withoutRemoved(spots, block), block), tiles, fetcher);
}

void Grower::growByTile(Spots spots, const Rect& tiles, Fetcher& fetcher) {
    if (spots.empty())
        return;
    if (tiles.size == IVec2(1)) {
        growOnTile(spots, tiles.corner, fetcher);
        return;
    }
    const int axis = tiles.size.x > tiles.size.y ? 0 : 1;
    Rect first = tiles;
    Rect second = tiles;
    first.size[axis] /= 2;
    second.corner[axis] += first.size[axis];
    second.size[axis] -= first.size[axis];
    const double border = second.corner[axis] * tileCells;
    const Spots before =
        moveToFront(spots, [&](const Spot& one) { return one.grid[axis] < border; });
    growByTile(before, first, fetcher);
    growByTile(spots.subspan(before.size()), second, fetcher);
}

void Grower::growOnTile(Spots spots, IVec2 tile, Fetcher& fetcher) {
    const Painted& painted = soil_.painted;
    const MapGrid& paintGrid = painted.surface.paintGrid;
    const MapGrid densityGrid(layer_.densityMap.size(), soil_.map().samples());

    HeightReader reader(soil_.map().heights, fetcher);
    const TileRef heights = reader.tile(0, tile);
    const BitGrid::Shared holes = soil_.holes.empty() ? nullptr : soil_.holes.tile(tile, &fetcher);
    if (densityMap_ != nullptr && densityMap_->stored() != nullptr)
        densityMap_->fetch(0, texelsOver(densityGrid, samplesAround(spots)), fetcher);
    if (bed_)
        fetchWeights(painted, paintGrid, 0, texelsOver(paintGrid, samplesAround(spots)), fetcher);
    if (fetcher.missedAny())
        return;

    if (holes)
        spots = moveToFront(
            spots, [&](const Spot& one) { return !BitGrid::isSet(holes.get(), cellAt(one.grid)); });
    if (densityMap_ != nullptr)
        spots = thinned(spots, densityGrid, [&](const Rect& texels, Scratch& scratch) {
            const std::span<float> values = scratch.take<float>(area(texels.size));
            densityMap_->read(0, texels, values);
            return values;
        });
    if (bed_)
        spots = thinned(spots, paintGrid, [&](const Rect& texels, Scratch& scratch) {
            const auto all = computeWeights(painted, paintGrid, 0, texels, scratch);
            const auto found = std::ranges::find(all, *bed_, &LayerWeights::layer);
            return found != all.end() ? found->values : std::span<float>();
        });

    Plant* plant = makeRoom(spots.size());
    for (const Spot& one : spots) {
        const auto [height, slope] = footholdAt(heights, one.grid);
        const double steepness = glm::dot(slope, slope);
        if (steepness < steepness_.x || steepness > steepness_.y || height < layer_.altitude.low ||
            height > layer_.altitude.high)
            continue;
        const auto id = static_cast<std::uint64_t>(one.id);
        const std::uint32_t chance =
            scramble(scramble(entry_.seed(), static_cast<std::uint32_t>(id >> 32U)),
                     static_cast<std::uint32_t>(id));
        *plant++ = {.id = one.id,
                    .foot = {one.place.x, height, one.place.y},
                    .up = leans_ ? leaning(slope, chance) : upright,
                    .yaw = (fractionOf(chance) - 0.5f) * layer_.yawJitter,
                    .scale = layer_.scale.low +
                             (layer_.scale.high - layer_.scale.low) * fractionOf(chance >> 16U),
                    .share = one.needs / one.offered};
    }
    plantCount_ = static_cast<std::size_t>(plant - plants_.data());
}

Plant* Grower::makeRoom(std::size_t count) {
    plants_.resize(std::max(plants_.size(), plantCount_ + count));
    return plants_.data() + plantCount_;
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
        const auto [height, slope] = footholdAt(heights, grid);
        *makeRoom(1) = {.id = one.id,
                        .foot = {place.x, height, place.y},
                        .up = leaning(slope, static_cast<std::uint32_t>(one.id)),
                        .yaw = one.yaw,
                        .scale = one.scale};
        ++plantCount_;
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

Grower::Spots Grower::withoutRemoved(Spots spots, const FlatBox& area) const {
    std::vector<InstanceId> removed;
    entry_.edits.removed().forEachNear(area, [&](const PlacedInstance& one) {
        if (area.holds(one.place))
            removed.push_back(one.id);
    });
    if (removed.empty())
        return spots;
    std::ranges::sort(removed);
    return moveToFront(
        spots, [&](const Spot& one) { return !std::ranges::binary_search(removed, one.id); });
}

Grower::Spots Grower::offRoads(Spots spots, const FlatBox& area) const {
    const std::optional<float> clearance = layer_.roadClearance;
    if (!clearance || spots.empty())
        return spots;
    const DVec2 scale = soil_.flatScale();
    const FlatBox local{area.low / scale, area.high / scale};
    soil_.painted.roads->forEachCourse([&](const Course& course) {
        const double distance = course.halfWidth() + *clearance;
        if (course.enters(local.grown(distance)))
            spots = moveToFront(spots, [&](const Spot& one) {
                return !course.passes(one.place / scale, distance);
            });
    });
    return spots;
}

template <class Read>
Grower::Spots Grower::thinned(Spots spots, const MapGrid& grid, const Read& read) const {
    const auto multiply = [&](Spots some, const Rect& texels) {
        Scratch scratch;
        const std::span<const float> values = read(texels, scratch);
        for (Spot& one : some) {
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
    if (spots.empty())
        return spots;
    // Reading for one alone costs about as much as this many more texels.
    constexpr std::size_t texelsForOne = 128;
    if (const Rect all = texelsOver(grid, samplesAround(spots));
        area(all.size) <= texelsForOne * spots.size())
        multiply(spots, all);
    else
        for (Spot& one : spots)
            multiply({&one, 1}, texelsOver(grid, {one.grid, one.grid}));
    return moveToFront(spots, [](const Spot& one) { return one.needs < one.offered; });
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

FlatBox Grower::samplesAround(Spots spots) {
    FlatBox box{spots[0].grid, spots[0].grid};
    for (const Spot& one : spots)
        box = box.with({one.grid, one.grid});
    return box;
}

TALUS_ALWAYS_INLINE Grower::Foothold Grower::footholdAt(TileRef tile, const DVec2& grid) const {
    const IVec2 cell = cellAt(grid);
    const DVec2 within = grid - DVec2(cell);
    const CellSurface surface(tile, encoding_, cell);
    const double stretch = soil_.painted.scale.y;
    return {surface.heightAt(within) * stretch, surface.riseAt(within) * cellsPerMeter_ * stretch};
}

Vec3 Grower::leaning(const DVec2& slope, std::uint32_t chance) const {
    // Here a direction is how far it goes sideways for each metre up.
    Vec2 lean = -Vec2(slope) * layer_.alignment;
    if (tilt_ > 0) {
        // A point of a square is drawn into the disc.
        const std::uint32_t bits = scramble(chance, 1);
        const Vec2 square = 2.0f * Vec2(fractionOf(bits), fractionOf(bits >> 16U)) - 1.0f;
        lean += tilt_ * square *
                glm::sqrt(1.0f - 0.5f * Vec2(square.y * square.y, square.x * square.x));
    }
    return glm::normalize(Vec3(lean.x, 1, lean.y));
}

} // namespace talus
