// The queries' kernels in vector code. Highway compiles this file once for each instruction set.

#include "base/prefetch.h"
#include "simd/query_kernels.h"

#include <cstring>

// Eight lanes are enough, and the oldest sets gain nothing over the portable code.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
#define HWY_TARGET_INCLUDE "simd/query_highway.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE { // NOLINT(readability-identifier-naming)
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, blocksPerSide> floats;
constexpr hn::RebindToSigned<decltype(floats)> ints;
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

/// A ray, set up to be tested against some neighbouring squares of any row at once.
class Lanes {
public:
    HWY_INLINE Lanes(const Crossing& ray, std::size_t firstColumn)
        : ray_(ray),
          firstColumn_(static_cast<unsigned>(firstColumn)),
          laneMask_(static_cast<unsigned>(hn::Lanes(floats)) - 1),
          x_(hn::Iota(floats, static_cast<int>(firstColumn)) - all(ray.start.x)) {
        setTimes(x_, ray.inverse.x, enter_, leave_);
        enter_ = hn::Max(enter_, all(ray.begin));
        leave_ = hn::Min(leave_, all(ray.end));
        for (std::size_t row = 0; row < blocksPerSide; row += hn::Lanes(floats)) {
            Floats enter;
            Floats leave;
            setTimes(hn::Iota(floats, static_cast<int>(row)) - all(ray.start.z), ray.inverse.y,
                     enter, leave);
            hn::StoreU(enter, floats, &enterRow_[row]);
            hn::StoreU(leave, floats, &leaveRow_[row]);
        }
    }

    /// From the ray's start to the squares' left sides.
    HWY_INLINE Floats x() const { return x_; }

    /// `start` is the ray's height at t = 0, less the slab's plane there.
    HWY_INLINE std::uint64_t cross(int row, Floats start, Floats riseX, Floats riseZ, Floats low,
                                   Floats high) const {
        const Floats enter = hn::Max(enter_, all(enterRow_[static_cast<std::size_t>(row)]));
        const Floats leave = hn::Min(leave_, all(leaveRow_[static_cast<std::size_t>(row)]));
        const Floats climb = hn::NegMulAdd(riseZ, all(ray_.way.z),
                                           hn::NegMulAdd(riseX, all(ray_.way.x), all(ray_.way.y)));
        const Floats first = hn::MulAdd(climb, enter, start);
        const Floats second = hn::MulAdd(climb, leave, start);
        const Floats gap = hn::Max(hn::Min(first, second) - high, low - hn::Max(first, second));
        const Floats margin =
            hn::MulAdd(hn::Abs(riseX) + hn::Abs(riseZ), all(ray_.slack), all(ray_.margin));
        const Floats meets = hn::VecFromMask(floats, hn::And(enter <= leave, gap <= margin));

        const auto order =
            hn::Iota(ints, 0) ^ hn::Set(ints, static_cast<int>(ray_.mirror & laneMask_));
        const Floats ranked = hn::TableLookupLanes(meets, hn::IndicesFromVec(floats, order));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(floats, hn::MaskFromVec(ranked), bits.data());
        const unsigned square = 8 * static_cast<unsigned>(row) + firstColumn_;
        return std::uint64_t{bits[0]} << (square ^ (ray_.mirror & ~laneMask_));
    }

private:
    HWY_INLINE void setTimes(Floats toSquare, float inverse, Floats& enter, Floats& leave) const {
        const Floats toLow = (toSquare - all(ray_.slack)) * all(inverse);
        const Floats toHigh = (toSquare + all(1 + ray_.slack)) * all(inverse);
        enter = hn::Min(toLow, toHigh);
        leave = hn::Max(toLow, toHigh);
    }

    const Crossing& ray_;
    unsigned firstColumn_;
    unsigned laneMask_;
    Floats x_;
    Floats enter_;
    Floats leave_;
    SlabRow::Lanes enterRow_;
    SlabRow::Lanes leaveRow_;
};

std::uint64_t crossBlocks(const Crossing& ray, const TileBounds& tile) {
    std::uint64_t squares = 0;
    for (std::size_t column = 0; column < blocksPerSide; column += hn::Lanes(floats)) {
        const Lanes lanes(ray, column);
        for (int row = ray.firstRow; row <= ray.lastRow; ++row) {
            const SlabRow& slabs = tile.slabs[static_cast<std::size_t>(row)];
            const Floats riseX = hn::Load(floats, &slabs.riseX[column]);
            const Floats riseZ = hn::Load(floats, &slabs.riseZ[column]);
            const Floats start = hn::NegMulAdd(
                riseZ, all(ray.start.z), hn::NegMulAdd(riseX, all(ray.start.x), all(ray.start.y)));
            squares |= lanes.cross(row, start, riseX, riseZ, hn::Load(floats, &slabs.low[column]),
                                   hn::Load(floats, &slabs.high[column]));
        }
    }
    return squares;
}

