#include "simd/settle.h"

#include <algorithm>

namespace talus {

void settlePortably(SpotRun spots, std::size_t count, std::uint16_t* movedX,
                    std::uint16_t* movedY) {
    using namespace settling;
    const auto stepOf = [](int fraction) { return (fraction & 0xFFFF) >> stepShift; };
    for (std::size_t i = 0; i < count; ++i) {
        const SpotRun own = spots.from(i);
        const auto roomAfter = [&](Pair move, int belowOrder) {
            int room = endless;
            for (const Pair neighbor : neighbors) {
                const std::ptrdiff_t other = neighbor.y * own.rowLength + neighbor.x;
                const int x =
                    stepOf(own.x[other]) + neighbor.x * cellSteps - stepOf(*own.x + move.x);
                const int y =
                    stepOf(own.y[other]) + neighbor.y * cellSteps - stepOf(*own.y + move.y);
                room = std::min(room, own.order[other] < belowOrder ? x * x + y * y : endless);
            }
            return room;
        };
        const Pair move = roomAfter({0, 0}, *own.order) >= crowded
                              ? Pair{0, 0}
                              : std::ranges::max(moves, {}, [&](Pair one) {
                                    return roomAfter(one, endless + 1);
                                });
        movedX[i] = static_cast<std::uint16_t>(*own.x + move.x);
        movedY[i] = static_cast<std::uint16_t>(*own.y + move.y);
    }
}

#ifndef TALUS_HAS_HIGHWAY
Settle chooseSettle(const Hooks& /*hooks*/) {
    return settlePortably;
}
#endif

} // namespace talus
