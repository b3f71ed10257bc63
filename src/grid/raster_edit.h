#pragma once

#include "base/services.h"
#include "grid/raster.h"

#include <optional>

namespace talus {

/// What one tile holds of a rectangle. Neighbours share their border texels.
struct TilePart {
    IVec2 tile{0};
    Rect texels{};
};

/// Calls visit(tile) for some tiles, in jobs if the work on `texels` is worth waking threads for.
void forEachTileInJobs(const Rect& tiles, const Rect& texels, const Hooks& hooks,
                       const std::function<void(IVec2)>& visit);

/// The same for each tile's part of `texels`, which lie within the level.
template <class Visit>
void forEachTilePart(const Levels& levels, int level, const Rect& texels, const Hooks& hooks,
                     const Visit& visit) {
    forEachTileInJobs(levels.tilesHolding(texels, level), texels, hooks, [&](IVec2 tile) {
        visit(TilePart{tile, intersection(texels, samplesOfTile(tile))});
    });
}

/// Makes a raster that differs from another in a rectangle, at the cost of that area. A tile that
/// comes out as it was stays the same object.
///
/// Changed tiles of level 0 hold floats. So do the coarser ones, unless the raster is sRGB: then
/// they are what the nearest 8-bit values would give.
class RasterEdit {
public:
    /// `texels` lie within the raster. `hooks` must outlive the edit.
    RasterEdit(Raster raster, const Rect& texels, const Hooks& hooks);

    /// As it was, until `finish`.
    const Raster& raster() const { return raster_; }

    /// Takes values from 0 to 1, row by row, once for each part. It may run within jobs.
    void write(const TilePart& part, std::span<const float> values);

    /// Brings the coarser levels up to date. None if nothing changed.
    std::optional<Raster> finish() &&;

private:
    void begin(int level, const Rect& texels);
    template <class Sample>
    void replace(const TilePart& part, std::span<const Sample> values);
    template <class Sample>
    void refilter(const TilePart& part);
    /// Puts the new tiles in, and returns the texels that may have changed.
    Rect commit();

    Raster raster_;
    const Hooks& hooks_;

    // The level that is being changed.
    int level_ = 0;
    Rect texels_;
    Rect tiles_;
    std::vector<std::shared_ptr<const RasterTile>> made_; ///< Null for those that stay.
};

} // namespace talus
