#pragma once

// The inner loop of the foliage pattern. It is all in integers, so every version gives the same.

#include <talus/hooks.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace talus {

/// A run of cells with one spot each. The rows above and below lie `rowLength` before and after.
struct SpotRun {
    const std::uint16_t* x; ///< Within the cell.
    const std::uint16_t* y;
    const std::int16_t* order;
    std::ptrdiff_t rowLength;

    SpotRun from(std::size_t index) const {
        return {x + index, y + index, order + index, rowLength};
    }
};

/// A spot stays unless a neighbour of a lower order lies within half a cell. Then it makes the
/// first of `settling::moves` that takes it furthest from all eight, wrapping around in its cell.
using Settle = void (*)(SpotRun spots, std::size_t count, std::uint16_t* movedX,
                        std::uint16_t* movedY);

namespace settling {

struct Pair {
    int x, y;
};
inline constexpr std::array<Pair, 8> neighbors{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

inline constexpr int third = 0x5555;
inline constexpr std::array<Pair, 5> moves{
    {{0, 0}, {third, 0}, {2 * third, 0}, {0, third}, {0, 2 * third}}};

/// Distances are measured in steps so coarse that 15 bits hold the square of any.
inline constexpr int stepShift = 10;
inline constexpr int cellSteps = 1 << (16 - stepShift);
inline constexpr int crowded = cellSteps * cellSteps / 4;
inline constexpr int endless = 0x7FFF;

} // namespace settling

void settlePortably(SpotRun spots, std::size_t count, std::uint16_t* movedX, std::uint16_t* movedY);

/// The fastest that this build has for this processor, if the host allows vector code.
Settle chooseSettle(const Hooks& hooks);

} // namespace talus
