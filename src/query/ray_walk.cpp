#include "query/ray_walk.h"

#include <bit>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

int variant;
namespace talus {
namespace {

// Which of two numbers wins is as good as random here, and GCC turns std::max into a branch.
#ifdef __SSE2__
double larger(double a, double b) {
    return _mm_cvtsd_f64(_mm_max_pd(_mm_set1_pd(a), _mm_set1_pd(b)));
}
double smaller(double a, double b) {
    return _mm_cvtsd_f64(_mm_min_pd(_mm_set1_pd(a), _mm_set1_pd(b)));
}
#else
double larger(double a, double b) {
    return a > b ? a : b;
}
double smaller(double a, double b) {
    return a < b ? a : b;
}
#endif

double twoToThe(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52U);
}

/// Finite even for zero, so that no product with it is NaN, and small enough for a float.
double inverseOf(double value) {
    return 1 / std::copysign(larger(std::abs(value), 1e-25), value);
}

DVec2 flat(const DVec3& grid) {
    return {grid.x, grid.z};
}

bool isNearWhole(double value) {
    return std::abs(value - 0.5) > 0.5 - 4 * cellSlack;
}

} // namespace

bool RayWalk::aim(const DVec3& origin, const DVec3& direction, double from, double to) {
    hit_.reset();
    crossing_.margin = heights_->rounding();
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
    enter_ = larger(larger(from, enter.x), larger(enter.y, enter.z));
    length_ = smaller(smaller(to, leave.x), smaller(leave.y, leave.z)) - enter_;
    start_ = start + way * enter_;
    way_ = way * length_;
    // From absurdly far away, rounding can leave nothing of the map.
    const double extent = std::abs(start_.x) + std::abs(start_.z) + std::abs(way_.x) + std::abs(way_.z);
    if (!(length_ >= 0 && extent < 8.0 * maxSide && std::abs(start_.y) + std::abs(way_.y) < 1e15))
        return false;

    inverse_ = {inverseOf(way_.x), inverseOf(way_.z)};
    inverseDiagonal_ = inverseOf(way_.x - way_.z);
    reach_ = 1;
    crossing_.mirror = 7U * unsigned{std::signbit(way_.x)} | 56U * unsigned{std::signbit(way_.z)};
    level_ = heights_->rootLevel();
    tile_ = heights_->root();
    position_ = IVec2(0);
    prepareCrossing();
    return true;
}

/// When the ray enters and leaves a square, seen from above.
inline std::pair<double, double> RayWalk::timesOver(const DVec2& corner, double cells) const {
    const DVec2 toLow = (corner - flat(start_) - cellSlack) * inverse_;
    const DVec2 toHigh = (corner - flat(start_) + (cells + cellSlack)) * inverse_;
    return {larger(larger(smaller(toLow.x, toHigh.x), 0), smaller(toLow.y, toHigh.y)),
            smaller(smaller(larger(toLow.x, toHigh.x), reach_), larger(toLow.y, toHigh.y))};
}

inline void RayWalk::prepareCrossing() {
    const double square = twoToThe(level_ + blockShift);
    const double perSquare = twoToThe(-level_ - blockShift);
    const DVec2 corner(position_ << (level_ + tileShift));
    const auto [enter, leave] = timesOver(corner, square * blocksPerSide);
    const double time = smaller(enter, reach_);
    const double end = larger(leave, time) - time;
    const DVec3 scale(perSquare, 1, perSquare);
    const DVec3 way = way_ * scale;
    const DVec3 start = (start_ - DVec3(corner.x, 0, corner.y)) * scale + way * time;
    crossing_.start = start;
    crossing_.way = way;
    crossing_.inverse = inverse_ * square;
    crossing_.end = static_cast<float>(end);

    const double lastZ = start.z + way.z * end;
    const auto rowAt = [](double z) { return std::min(std::max(static_cast<int>(z), 0), 7); };
    crossing_.firstRow = rowAt(smaller(start.z, lastZ) - Crossing::slack);
    crossing_.lastRow = rowAt(larger(start.z, lastZ) + Crossing::slack);
}

inline IVec2 RayWalk::takeNearest(std::uint64_t& squares) const {
    const int square = std::countr_zero(squares) ^ static_cast<int>(crossing_.mirror);
    squares &= squares - 1;
    return {square & 7, square >> 3};
}

inline bool RayWalk::pickNextBoard() {
    auto index = static_cast<unsigned>(std::max(level_, 0)) / blockShift;
    while (boards_[index].blocks == 0)
        if (static_cast<int>(++index) * blockShift > heights_->rootLevel())
            return false;
    Board& board = boards_[index];
    const IVec2 block = takeNearest(board.blocks);
    level_ = (static_cast<int>(index) - 1) * blockShift;
    tile_ = level_ < 0 ? board.tile : branchOf(board.tile).children[blockIndex(block)];
    position_ = board.position * blocksPerSide + block;
    prepareCrossing();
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
        const double from = second ? larger(enter, atDiagonal - overlap) : enter;
        const double to = second ? leave : smaller(leave, atDiagonal + overlap);
        const CellTriangle triangle(tile_, heights_->encoding(), cell, upperFirst != second);
        const auto clearance = [&](double t) {
            return start_.y + way_.y * t - triangle.heightAt(start + flat(way_) * t);
        };
        const double before = clearance(from);
        const double after = clearance(to);
        const double tolerance =
            heights_->rounding() * 0x1p-30 + (std::abs(triangle.rise.x) + std::abs(triangle.rise.y)) * (cellSlack / 64);
        const double gap = larger(smaller(before, after), -larger(before, after));
        if (larger(gap - tolerance, from - to) > 0)
            continue;
        if (!contains(heights_->size() - 1, cell) || terrain_->holes[cell])
            return false;
        const double share = std::abs(before) <= tolerance ? 0 : before / (before - after);
        reach_ = from + (to - from) * smaller(share, 1.0);
        hit_ = {triangle, glm::clamp(start + flat(way_) * reach_, 0.0, 1.0)};
        return true;
    }
    return false;
}

