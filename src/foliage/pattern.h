#pragma once

#include "road/lattice.h"
#include "simd/settle.h"

#include <talus/foliage.h>

#include <optional>
#include <span>
#include <vector>

namespace talus {

/// A place where an instance may stand, in scaled space.
struct Spot {
    InstanceId id{};
    DVec2 place{0};
    float needs = 0; ///< It is taken wherever the density is above this.

    // The Grower's own.
    float offered = 0; ///< The density at its place, as far as that is known.
    DVec2 grid{0};     ///< Its column and row on the map.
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

    explicit Pattern(std::uint32_t seed, Settle settler = settlePortably)
        : seed_(seed), settle_(settler) {}

    /// The width of a square with some thousand spots at `density`. It is a power of two.
    static double blockWidth(double density);

    /// Those in `area` that need less than `density`, until the next call. The area is about a
    /// block, at most.
    std::span<Spot> list(const FlatBox& area, double density);

    /// None if no spot has that id.
    std::optional<DVec2> placeOf(InstanceId id);

private:
    /// The spots of a rectangle of cells, row by row, laid out for vector code.
    struct Plane {
        Rect cells{};
        std::vector<std::uint16_t> x, y; ///< Within the cell.
        std::vector<std::uint8_t> birth; ///< The level at which it was new.
        /// Its order among those born with it: its turn among its siblings, then its parent's turn,
        /// then chance.
        std::vector<std::int16_t> key;
        std::vector<std::int16_t> order; ///< The key if it is new at this level, and otherwise -1.

        void layOut(const Rect& rect);
        DVec2 placeOf(std::size_t index, IVec2 cell) const; ///< In cells.
    };

    /// Makes `plane_` hold at least some cells, and a rim around them that is not to be used.
    void fill(int level, const Rect& cells);
    void fillRoots(const Rect& cells);
    /// Makes `children_` those of `parents`, which are in `plane_`.
    void split(int level, const Rect& parents);
    /// Makes `plane_` those children, once the crowded ones have moved.
    void settle();

    std::uint32_t seed_;
    Settle settle_;
    Plane plane_;
    Plane children_;
    std::vector<int> columns_;
    std::vector<Spot> spots_;
};

/// Whether an id is of the kind that a Pattern gives.
inline bool isGrown(InstanceId id) {
    return static_cast<std::uint64_t>(id) >> 60U != 0;
}

} // namespace talus
