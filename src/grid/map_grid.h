#pragma once

#include "base/scratch.h"
#include "grid/raster.h"

namespace talus {

/// How a map's texels lie on a terrain: on its samples if it has their count, and otherwise
/// stretched over it by texel centres.
struct MapGrid {
    Levels levels;
    bool onSamples = true;

    MapGrid() = default;
    MapGrid(IVec2 size, IVec2 samples) : levels{size}, onSamples(size == samples) {}

    IVec2 size() const { return levels.size; }
    DVec2 texelsAcross() const { return DVec2(size() - (onSamples ? 1 : 0)); }

    /// Between 0..1 across the terrain and texels, whose centres are whole numbers.
    DVec2 toTexel(const DVec2& uv) const { return uv * texelsAcross() - (onSamples ? 0.0 : 0.5); }
    DVec2 toUv(const DVec2& texel) const {
        return (texel + (onSamples ? 0.0 : 0.5)) / texelsAcross();
    }

    bool operator==(const MapGrid&) const = default;
};

/// Carries values from one grid to a rectangle of another, bilinearly, from the source's level
/// that is about as fine as the target's.
class Resampler {
public:
    Resampler(const MapGrid& source, const MapGrid& target, int targetLevel,
              const Rect& targetRect);

    /// What to read of the source.
    int level() const { return level_; }
    const Rect& rect() const { return rect_; }

    /// The target's values, from those of rect(). It may give back `values` itself.
    std::span<float> apply(std::span<float> values, Scratch& scratch) const;

    /// From a Raster or a HeightTree.
    template <class Source>
    std::span<float> read(const Source& source, Scratch& scratch) const {
        const std::span<float> values = scratch.take<float>(area(rect_.size));
        source.read(level_, rect_, values);
        return apply(values, scratch);
    }

private:
    /// A target column or row lies this far from the source's `first` to the next.
    struct Tap {
        int first = 0;
        float fraction = 0;
    };
    Tap tap(int axis, int targetIndex) const;

    MapGrid source_;
    MapGrid target_;
    int targetLevel_;
    Rect targetRect_;
    int level_;
    Rect rect_;
};

} // namespace talus