/// To within the ray's margin.
template <class Sample>
HWY_INLINE Floats loadHeights(const Sample* samples, Floats low, Floats step) {
    if constexpr (std::is_integral_v<Sample>) {
        const auto stored = hn::LoadU(hn::Rebind<Sample, decltype(floats)>(), samples);
        return hn::MulAdd(hn::ConvertTo(floats, hn::PromoteTo(ints, stored)), step, low);
    } else {
        return hn::LoadU(floats, samples);
    }
}

template <class Sample>
HWY_INLINE std::uint64_t crossSamples(const Crossing& ray, TileRef tile, IVec2 block,
                                      const Encoding& encoding) {
    const Floats low = all(static_cast<float>(encoding.low));
    const Floats step = all(static_cast<float>(encoding.span * unitOf<Sample>));
    std::uint64_t squares = 0;
    for (std::size_t column = 0; column < blockCells; column += hn::Lanes(floats)) {
        const Lanes lanes(ray, column);
        const Sample* samples = tile.samples<Sample>() + column +
                                offsetOf(block * blockCells + IVec2(0, ray.firstRow), tileSide);
        Floats corner = loadHeights(samples, low, step);
        Floats riseX = loadHeights(samples + 1, low, step) - corner;
        for (int row = ray.firstRow; row <= ray.lastRow; ++row) {
            samples += tileSide;
            const Floats below = loadHeights(samples, low, step);
            const Floats riseBelow = loadHeights(samples + 1, low, step) - below;

            // The plane through three corners, and a parallel one through the fourth.
            const Floats riseZ = below - corner;
            const Floats twist = riseBelow - riseX;
            const Floats start =
                hn::NegMulAdd(riseZ, all(ray.start.z - static_cast<float>(row)),
                              hn::MulAdd(riseX, lanes.x(), all(ray.start.y) - corner));
            squares |= lanes.cross(row, start, riseX, riseZ, hn::Min(twist, all(0)),
                                   hn::Max(twist, all(0)));
            corner = below;
            riseX = riseBelow;
        }
    }
    return squares;
}

std::uint64_t crossCells(const Crossing& ray, TileRef tile, IVec2 block, const Encoding& encoding) {
    if (tile.holds<std::uint16_t>())
        return crossSamples<std::uint16_t>(ray, tile, block, encoding);
    return tile.holds<float>() ? crossSamples<float>(ray, tile, block, encoding)
                               : crossSamples<std::uint8_t>(ray, tile, block, encoding);
}

constexpr hn::CappedTag<double, 4> doubles;
constexpr hn::Rebind<std::int32_t, decltype(doubles)> indices;
constexpr hn::Rebind<float, decltype(doubles)> halves;
using Doubles = hn::Vec<decltype(doubles)>;

HWY_INLINE Doubles all(double value) {
    return hn::Set(doubles, value);
}

/// Some points in one tile. Each step is a loop of its own, because one long chain of dependent
/// operations would leave the processor idle. The operations are those of the portable code, in
/// the same order, so that the bits are the same.
class PointsInTile {
public:
    static constexpr std::size_t room = 64;

    /// Takes the first points, in whole vectors, up to one that is outside.
    HWY_INLINE PointsInTile(const GridPlacement& grid, const SolidTile& tile,
                            std::span<const DVec3> points) {
        while (count_ < room && count_ + hn::Lanes(doubles) <= points.size()) {
            prefetch(&points[std::min(count_ + room, points.size() - 1)]);
            Doubles x;
            Doubles y;
            Doubles z;
            hn::LoadInterleaved3(doubles, &points[count_].x, x, y, z);
            x -= all(grid.flatPosition.x);
            const Doubles other = (grid.yUp ? z : y) - all(grid.flatPosition.y);
            const Doubles column =
                (x * all(grid.flatColumns.x) + other * all(grid.flatColumns.y)) / all(grid.step.x) +
                all(grid.center.x);
            const Doubles row =
                (x * all(grid.flatRows.x) + other * all(grid.flatRows.y)) / all(grid.step.z) +
                all(grid.center.z);
            const auto inside =
                hn::And(hn::And(column >= all(tile.corner.x), column < all(tile.end.x)),
                        hn::And(row >= all(tile.corner.y), row < all(tile.end.y)));
            const Doubles place =
                hn::MulAdd(hn::Floor(row) - all(tile.corner.y), all(double{tileSide}),
                           hn::Floor(column) - all(tile.corner.x));
            hn::StoreU(hn::DemoteTo(indices, hn::IfThenElseZero(inside, place)), indices,
                       &places_[count_]);
            hn::StoreU(column - hn::Floor(column), doubles, &withinX_[count_]);
            hn::StoreU(row - hn::Floor(row), doubles, &withinZ_[count_]);
            filled_ += hn::Lanes(doubles);
            if (!hn::AllTrue(doubles, inside)) {
                count_ += static_cast<std::size_t>(hn::FindFirstTrue(doubles, hn::Not(inside)));
                break;
            }
            count_ = filled_;
        }
    }

