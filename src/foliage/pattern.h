#pragma once

#include "road/lattice.h"

#include <talus/foliage.h>

#include <optional>
#include <vector>

namespace talus {

/// A place where an instance may stand, in scaled space.
struct Spot {
    InstanceId id{};
    DVec2 place{0};
    float density = 0; ///< It is taken wherever the density is above this.
};

/// An endless set of spots, of which those below any one density are evenly spread. It is part of
/// the file format: any change to what it gives needs a new placement version.
///
/// Each cell of a quadtree has one spot. It hands that down to one of its four children, and the
/// others get new ones: first the child across the diagonal, as in the progressive jittered
/// sequences of Christensen, Kensler and Kilpatrick (2018). A new spot that crowds an earlier one
/// moves away within its cell. All of it is in integers.
class Pattern {
public:
    /// It ends this far from the origin along each axis, where ids run out of bits.
    static constexpr double reach = 16'000'000;

    explicit Pattern(std::uint32_t seed) : seed_(seed) {}

    /// The width of a square with some thousand spots at `density`. It is a power of two.
    static double blockWidth(double density);

    /// Replaces `spots` by those in `area` below `density`. The area is about a block, at most.
    void list(const FlatBox& area, double density, std::vector<Spot>& spots);

    /// None if no spot has that id.
    std::optional<DVec2> placeOf(InstanceId id);

private:
    /// A cell's spot.
    struct Dot {
        std::uint16_t x = 0, y = 0; ///< Within the cell.
        std::uint8_t birth = 0;     ///< The level at which it was new.
        std::uint8_t turn = 0;      ///< Among its siblings. 0: it is the parent's.
        float rank = 0;             ///< How many spots of a root cell come before it, on average.
    };

    /// Makes `dots_` those of some cells, row by row. Only those below `rank` are in their places.
    void fill(int level, const Rect& cells, float rank);
    void fillRoots(const Rect& cells);
    /// Makes `children_` those of `dots_`, before any moves away.
    void split(int level, const Rect& parents);
    static Dot settled(const Dot* dot, std::ptrdiff_t rowLength);

    std::uint32_t seed_;
    std::vector<Dot> dots_;
    std::vector<Dot> children_;
};

/// Whether an id is of the kind that a Pattern gives.
inline bool isGrown(InstanceId id) {
    return static_cast<std::uint64_t>(id) >> 60U != 0;
}

} // namespace talus
