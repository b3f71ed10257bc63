// The kernels in vector code. Highway compiles this file once for each instruction set.

#include "simd/kernels.h"

// Eight lanes are enough, and the oldest sets gain nothing over the portable code.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
#define HWY_TARGET_INCLUDE "simd/highway.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE { // NOLINT(readability-identifier-naming)
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, blocksPerSide> floats;
using Floats = hn::Vec<decltype(floats)>;

HWY_INLINE Floats all(float value) {
    return hn::Set(floats, value);
}

/// A ray, set up to be tested against some neighbouring squares of any row at once.
class Lanes {
public:
    HWY_INLINE Lanes(const Crossing& ray, std::size_t firstColumn)
        : ray_(ray),
          firstColumn_(firstColumn),
          x_(hn::Iota(floats, static_cast<int>(firstColumn))) {
        const Floats toLow = (x_ - all(Crossing::slack + ray.start.x)) * all(ray.inverse.x);
        const Floats toHigh = (x_ + all(1 + Crossing::slack - ray.start.x)) * all(ray.inverse.x);
        enter_ = hn::Max(hn::Min(toLow, toHigh), hn::Zero(floats));
        leave_ = hn::Min(hn::Max(toLow, toHigh), all(ray.end));
    }

    HWY_INLINE Floats x() const { return x_; }

    /// `start` is the ray's height at t = 0, less the slab's plane there.
    HWY_INLINE std::uint64_t cross(int row, Floats start, Floats riseX, Floats riseZ, Floats low,
                                   Floats high) const {
        const Floats z = all(static_cast<float>(row) - ray_.start.z);
        const Floats toLow = (z - all(Crossing::slack)) * all(ray_.inverse.y);
        const Floats toHigh = (z + all(1 + Crossing::slack)) * all(ray_.inverse.y);
        const Floats enter = hn::Max(enter_, hn::Min(toLow, toHigh));
        const Floats leave = hn::Min(leave_, hn::Max(toLow, toHigh));
        const Floats climb = hn::NegMulAdd(riseZ, all(ray_.way.z),
                                           hn::NegMulAdd(riseX, all(ray_.way.x), all(ray_.way.y)));
        const Floats first = hn::MulAdd(climb, enter, start);
        const Floats second = hn::MulAdd(climb, leave, start);
        const Floats gap = hn::Max(hn::Min(first, second) - high, low - hn::Max(first, second));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(floats, hn::And(enter <= leave, gap <= all(ray_.margin)), bits.data());
        return ray_.ranked(unsigned{bits[0]} << firstColumn_, row);
    }

private:
    const Crossing& ray_;
    std::size_t firstColumn_;
    Floats x_;
    Floats enter_;
    Floats leave_;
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
        const hn::RebindToSigned<decltype(floats)> ints;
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
        const Floats toStartX = all(ray.start.x) - lanes.x();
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
                              hn::NegMulAdd(riseX, toStartX, all(ray.start.y) - corner));
            squares |= lanes.cross(row, start, riseX, riseZ, hn::Min(twist, all(0)),
                                   hn::Max(twist, all(0)));
            corner = below;
            riseX = riseBelow;
        }
    }
    return squares;
}

std::uint64_t crossCells(const Crossing& ray, TileRef tile, IVec2 block,
                         const Encoding& encoding) {
    if (tile.holds<std::uint16_t>())
        return crossSamples<std::uint16_t>(ray, tile, block, encoding);
    return tile.holds<float>()
               ? crossSamples<float>(ray, tile, block, encoding)
               : crossSamples<std::uint8_t>(ray, tile, block, encoding);
}

constexpr hn::CappedTag<double, 4> doubles;
constexpr hn::Rebind<std::int32_t, decltype(doubles)> indices;
constexpr hn::Rebind<float, decltype(doubles)> halves;
using Doubles = hn::Vec<decltype(doubles)>;

HWY_INLINE Doubles all(double value) {
    return hn::Set(doubles, value);
}

