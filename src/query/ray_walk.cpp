#include "query/ray_walk.h"

#include "base/prefetch.h"

#include <bit>

namespace talus {
namespace {

/// More would wait longer for memory than they save.
constexpr int likelyStrides = 16;

/// Finite even for zero, so that no product with it is NaN, and small enough for a float.
template <class Number>
Number inverseOf(Number value) {
    return 1 / (value + std::copysign(static_cast<Number>(1e-27), value));
}

/// Which of two numbers wins is as good as random here, and this form compiles without a branch.
template <class Number>
Number larger(Number a, Number b) {
    return a > b ? a : b;
}

template <class Number>
Number smaller(Number a, Number b) {
    return a < b ? a : b;
}

float twoToThe(int exponent) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(127 + exponent) << 23U);
}

bool isNearGridLine(double within) {
    return std::abs(within - 0.5) > 0.5 - 4 * cellSlack;
}

} // namespace

bool RayWalk::aim(const TerrainState& terrain, const DVec3& origin, const DVec3& direction,
                  double from, double to) {
    terrain_ = &terrain;
    heights_ = &terrain.map().heights;
    fetcher_ = nullptr;
    const GridPlacement& grid = terrain.grid;
    const DVec3 start = grid.fromWorld * (origin - grid.position) + grid.center;
    const DVec3 way = grid.fromWorld * direction;
    const DVec3 inverse(inverseOf(way.x), inverseOf(way.y), inverseOf(way.z));
    const auto clip = [&](double low, double high, double perUnit) {
        from = larger(from, smaller(low * perUnit, high * perUnit));
        to = smaller(to, larger(low * perUnit, high * perUnit));
    };
    // A ray's heights are only as exact as the coordinates that they come from.
    const DVec3 toHeight =
        glm::abs(DVec3(grid.fromWorld[0].y, grid.fromWorld[1].y, grid.fromWorld[2].y));
    const double halfMap = grid.center.x * grid.step.x + grid.center.z * grid.step.z;
    tolerance_ = heights_->rounding() * 0x1p-30 +
                 (glm::dot(toHeight, glm::abs(origin) + halfMap) + std::abs(start.y)) * 0x1p-48;
    const double margin = heights_->rounding() + tolerance_;
    const Interval bounds = heights_->bounds();
    clip(-2 * cellSlack - start.x, 2 * (grid.center.x + cellSlack) - start.x, inverse.x);
    clip(-2 * cellSlack - start.z, 2 * (grid.center.z + cellSlack) - start.z, inverse.z);
    clip(bounds.low - margin - start.y, bounds.high + margin - start.y, inverse.y);

    hit_.reset();
    skipped_ = from;
    reach_ = to - from;
    start_ = {start.x + way.x * from, start.z + way.z * from};
    startHeight_ = start.y + way.y * from;
    const double cellsCrossed = (std::abs(way.x) + std::abs(way.z)) * reach_;
    // From absurdly far away, rounding can leave nothing of the map.
    const double extent = std::abs(start_.x) + std::abs(start_.y) + cellsCrossed +
                          (std::abs(startHeight_) + std::abs(way.y) * reach_) * 1e-7;
    if (!(reach_ >= 0 && extent < 8.0 * maxSide))
        return false;

    way_ = {way.x, way.z};
    climb_ = way.y;
    inverse_ = {inverse.x, inverse.z};
    floatWay_ = way_;
    floatInverse_ = inverse_;
    drift_ = static_cast<float>(cellsCrossed * 0x1p-20);
    crossing_.start.y = static_cast<float>(startHeight_);
    crossing_.way.y = static_cast<float>(climb_);
    crossing_.begin = 0;
    crossing_.end = static_cast<float>(reach_);
    crossing_.margin = static_cast<float>(margin);
    crossing_.mirror = 7U * unsigned{std::signbit(way.x)} | 56U * unsigned{std::signbit(way.z)};

    level_ = heights_->rootLevel();
    tile_ = heights_->root();
    position_ = IVec2(0);
    slab_ = {0, 0, bounds.low, bounds.high};
    return true;
}