/// Whether the nearest hit is now known.
inline bool RayWalk::testCells(std::uint64_t cells) {
    while (cells != 0) {
        if (!testCell(position_ * blockCells + takeNearest(cells)))
            continue;
        // A ray that runs along a grid line has cells on both sides, which come in no useful order.
        // Beside a hole, the side that comes later may have the nearer hit.
        if (terrain_->holes.empty() ||
            !(isNearWhole(hit_->within.x) || isNearWhole(hit_->within.y)))
            return true;
    }
    return false;
}

/// False when the walk has ended.
inline bool RayWalk::testBoard() {
    const Kernels& kernels = *terrain_->kernels;
    if (level_ >= 0)
        boards_[static_cast<unsigned>(level_) / blockShift] = {
            tile_, kernels.crossBlocks(crossing_, *tile_), position_};
    else if (testCells(kernels.crossCells(crossing_, tile_, position_ & (blocksPerSide - 1),
                                          heights_->encoding())))
        return false;
    return pickNextBoard();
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
        if (level_ > 0)
            prefetch(&branchOf(tile_).children[blockIndex({0, row})]);
    }
}

/// Asks for the samples of a finest tile from where the ray enters its slab, so that they arrive
/// together with the tile's own slabs and not after them.
inline void RayWalk::prefetchLikelyCells() const {
    const IVec2 block = position_ & (blocksPerSide - 1);
    const Slab slab = boards_[1].tile->slabs[static_cast<std::size_t>(block.y)][block.x];
    const Vec3 untilt(-slab.riseX / blocksPerSide, 1, -slab.riseZ / blocksPerSide);
    const float over = glm::dot(crossing_.start + Vec3(block.x, 0, block.y) * 8.0f, untilt) - slab.high;
    const double sink = larger(-glm::dot(crossing_.way, untilt), 1e-20);
    const auto time = static_cast<float>(smaller(larger(over / sink, 0), crossing_.end));

    // In 1/256 cells. A stride is a row, or half a cache line along one.
    const Vec2 way(crossing_.way.x, crossing_.way.z);
    const IVec2 stride(way * static_cast<float>(256 / larger(larger(std::abs(way.x) / 8, std::abs(way.y)), 1e-20)));
    IVec2 place = IVec2((Vec2(crossing_.start.x, crossing_.start.z) + way * time) * (blockCells * 256.0f)) + 128 - stride;
    tile_.visitSamples([&](const auto* samples) {
        for (int i = 0; i < (variant == 3 ? 10 : 24); ++i, place += stride)
            prefetch(samples + offsetOf((place >> 8) & (tileCells - 1), tileSide));
    });
}

bool RayWalk::step() {
    const bool more = testBoard();
    if (more)
        prefetchBoard();
    return more;
}

void RayWalk::finish() {
    while (testBoard()) {
        if (variant == 1 ? level_ > 0 : variant == 5 ? true : variant >= 2 && level_ >= 0)
            prefetchBoard();
        if (level_ == 0 && (variant == 3 || variant == 4))
            prefetchLikelyCells();
    }
}

/// Under that of the finest tile there, which a branch holds: those are likely to be in the cache.
inline double RayWalk::depthUnderSlab(const DVec3& point) const {
    const IVec2 tile = glm::clamp(IVec2(flat(point)), IVec2(0), heights_->size() - 2) >> tileShift;
    const IVec2 block = tile & (blocksPerSide - 1);
    const Slab slab = heights_->tile(blockShift, tile >> blockShift)
                          ->slabs[static_cast<std::size_t>(block.y)][block.x];
    const DVec2 place = flat(point) / double{tileCells} - DVec2(tile - block);
    return slab.riseX * place.x + slab.riseZ * place.y + slab.low - point.y;
}

bool RayWalk::surelyHits() const {
    const IVec2 cell = glm::clamp(IVec2(flat(start_)), IVec2(0), heights_->size() - 2);
    heights_->tile(0, cell >> tileShift).visitSamples([&](const auto* samples) {
        prefetch(samples + offsetOf(cell & (tileCells - 1), tileSide));
        prefetch(samples + offsetOf((cell & (tileCells - 1)) + 1, tileSide));
    });
    for (const double time : {0.5, 0.25, 0.75, 0.125, 0.875, 0.375, 0.625, 1.0}) {
        const DVec3 point = start_ + way_ * time;
        if (depthUnderSlab(point) <= crossing_.margin)
            continue;
        const IVec2 other(flat(point));
        const SurfacePoint below = pointInCell(*heights_, cell, flat(start_) - DVec2(cell));
        return start_.y > below.height() + crossing_.margin &&
               !terrain_->holes.anyNear(spanning(glm::min(cell, other), glm::max(cell, other)));
    }
    return false;
}

} // namespace talus