    std::size_t count() const { return count_; }

    template <class Sample>
    HWY_INLINE void fetch(const Sample* samples, const Encoding& encoding) {
        std::array<std::array<Sample, 4>, room> stored;
        for (std::size_t i = 0; i < filled_; ++i) {
            std::memcpy(&stored[i][0], samples + places_[i], 2 * sizeof(Sample));
            std::memcpy(&stored[i][2], samples + places_[i] + tileSide, 2 * sizeof(Sample));
        }
        prefetch(samples + std::min(places_[0] + 3 * tileSide, tileCells * tileSide));
        const Doubles low = all(encoding.low);
        const Doubles span = all(encoding.span);
        for (std::size_t i = 0; i < 4 * filled_; i += hn::Lanes(doubles)) {
            const auto some =
                hn::LoadU(hn::Rebind<Sample, decltype(doubles)>(), &stored[i / 4][i % 4]);
            if constexpr (std::is_integral_v<Sample>) {
                const Doubles value =
                    hn::PromoteTo(doubles, hn::PromoteTo(indices, some)) * all(unitOf<Sample>);
                hn::StoreU(hn::DemoteTo(halves, low + span * value), halves, &corners_[i]);
            } else {
                hn::StoreU(some, halves, &corners_[i]);
            }
        }
    }

    HWY_INLINE void interpolate(const GridPlacement& grid, std::span<Height> heights) const {
        const Doubles base = all(grid.baseHeight);
        const Doubles step = all(grid.heightStep);
        for (std::size_t i = 0; i < filled_; i += hn::Lanes(doubles)) {
            hn::Vec<decltype(halves)> a;
            hn::Vec<decltype(halves)> b;
            hn::Vec<decltype(halves)> c;
            hn::Vec<decltype(halves)> d;
            hn::LoadInterleaved4(halves, &corners_[4 * i], a, b, c, d);
            const Doubles first = hn::PromoteTo(doubles, a);
            const Doubles below = hn::PromoteTo(doubles, c);
            const Doubles riseX = hn::PromoteTo(doubles, b) - first;
            const Doubles twist = (hn::PromoteTo(doubles, d) - below) - riseX;
            const Doubles u = hn::LoadU(doubles, &withinX_[i]);
            const Doubles v = hn::LoadU(doubles, &withinZ_[i]);
            const Doubles height =
                (first + riseX * u) + ((below - first) * v + twist * hn::Min(u, v));
            std::array<double, 4> values{};
            hn::StoreU(base + step * height, doubles, values.data());
            for (std::size_t lane = 0; lane < hn::Lanes(doubles); ++lane)
                heights[i + lane] = {QueryStatus::Hit, values[lane]};
        }
    }

private:
    std::size_t count_ = 0;
    std::size_t filled_ = 0; ///< The count, rounded up to whole vectors.
    std::array<std::int32_t, room> places_;
    std::array<double, room> withinX_;
    std::array<double, room> withinZ_;
    std::array<float, 4 * room> corners_;
};

std::size_t heightsInTile(const GridPlacement& grid, const SolidTile& tile,
                          std::span<const DVec3> points, std::span<Height> heights) {
    std::size_t done = 0;
    for (std::size_t taken = PointsInTile::room; taken == PointsInTile::room; done += taken) {
        PointsInTile some(grid, tile, points.subspan(done));
        taken = some.count();
        if (taken == 0)
            break;
        if (tile.tile.holds<std::uint16_t>())
            some.fetch(tile.tile.samples<std::uint16_t>(), tile.encoding);
        else if (tile.tile.holds<float>())
            some.fetch(tile.tile.samples<float>(), tile.encoding);
        else
            some.fetch(tile.tile.samples<std::uint8_t>(), tile.encoding);
        some.interpolate(grid, heights.subspan(done));
    }
    return done;
}

constexpr QueryKernels kernels{crossBlocks, crossCells, heightsInTile};

const QueryKernels* kernelsOfTarget() {
    // Emulated vectors are slower than none.
    return (HWY_TARGET & (HWY_SCALAR | HWY_EMU128)) != 0 ? &portableQueryKernels : &kernels;
}

} // namespace
} // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(kernelsOfTarget);

const QueryKernels& chooseQueryKernels(const Hooks& hooks) {
    return hooks.vectorCode ? *HWY_DYNAMIC_DISPATCH(kernelsOfTarget)() : portableQueryKernels;
}

} // namespace talus
#endif