/// When the ray comes into the board's slab, and leaves it.
inline Interval RayWalk::timesInSlab() const {
    const Crossing& ray = crossing_;
    const Vec2 rise = Vec2(slab_.riseX, slab_.riseZ) / float{blocksPerSide};
    const Vec2 corner((position_ & (blocksPerSide - 1)) * blocksPerSide);
    const float over =
        ray.start.y - rise.x * (ray.start.x + corner.x) - rise.y * (ray.start.z + corner.y);
    const float perMeter = inverseOf(ray.way.y - rise.x * ray.way.x - rise.y * ray.way.z);
    const float margin = ray.margin + (std::abs(rise.x) + std::abs(rise.y)) * ray.slack;
    const float toLow = (slab_.low - margin - over) * perMeter;
    const float toHigh = (slab_.high + margin - over) * perMeter;
    return {smaller(toLow, toHigh), larger(toLow, toHigh)};
}

inline void RayWalk::prepareCrossing() {
    Crossing& ray = crossing_;
    const float square = twoToThe(level_ + blockShift);
    const float perSquare = twoToThe(-level_ - blockShift);
    const int shift = level_ + tileShift;
    ray.start.x = static_cast<float>(start_.x - (position_.x << shift)) * perSquare;
    ray.start.z = static_cast<float>(start_.y - (position_.y << shift)) * perSquare;
    ray.way.x = floatWay_.x * perSquare;
    ray.way.z = floatWay_.y * perSquare;
    ray.inverse = floatInverse_ * square;
    ray.slack = 0x1p-16f + drift_ * perSquare;

    // Only the rows matter that it crosses while it is over the board and within the board's slab.
    const float toLeft = (-ray.slack - ray.start.x) * ray.inverse.x;
    const float toRight = (blocksPerSide + ray.slack - ray.start.x) * ray.inverse.x;
    Interval times{smaller(toLeft, toRight), larger(toLeft, toRight)};
    // A branch's slab is too thick to save what it costs, unless the branch may be missing.
    if (level_ <= 0 || !tile_) {
        const Interval inSlab = timesInSlab();
        times = {larger(times.low, inSlab.low), smaller(times.high, inSlab.high)};
    }
    const auto onRay = [&](float time) { return smaller(larger(time, ray.begin), ray.end); };
    enter_ = onRay(times.low);
    const float leave = onRay(times.high);
    const float from = ray.start.z + ray.way.z * enter_;
    const float to = ray.start.z + ray.way.z * leave;
    ray.firstRow = larger(static_cast<int>(smaller(from, to) - ray.slack), 0);
    ray.lastRow = smaller(static_cast<int>(larger(from, to) + ray.slack), blocksPerSide - 1);
}

inline IVec2 RayWalk::takeNearest(std::uint64_t& squares) const {
    const int square = std::countr_zero(squares) ^ static_cast<int>(crossing_.mirror);
    squares &= squares - 1;
    return {square & 7, square >> 3};
}

inline bool RayWalk::pickNextBoard(Board* board, int level) {
    for (; board->blocks == 0; ++board)
        if (level += blockShift; level > heights_->rootLevel())
            return false;
    const IVec2 block = takeNearest(board->blocks);
    level_ = level - blockShift;
    tile_ = level == 0 ? board->tile : branchOf(board->tile).children[blockIndex(block)];
    position_ = board->position * blocksPerSide + block;
    slab_ = board->tile->slabs[static_cast<std::size_t>(block.y)][block.x];
    return true;
}

