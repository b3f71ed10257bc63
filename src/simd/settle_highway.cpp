// Settling in vector code. Highway compiles this file once for each instruction set.

#include "simd/settle.h"

// The same sets as in query_highway.cpp.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3 | HWY_AVX3_DL)
#define HWY_TARGET_INCLUDE "simd/settle_highway.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace talus::HWY_NAMESPACE { // NOLINT(readability-identifier-naming)
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace settling;

constexpr hn::ScalableTag<std::int16_t> shorts;
constexpr hn::RebindToUnsigned<decltype(shorts)> fractions;
using Shorts = hn::Vec<decltype(shorts)>;

HWY_INLINE Shorts even(int value) {
    return hn::Set(shorts, static_cast<std::int16_t>(value));
}

HWY_INLINE auto shifted(const std::uint16_t* first, Shorts move) {
    return hn::LoadU(fractions, first) + hn::BitCast(fractions, move);
}

HWY_INLINE Shorts stepsAt(const std::uint16_t* first, int move = 0) {
    return hn::BitCast(shorts, hn::ShiftRight<stepShift>(shifted(first, even(move))));
}

HWY_INLINE void settleLanes(SpotRun own, std::uint16_t* movedX, std::uint16_t* movedY) {
    Shorts toEarlier = even(endless);
    Shorts most = even(-1);
    Shorts moveX = even(0);
    Shorts moveY = even(0);
    for (const Pair move : moves) {
        const Shorts ownX = stepsAt(own.x, move.x);
        const Shorts ownY = stepsAt(own.y, move.y);
        Shorts room = even(endless);
        for (const Pair neighbor : neighbors) {
            const std::ptrdiff_t other = neighbor.y * own.rowLength + neighbor.x;
            const Shorts x = stepsAt(own.x + other) + even(neighbor.x * cellSteps) - ownX;
            const Shorts y = stepsAt(own.y + other) + even(neighbor.y * cellSteps) - ownY;
            const Shorts gap = x * x + y * y;
            room = hn::Min(room, gap);
            if (move.x == 0 && move.y == 0)
                toEarlier = hn::IfThenElse(hn::LoadU(shorts, own.order + other) <
                                               hn::LoadU(shorts, own.order),
                                           hn::Min(toEarlier, gap), toEarlier);
        }
        const auto isBetter = hn::And(most < room, toEarlier < even(crowded));
        moveX = hn::IfThenElse(isBetter, even(move.x), moveX);
        moveY = hn::IfThenElse(isBetter, even(move.y), moveY);
        most = hn::Max(most, room);
    }
    hn::StoreU(shifted(own.x, moveX), fractions, movedX);
    hn::StoreU(shifted(own.y, moveY), fractions, movedY);
}

void settle(SpotRun spots, std::size_t count, std::uint16_t* movedX, std::uint16_t* movedY) {
    const std::size_t lanes = hn::Lanes(shorts);
    if (count < lanes) {
        settlePortably(spots, count, movedX, movedY);
        return;
    }
    // The last vector overlaps the one before.
    for (std::size_t next = 0; next < count; next += lanes) {
        const std::size_t i = HWY_MIN(next, count - lanes);
        settleLanes(spots.from(i), movedX + i, movedY + i);
    }
}

Settle settleOfTarget() {
    return (HWY_TARGET & (HWY_SCALAR | HWY_EMU128)) == 0 ? settle : settlePortably;
}

} // namespace
} // namespace talus::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace talus {

HWY_EXPORT(settleOfTarget);

Settle chooseSettle(const Hooks& hooks) {
    return hooks.vectorCode ? HWY_DYNAMIC_DISPATCH(settleOfTarget)() : settlePortably;
}

} // namespace talus
#endif