/// Exactly as Encoding::decode does.
template <class Sample>
HWY_INLINE Doubles gatherHeights(const Sample* samples, hn::Vec<decltype(indices)> places,
                                 const Encoding& encoding) {
    if constexpr (std::is_integral_v<Sample>) {
        const auto words = hn::GatherOffset(indices, reinterpret_cast<const std::int32_t*>(samples),
                                            hn::ShiftLeft<sizeof(Sample) - 1>(places));
        const Doubles stored =
            hn::PromoteTo(doubles, words & hn::Set(indices, std::numeric_limits<Sample>::max()));
        const Doubles height =
            all(encoding.low) + all(encoding.span) * (stored * all(unitOf<Sample>));
        return hn::PromoteTo(doubles, hn::DemoteTo(halves, height));
    } else {
        return hn::PromoteTo(doubles, hn::GatherIndex(halves, samples, places));
    }
}

/// Step for step as the portable code, so that the bits are the same.
template <class Sample>
HWY_INLINE std::size_t heightsIn(const GridPlacement& grid, const SolidTile& tile,
                                 std::span<const DVec3> points, std::span<Height> heights) {
    const Sample* samples = tile.tile.samples<Sample>();
    const Encoding encoding = tile.encoding;

    std::size_t done = 0;
    for (; done + hn::Lanes(doubles) <= points.size(); done += hn::Lanes(doubles)) {
        Doubles x;
        Doubles y;
        Doubles z;
        hn::LoadInterleaved3(doubles, &points[done].x, x, y, z);
        x -= all(grid.flatPosition.x);
        const Doubles other = (grid.yUp ? z : y) - all(grid.flatPosition.y);
        const Doubles column =
            (x * all(grid.flatColumns.x) + other * all(grid.flatColumns.y)) / all(grid.step.x) +
            all(grid.center.x);
        const Doubles row =
            (x * all(grid.flatRows.x) + other * all(grid.flatRows.y)) / all(grid.step.z) +
            all(grid.center.z);
        const auto inside = hn::And(hn::And(column >= all(tile.corner.x), column < all(tile.end.x)),
                                    hn::And(row >= all(tile.corner.y), row < all(tile.end.y)));

        const Doubles cellX = hn::Floor(column);
        const Doubles cellZ = hn::Floor(row);
        const auto upper = column - cellX >= row - cellZ;
        const Doubles place =
            hn::IfThenElseZero(inside, hn::MulAdd(cellZ - all(tile.corner.y), all(double{tileSide}),
                                                  cellX - all(tile.corner.x)));
        const Doubles toMiddle = hn::IfThenElse(upper, all(1.0), all(double{tileSide}));
        const Doubles first = gatherHeights(samples, hn::DemoteTo(indices, place), encoding);
        const Doubles middle =
            gatherHeights(samples, hn::DemoteTo(indices, place + toMiddle), encoding);
        const Doubles last =
            gatherHeights(samples + tileSide + 1, hn::DemoteTo(indices, place), encoding);
        const Doubles riseX = hn::IfThenElse(upper, middle - first, last - middle);
        const Doubles riseZ = hn::IfThenElse(upper, last - middle, middle - first);
        const Doubles height = first + (riseX * (column - cellX) + riseZ * (row - cellZ));

        std::array<double, 4> values{};
        hn::StoreU(all(grid.baseHeight) + all(grid.heightStep) * height, doubles, values.data());
        for (std::size_t lane = 0; lane < hn::Lanes(doubles); ++lane)
            heights[done + lane] = {QueryStatus::Hit, values[lane]};
        if (!hn::AllTrue(doubles, inside))
            return done + static_cast<std::size_t>(hn::FindFirstTrue(doubles, hn::Not(inside)));
    }
    return done;
}

std::size_t heightsInTile(const GridPlacement& grid, const SolidTile& tile,
                          std::span<const DVec3> points, std::span<Height> heights) {
    if (tile.tile.holds<std::uint16_t>())
        return heightsIn<std::uint16_t>(grid, tile, points, heights);
    return tile.tile.holds<float>()
               ? heightsIn<float>(grid, tile, points, heights)
               : heightsIn<std::uint8_t>(grid, tile, points, heights);
}

constexpr Kernels kernels{crossBlocks, crossCells, heightsInTile};

const Kernels* kernelsOfTarget() {
    // Emulated vectors are slower than none.
    return (HWY_TARGET & (HWY_SCALAR | HWY_EMU128)) != 0 ? &portableKernels : &kernels;
}

} // namespace
} // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(kernelsOfTarget);

const Kernels& chooseKernels(const Hooks& hooks) {
    return hooks.vectorCode ? *HWY_DYNAMIC_DISPATCH(kernelsOfTarget)() : portableKernels;
}

} // namespace talus
#endif