/// Watertight, because a hit is a change of side along the ray's way over the cell. The ways over
/// neighbours overlap, and their ends are given the benefit of the doubt.
inline bool RayWalk::testCell(IVec2 cell) {
    const CellSurface surface(tile_, heights_->encoding(), cell);
    const DVec2 start = start_ - DVec2(cell);
    const DVec2 toLow = (-cellSlack - start) * inverse_;
    const DVec2 toHigh = (1 + cellSlack - start) * inverse_;
    const double enter = larger(larger(smaller(toLow.x, toHigh.x), smaller(toLow.y, toHigh.y)),
                                double{crossing_.begin});
    const double leave =
        smaller(smaller(larger(toLow.x, toHigh.x), larger(toLow.y, toHigh.y)), reach_);
    const double atDiagonal = (start.y - start.x) * inverseOf(way_.x - way_.y);
    const std::array times{enter, larger(smaller(atDiagonal, leave), enter), leave};

    std::array<double, 3> gaps{}; // From the surface to the ray, which is straight between them.
    for (std::size_t i = 0; i < gaps.size(); ++i)
        gaps[i] = startHeight_ + climb_ * times[i] - surface.heightAt(start + way_ * times[i]);
    const double tolerance = tolerance_ + (std::abs(surface.rise.x) + std::abs(surface.rise.y) +
                                           std::abs(surface.twist)) *
                                              (cellSlack / 64);
    const double side = std::copysign(1.0, gaps[0]);
    const double nearest = smaller(smaller(side * gaps[0], side * gaps[1]), side * gaps[2]);
    if (larger(nearest - tolerance, enter - leave) > 0 || !contains(heights_->size() - 1, cell) ||
        terrain_->holes.at(cell, fetcher_))
        return false;

    reach_ = enter;
    if (side * gaps[0] > tolerance) {
        const std::size_t part{side * gaps[1] > tolerance};
        const double share = gaps[part] / (gaps[part] - gaps[part + 1]);
        reach_ = smaller(times[part] + (times[part + 1] - times[part]) * share, times[part + 1]);
    }
    hit_ = {cell, glm::clamp(start + way_ * reach_, 0.0, 1.0), surface};
    return true;
}

/// Whether the nearest hit is now known.
inline bool RayWalk::testCells(std::uint64_t cells) {
    while (cells != 0) {
        if (!testCell(position_ * blockCells + takeNearest(cells)))
            continue;
        // A ray that runs along a grid line has cells on both sides, which come in no useful order.
        // Beside a hole, the side that comes later may have the nearer hit.
        if (terrain_->holes.empty() ||
            !(isNearGridLine(hit_->within.x) || isNearGridLine(hit_->within.y)))
            return true;
    }
    return false;
}

/// False when the walk has ended.
inline bool RayWalk::testBoard() {
    const QueryKernels& kernels = *terrain_->kernels;
    if (level_ < 0)
        return !testCells(kernels.crossCells(crossing_, tile_, position_ & (blocksPerSide - 1),
                                             heights_->encoding())) &&
               pickNextBoard(boards_.data(), 0);
    Board& board = boards_[static_cast<unsigned>(level_) / blockShift];
    board = {tile_, kernels.crossBlocks(crossing_, *tile_), position_};
    return pickNextBoard(&board, level_);
}

inline void RayWalk::prefetchBoard() const {
    if (level_ < 0) {
        const IVec2 corner = (position_ & (blocksPerSide - 1)) * blockCells;
        tile_.visitSamples([&](const auto* samples) {
            for (int row = crossing_.firstRow; row <= crossing_.lastRow + 1; ++row) {
                prefetch(samples + offsetOf(corner + IVec2(0, row), tileSide));
                prefetch(samples + offsetOf(corner + IVec2(blockCells, row), tileSide));
            }
        });
        return;
    }
    for (int row = crossing_.firstRow; row <= crossing_.lastRow; ++row) {
        prefetch(&tile_->slabs[static_cast<std::size_t>(row)].riseX);
        prefetch(&tile_->slabs[static_cast<std::size_t>(row)].low);
    }
}

