#pragma once

// Changes to the paint that brushes keep. Layers are named by index, and rectangles lie within the
// paint grid. Those that return a bool say whether anything changed.

#include "surface/surface.h"

#include <functional>

namespace talus {

/// A share this small is taken for rounding. Paint that fades to it is gone, and paint that leaves
/// no more than it covers all.
inline constexpr float negligibleShare = 1e-6f;

/// Gives a value from 0 to 1 for each of some texels, row by row. It is called from within jobs.
using ReadTexels = std::function<std::span<float>(const Rect& texels, Scratch& scratch)>;

/// Moves the paint towards one layer alone.
bool paintLayer(Surface& surface, std::size_t layer, const Rect& texels, const ReadTexels& strength,
                const Hooks& hooks);

/// Fades one layer's paint, or that of all.
bool erasePaint(Surface& surface, std::optional<std::size_t> layer, const Rect& texels,
                const ReadTexels& strength, const Hooks& hooks);

/// Sets one layer's paint. Where the sum would pass 1, the others shrink alike.
bool overwritePaint(Surface& surface, std::size_t layer, const Rect& texels,
                    const ReadTexels& paint, const Hooks& hooks);

/// Carries all of it from the surface's paint grid to another.
Result<> regridPaint(Surface& surface, const MapGrid& grid, const Hooks& hooks);

} // namespace talus
