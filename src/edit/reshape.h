#pragma once

// What the sculpting tools share: reading the ground under a footprint, and writing it back.

#include "edit/footprint.h"

#include <functional>

namespace talus {

inline Result<> checkMeters(double value, std::string_view name) {
    return checkWithin(value, -longestLength, longestLength, name);
}

/// Between local heights and the world's. A tilted terrain counts as upright.
struct HeightAxis {
    double base;
    double step; ///< Negative if the terrain is upside down.

    explicit HeightAxis(const GridPlacement& grid)
        : base(grid.baseHeight),
          // Rounding must not decide which way is up on a wall.
          step(grid.heightStep < -1e-9 * grid.step.y ? -grid.step.y : grid.step.y) {}

    double toWorld(float local) const { return base + step * local; }
    float toLocal(double world) const { return static_cast<float>((world - base) / step); }
    float riseToLocal(double meters) const { return static_cast<float>(meters / step); }
};

/// A value for each sample of a rectangle, row by row.
struct SampleArray {
    Rect rect;
    std::span<float> values;

    /// The values are not initialised.
    static SampleArray take(const Rect& rect, Scratch& scratch) {
        return {rect, scratch.take<float>(area(rect.size))};
    }

    static SampleArray zeros(const Rect& rect, Scratch& scratch) {
        const SampleArray array = take(rect, scratch);
        std::ranges::fill(array.values, 0.0f);
        return array;
    }

    std::size_t width() const { return static_cast<std::size_t>(rect.size.x); }
    float* at(IVec2 sample) const { return &values[offsetOf(sample - rect.corner, rect.size.x)]; }

    /// Copies the samples that both have.
    void copyFrom(const SampleArray& source) const;

    void fillWhereMissing(const HeightMapData& map, float value) const;
};

inline Rect grown(const Rect& rect, IVec2 margin) {
    return {rect.corner - margin, rect.size + 2 * margin};
}

inline MapGrid sampleGridOf(const TerrainState& terrain) {
    return {terrain.map().samples(), terrain.map().samples()};
}

/// Whether it is less work than waking a thread.
inline bool isSmall(const Rect& rect) {
    return area(rect.size) <= area(IVec2(256));
}

inline constexpr int bandRows = 32;

/// Cuts `rect` into bands of whole rows, and visits them within jobs unless it is small.
void forEachBand(const Rect& rect, int rows, const Hooks& hooks,
                 const std::function<void(const Rect&)>& visit);

/// Some whole rows of a dab.
struct Band {
    Rect rect;
    std::span<float> heights; ///< Local metres, for the tool to change.
    std::span<const float> weights;
    const BrushKernels& kernels;
    Scratch& scratch;

    /// Moves each height towards its target, by its weight. NaN is no target.
    void approach(std::span<const float> targets) const {
        kernels.approach(heights.data(), targets.data(), weights.data(), heights.size());
    }
};

/// Has `change` work on each band of the dab, maybe within jobs, and then writes them all.
Result<> reshape(const Footprint& footprint, TerrainState& terrain,
                 const std::function<void(const Band&)>& change, int rows = bandRows);

} // namespace talus