/// Asks for the samples of a finest tile from where the ray enters the tile's slab, so that they
/// arrive together with the slabs of its blocks and not after them.
inline void RayWalk::prefetchLikelyCells() const {
    const Crossing& ray = crossing_;
    const Vec2 way(ray.way.x, ray.way.z);
    const Vec2 first = Vec2(ray.start.x, ray.start.z) + way * enter_;

    // In 1/256 cells. A stride is a row, or a block along one.
    const IVec2 stride(
        way * (256 * smaller(std::abs(ray.inverse.x) * blockCells, std::abs(ray.inverse.y))));
    IVec2 place = IVec2(first * (blockCells * 256.0f)) + 128 - stride;
    tile_.visitSamples([&](const auto* samples) {
        for (int i = 0; i < likelyStrides; ++i, place += stride)
            prefetch(samples + offsetOf((place >> 8) & (tileCells - 1), tileSide));
    });
}

void RayWalk::beginSteps() {
    prepareCrossing();
}

bool RayWalk::step() {
    if (!testBoard())
        return false;
    prepareCrossing();
    prefetchBoard();
    return true;
}

void RayWalk::finishStreamed(Fetcher& fetcher) {
    fetcher_ = &fetcher;
    HeightReader reader(*heights_, fetcher);
    do {
        prepareCrossing();
        if (!tile_)
            tile_ = reader.storedTile(level_, position_);
        if (!tile_) {
            // Floats may have it enter a little late.
            reach_ = std::min(enter_ * (1 - 0x1p-16), reach_);
            break;
        }
    } while (testBoard());
    // A page of holes that was missed has passed for solid ground.
    if (fetcher.missedAny())
        hit_.reset();
}

void RayWalk::finish(Fetcher& fetcher) {
    if (terrain_->isShapeStreamed()) [[unlikely]] {
        finishStreamed(fetcher);
        return;
    }
    do {
        prepareCrossing();
        if (level_ == 0) {
            prefetchBoard();
            prefetchLikelyCells();
        }
    } while (testBoard());
}

/// How far the ground is above the ray, at least and at most. It reads only a branch, which is more
/// likely to be in the cache than a finest tile.
inline std::pair<double, double> RayWalk::depthAt(double time) const {
    const DVec2 place = start_ + way_ * time;
    const IVec2 tile = cellAt(place) >> tileShift;
    const IVec2 block = tile & (blocksPerSide - 1);
    const Slab slab = heights_->tile(blockShift, tile >> blockShift)
                          ->slabs[static_cast<std::size_t>(block.y)][block.x];
    const DVec2 inBranch = place / double{tileCells} - DVec2(tile - block);
    const double plane =
        slab.riseX * inBranch.x + slab.riseZ * inBranch.y - (startHeight_ + climb_ * time);
    return {plane + slab.low, plane + slab.high};
}

inline IVec2 RayWalk::cellAt(const DVec2& place) const {
    return glm::clamp(IVec2(place), IVec2(0), heights_->size() - 2);
}

inline double RayWalk::exactDepthAt(double time) const {
    const DVec2 place = start_ + way_ * time;
    const IVec2 cell = cellAt(place);
    const CellSurface surface(heights_->tile(0, cell >> tileShift), heights_->encoding(), cell);
    return surface.heightAt(place - DVec2(cell)) - (startHeight_ + climb_ * time);
}

bool RayWalk::surelyHits() const {
    const auto crossesBefore = [&](double time) {
        const IVec2 first = cellAt(start_);
        const IVec2 last = cellAt(start_ + way_ * time);
        return exactDepthAt(0) < -crossing_.margin &&
               !terrain_->holes.anyNear(spanning(glm::min(first, last), glm::max(first, last)));
    };

    double likeliest = 0;
    double deepest = 0;
    for (const double share : {0.25, 0.75, 0.5, 0.1, 0.9, 0.03, 0.97, 1.0}) {
        const auto [least, most] = depthAt(share * reach_);
        if (least > crossing_.margin)
            return crossesBefore(share * reach_);
        likeliest = least + most > deepest ? share * reach_ : likeliest;
        deepest = larger(least + most, deepest);
    }
    return likeliest > 0 && exactDepthAt(likeliest) > crossing_.margin && crossesBefore(likeliest);
}

} // namespace talus
