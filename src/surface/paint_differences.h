#pragma once

#include "grid/differences.h"
#include "surface/paint_import.h"
#include "surface/weights.h"

namespace talus {

/// Where the weights of two moments of a terrain may differ.
class WeightDifferences {
public:
    WeightDifferences(const Painted& before, const Painted& after);

    /// Whether the two have nothing in common that can be relied on, not even the layers' order.
    bool everywhere() const { return everywhere_; }

    /// Finest texels of the later paint grid. They hold all that computeWeights gives differently
    /// at `level`, which reaches further the coarser it is.
    Region texelsAt(int level) const;

private:
    /// False if a source has been replaced, and not just edited.
    bool addSources(const Surface& before, const Surface& after, IVec2 samples);
    void add(const MapGrid& source, const Region& texels, int reach);

    /// Texels of something that the weights come from.
    struct Change {
        MapGrid source;
        Rect texels;
        int reach = 0; ///< How many neighbours each is read with.
    };

    MapGrid grid_;
    bool everywhere_;
    std::vector<Change> changes_;
};

/// For two colour maps of one size.
Region changedTexels(const ColorMap& before, const ColorMap& after);

} // namespace talus
