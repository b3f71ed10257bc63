#pragma once

// What the content on both sides of the seams between tiles says of how they fit together.

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

namespace talus::io {

/// The widest overlap that is looked for.
inline constexpr std::size_t widestOverlap = 32;

/// The lines of pixels along one side of a tile, from its edge inwards: at least two. Each pixel is
/// one number, which is NaN where it is missing.
using Margin = std::vector<std::vector<double>>;

/// Sums over any number of seams.
class Seams {
public:
    /// From the worst to the best sign that these sides belong together. Two flat edges of sea fit
    /// perfectly, and yet say less than two of land that nearly do.
    enum class Fit {
        Broken,
        Blank,  ///< Both are flat, and level with each other.
        Alike,  ///< There is a step, but they rise and fall together.
        Smooth, ///< The step across is like those beside it.
        Shared, ///< Both have the same line.
    };

    void add(const Margin& one, const Margin& other);

    Fit fit() const;
    /// Nothing where that is not clear.
    std::optional<int> overlap() const;
    /// How many pixels had something to tell.
    std::size_t weight() const { return weight_; }

private:
    std::optional<int> sharedLines() const;

    /// For each overlap from 1: between the two lines that would be the same one, and across it.
    std::array<double, widestOverlap> mismatch_{}, slope_{};
    double steps_ = 0;  ///< From an edge to the next line of its own tile.
    double relief_ = 0; ///< Between distant pixels of one edge.
    std::size_t weight_ = 0;
};

} // namespace talus::io
