#include "query/ray_walk.h"

#include <bit>

namespace talus {
namespace {

/// Finite even for zero, so that no product with it is NaN, and small enough for a float.
double inverseOf(double value) {
    return 1 / std::copysign(std::max(std::abs(value), 1e-25), value);
}

DVec2 flat(const DVec3& grid) {
    return {grid.x, grid.z};
}

bool isNearWhole(double value) {
    return std::abs(value - 0.5) > 0.5 - 4 * cellSlack;
}

} // namespace

RayWalk::RayWalk(const TerrainState& terrain)
    : terrain_(&terrain), heights_(&terrain.map().heights), rootLevel_(heights_->rootLevel()) {
    const Interval bounds = heights_->bounds();
    const Encoding& encoding = heights_->encoding();
    const double largest = std::max({-bounds.low, bounds.high, 1e-3f});
    // Slabs gather a few roundings of that size at each level, and vector code decodes in floats.
    crossing_.margin = static_cast<float>(
        largest * 0x1p-14 + (std::abs(encoding.low) + std::abs(encoding.span)) * 0x1p-22);
    tolerance_ = largest * 0x1p-44;
}

bool RayWalk::aim(const DVec3& origin, const DVec3& direction, double from, double to) {
    hit_.reset();
    const DVec3 start = terrain_->grid.toGrid(origin);
    const DVec3 way = terrain_->grid.directionToGrid(direction);
    const DVec3 inverse(inverseOf(way.x), inverseOf(way.y), inverseOf(way.z));
    const Interval bounds = heights_->bounds();
    const DVec2 cells(heights_->size() - 1);
    const DVec3 slack(2 * cellSlack, crossing_.margin, 2 * cellSlack);
    const DVec3 toLow = (DVec3(0, bounds.low, 0) - slack - start) * inverse;
    const DVec3 toHigh = (DVec3(cells.x, bounds.high, cells.y) + slack - start) * inverse;
    const DVec3 enter = glm::min(toLow, toHigh);
    const DVec3 leave = glm::max(toLow, toHigh);
    enter_ = std::max({from, enter.x, enter.y, enter.z});
    length_ = std::min({to, leave.x, leave.y, leave.z}) - enter_;
    start_ = start + way * enter_;
    // From absurdly far away, rounding can leave nothing of the map.
    constexpr double farthest = 1e15;
    if (!(length_ >= 0 && std::abs(start_.x) + std::abs(start_.y) + std::abs(start_.z) < farthest))
        return false;

    way_ = way * length_;
    inverse_ = {inverseOf(way_.x), inverseOf(way_.z)};
    inverseDiagonal_ = inverseOf(way_.x - way_.z);
    reach_ = 1;
    crossing_.mirror = (std::signbit(way_.x) ? 7U : 0U) | (std::signbit(way_.z) ? 56U : 0U);
    depth_ = 0;
    next_ = &heights_->root();
    nextPosition_ = IVec2(0);
    prepareCrossing(rootLevel_ + blockShift);
    return true;
}

/// When the ray enters and leaves a square, seen from above.
inline std::pair<double, double> RayWalk::timesOver(const DVec2& corner, double cells) const {
    const DVec2 toLow = (corner - flat(start_) - cellSlack) * inverse_;
    const DVec2 toHigh = (corner - flat(start_) + (cells + cellSlack)) * inverse_;
    const DVec2 enter = glm::min(toLow, toHigh);
    const DVec2 leave = glm::max(toLow, toHigh);
    return {std::max(std::max(enter.x, enter.y), 0.0),
            std::min(std::min(leave.x, leave.y), reach_)};
}

/// For the board at nextPosition_, whose squares are 2^squareShift cells wide.
inline void RayWalk::prepareCrossing(int squareShift) {
    const double square = 1 << squareShift;
    const double perSquare = 1 / square;
    const DVec2 corner = DVec2(nextPosition_) * (square * blocksPerSide);
    const auto [enter, leave] = timesOver(corner, square * blocksPerSide);
    const double time = std::min(enter, 1.0);
    const DVec3 scale(perSquare, 1, perSquare);
    crossing_.start = (start_ + way_ * time - DVec3(corner.x, 0, corner.y)) * scale;
    crossing_.way = way_ * scale;
    crossing_.inverse = inverse_ * square;
    crossing_.end = static_cast<float>(std::max(leave, -1.0) - time);

    const float from = crossing_.start.z;
    const float to = from + crossing_.way.z * crossing_.end;
    const auto rowAt = [](float z) { return static_cast<int>(std::min(std::max(z, 0.0f), 7.0f)); };
    crossing_.firstRow = rowAt(std::min(from, to) - Crossing::slack);
    crossing_.lastRow = rowAt(std::max(from, to) + Crossing::slack);
}

inline IVec2 RayWalk::takeNearest(std::uint64_t& squares) const {
    const int square = std::countr_zero(squares) ^ static_cast<int>(crossing_.mirror);
    squares &= squares - 1;
    return {square & 7, square >> 3};
}

inline bool RayWalk::pickNextSquare() {
    while (boards_[depth_ - 1].blocks == 0)
        if (--depth_ == 0)
            return false;
    Board& board = boards_[depth_ - 1];
    const IVec2 block = takeNearest(board.blocks);
    const int level = rootLevel_ - blockShift * static_cast<int>(depth_ - 1);
    nextPosition_ = board.position * blocksPerSide + block;
    prepareCrossing(level);

    if (level > 0) {
        next_ = &branchOf(*board.tile).children[offsetOf(block, blocksPerSide)];
        for (int row = crossing_.firstRow; row <= crossing_.lastRow; ++row) {
            const SlabRow& slabs = (*next_)->slabs[static_cast<std::size_t>(row)];
            prefetch(&slabs.riseX);
            prefetch(&slabs.low);
        }
    } else {
        next_ = board.tile;
        next_->visitSamples([&](const auto* samples) {
            for (int row = crossing_.firstRow; row <= crossing_.lastRow + 1; ++row) {
                const auto* first =
                    samples + offsetOf(block * blockCells + IVec2(0, row), tileSide);
                prefetch(first);
                prefetch(first + blockCells);
            }
        });
    }
    return true;
}

/// Watertight, because a hit is a change of side between the ends of the ray's way over a
/// triangle. Those ways overlap, and both ends are given the benefit of the doubt.
inline bool RayWalk::testCell(IVec2 cell) {
    const auto [enter, leave] = timesOver(DVec2(cell), 1);
    const DVec2 start = flat(start_) - DVec2(cell);
    const double atDiagonal = (start.y - start.x) * inverseDiagonal_;
    const double overlap = cellSlack * std::abs(inverseDiagonal_);
    const bool upperFirst = inverseDiagonal_ < 0;

    for (const bool second : {false, true}) {
        const double from = second ? std::max(enter, atDiagonal - overlap) : enter;
        const double to = second ? leave : std::min(leave, atDiagonal + overlap);
        const CellTriangle triangle(*next_, heights_->encoding(), cell, upperFirst != second);
        const auto clearance = [&](double t) {
            return start_.y + way_.y * t - triangle.heightAt(start + flat(way_) * t);
        };
        const double before = clearance(from);
        const double after = clearance(to);
        const double tolerance =
            tolerance_ + (std::abs(triangle.rise.x) + std::abs(triangle.rise.y)) * (cellSlack / 64);
        const double gap = std::max(std::min(before, after), -std::max(before, after));
        if (std::max(gap - tolerance, from - to) > 0)
            continue;
        if (!contains(heights_->size() - 1, cell) || terrain_->holes[cell])
            return false;
        const double share = std::abs(before) <= tolerance ? 0 : before / (before - after);
        reach_ = from + (to - from) * std::min(share, 1.0);
        hit_ = {triangle, glm::clamp(start + flat(way_) * reach_, 0.0, 1.0)};
        return true;
    }
    return false;
}

/// Whether the nearest hit is now known.
inline bool RayWalk::testCells(std::uint64_t cells) {
    while (cells != 0) {
        if (!testCell(nextPosition_ * blockCells + takeNearest(cells)))
            continue;
        // A ray that runs along a grid line has cells on both sides, which come in no useful order.
        // Beside a hole, the side that comes later may have the nearer hit.
        if (terrain_->holes.empty() ||
            !(isNearWhole(hit_->within.x) || isNearWhole(hit_->within.y)))
            return true;
    }
    return false;
}

bool RayWalk::step() {
    const Kernels& kernels = *terrain_->kernels;
    if (blockShift * static_cast<int>(depth_) <= rootLevel_) {
        boards_[depth_++] = {next_, kernels.crossBlocks(crossing_, **next_), nextPosition_};
    } else if (testCells(kernels.crossCells(crossing_, *next_, nextPosition_ & (blocksPerSide - 1),
                                            heights_->encoding()))) {
        return false;
    }
    return pickNextSquare();
}

void RayWalk::finish() {
    while (step()) {
    }
}

/// As far as the slab of the tile there can tell. The finest tiles are seldom in the cache.
inline bool RayWalk::isUnderground(const DVec3& point) const {
    const IVec2 tile = glm::clamp(IVec2(flat(point)), IVec2(0), heights_->size() - 2) >> tileShift;
    const IVec2 block = tile & (blocksPerSide - 1);
    const Slab slab = heights_->tile(blockShift, tile >> blockShift)
                          ->slabs[static_cast<std::size_t>(block.y)][block.x];
    const DVec2 place = flat(point) / double{tileCells} - DVec2(tile - block);
    return point.y + crossing_.margin < slab.riseX * place.x + slab.riseZ * place.y + slab.low;
}

bool RayWalk::surelyHits() const {
    if (!(start_.x >= -1 && start_.z >= -1 && start_.x <= maxSide && start_.z <= maxSide))
        return false;
    const IVec2 cell = glm::clamp(IVec2(flat(start_)), IVec2(0), heights_->size() - 2);
    const SurfacePoint below = pointInCell(*heights_, cell, flat(start_) - DVec2(cell));
    for (const double time : {0.5, 0.25, 0.75, 0.125, 0.875, 0.375, 0.625, 1.0}) {
        const DVec3 point = start_ + way_ * time;
        if (!isUnderground(point))
            continue;
        const IVec2 other(flat(point));
        return start_.y > below.height() + crossing_.margin &&
               !terrain_->holes.anyNear(spanning(glm::min(cell, other), glm::max(cell, other)));
    }
    return false;
}

} // namespace talus
