#include "surface/brushed_paint.h"

#include "base/internals.h"
#include "grid/raster_edit.h"

namespace talus {
namespace {

/// The edit of one layer's paint.
struct Coat {
    std::size_t layer = 0;
    RasterEdit edit;

    Coat(const Surface& surface, std::size_t index, const Rect& texels, const Hooks& hooks)
        : layer(index),
          edit(surface.layers[index].brushed.empty()
                   ? Raster::blank(surface.paintGrid.size(), 0)
                   : *Internals::of(surface.layers[index].brushed),
               texels, hooks) {}

    bool isIn(const TilePart& part) const {
        return edit.raster().tile(0, part.tile).bounds.high > 0;
    }

    std::span<float> read(const TilePart& part, Scratch& scratch) const {
        const std::span<float> paint = scratch.take<float>(area(part.texels.size));
        edit.raster().read(0, part.texels, paint);
        return paint;
    }
};

/// The layers that have paint near `texels`, of those for which isWanted(index).
template <class IsWanted>
std::vector<Coat> coatsIn(const Surface& surface, const Rect& texels, const Hooks& hooks,
                          const IsWanted& isWanted) {
    std::vector<Coat> coats;
    for (std::size_t index = 0; index < surface.layers.size(); ++index)
        if (const Mask& brushed = surface.layers[index].brushed;
            !brushed.empty() && isWanted(index) && Internals::of(brushed)->hasTilesIn(texels))
            coats.emplace_back(surface, index, texels, hooks);
    return coats;
}

Mask maskOf(Raster raster) {
    return raster.hasTilesIn({IVec2(0), raster.size()})
               ? Internals::wrap<Mask>(std::make_shared<Raster>(std::move(raster)))
               : Mask();
}

bool finish(std::span<Coat> coats, Surface& surface) {
    bool changed = false;
    for (Coat& coat : coats)
        if (std::optional<Raster> raster = std::move(coat.edit).finish()) {
            surface.layers[coat.layer].brushed = maskOf(*std::move(raster));
            changed = true;
        }
    return changed;
}

/// Calls change(part, own, others, scratch) for the coat of `layer` and those that it shares with.
template <class Change>
bool changeShares(Surface& surface, std::size_t layer, const Rect& texels, const Hooks& hooks,
                  const Change& change) {
    std::vector<Coat> coats =
        coatsIn(surface, texels, hooks, [&](std::size_t index) { return index != layer; });
    coats.emplace_back(surface, layer, texels, hooks);
    forEachTilePart(surface.paintGrid.levels, 0, texels, hooks, [&](const TilePart& part) {
        Scratch scratch;
        change(part, coats.back(), std::span(coats).first(coats.size() - 1), scratch);
    });
    return finish(coats, surface);
}

std::span<float> zeros(std::size_t count, Scratch& scratch) {
    const std::span<float> values = scratch.take<float>(count);
    std::ranges::fill(values, 0.0f);
    return values;
}

void addTo(std::span<float> sum, std::span<const float> values) {
    for (std::size_t i = 0; i < sum.size(); ++i)
        sum[i] += values[i];
}

void fade(std::span<float> paint, std::span<const float> strength) {
    for (std::size_t i = 0; i < paint.size(); ++i) {
        const float left = paint[i] * (1 - strength[i]);
        paint[i] = left < (strength[i] > 0 ? negligibleShare : 0.0f) ? 0.0f : left;
    }
}

/// Raises the total, and gives this layer what the others do not hold of it. Adding to the layer
/// alone would let rounding open up ground that was fully covered.
void gain(std::span<float> paint, std::span<const float> strength,
          std::span<const float> othersBefore, std::span<const float> othersAfter) {
    for (std::size_t i = 0; i < paint.size(); ++i) {
        const float before = paint[i] + othersBefore[i];
        const float after = before + (1 - before) * strength[i];
        const float share = (after > 1 - negligibleShare ? 1.0f : after) - othersAfter[i];
        paint[i] = std::max(paint[i], strength[i] > 0 ? share : 0.0f);
    }
}

} // namespace

bool paintLayer(Surface& surface, std::size_t layer, const Rect& texels, const ReadTexels& strength,
                const Hooks& hooks) {
    const auto change = [&](const TilePart& part, Coat& own, std::span<Coat> others,
                            Scratch& scratch) {
        const std::span<const float> amounts = strength(part.texels, scratch);
        const std::span<float> before = zeros(amounts.size(), scratch);
        const std::span<float> after = zeros(amounts.size(), scratch);
        for (Coat& other : others) {
            if (!other.isIn(part))
                continue;
            const std::span<float> paint = other.read(part, scratch);
            addTo(before, paint);
            fade(paint, amounts);
            addTo(after, paint);
            other.edit.write(part, paint);
        }
        const std::span<float> paint = own.read(part, scratch);
        gain(paint, amounts, before, after);
        own.edit.write(part, paint);
    };
    return changeShares(surface, layer, texels, hooks, change);
}

bool erasePaint(Surface& surface, std::optional<std::size_t> layer, const Rect& texels,
                const ReadTexels& strength, const Hooks& hooks) {
    std::vector<Coat> coats = coatsIn(surface, texels, hooks,
                                      [&](std::size_t index) { return !layer || index == *layer; });
    if (coats.empty())
        return false;
    forEachTilePart(surface.paintGrid.levels, 0, texels, hooks, [&](const TilePart& part) {
        Scratch scratch;
        std::span<const float> amounts;
        for (Coat& coat : coats) {
            if (!coat.isIn(part))
                continue;
            if (amounts.empty())
                amounts = strength(part.texels, scratch);
            const std::span<float> paint = coat.read(part, scratch);
            fade(paint, amounts);
            coat.edit.write(part, paint);
        }
    });
    return finish(coats, surface);
}

bool overwritePaint(Surface& surface, std::size_t layer, const Rect& texels,
                    const ReadTexels& paint, const Hooks& hooks) {
    const auto change = [&](const TilePart& part, Coat& own, std::span<Coat> others,
                            Scratch& scratch) {
        const std::span<const float> given = paint(part.texels, scratch);
        own.edit.write(part, given);

        const std::span<float> sum = zeros(given.size(), scratch);
        for (const Coat& other : others)
            if (other.isIn(part))
                addTo(sum, other.read(part, scratch));
        for (Coat& other : others) {
            if (!other.isIn(part))
                continue;
            const std::span<float> kept = other.read(part, scratch);
            for (std::size_t i = 0; i < kept.size(); ++i)
                kept[i] *= given[i] + sum[i] > 1 + negligibleShare ? (1 - given[i]) / sum[i] : 1;
            other.edit.write(part, kept);
        }
    };
    return changeShares(surface, layer, texels, hooks, change);
}

void regridPaint(Surface& surface, const MapGrid& grid, const Hooks& hooks) {
    const Rect all{IVec2(0), grid.size()};
    for (SurfaceLayer& entry : surface.layers) {
        if (entry.brushed.empty())
            continue;
        const Raster& old = *Internals::of(entry.brushed);
        RasterEdit edit(Raster::blank(grid.size(), 0), all, hooks);
        forEachTilePart(grid.levels, 0, all, hooks, [&](const TilePart& part) {
            const Resampler resampler(surface.paintGrid, grid, 0, part.texels);
            if (old.boundsOfRead(resampler.level(), resampler.rect()).high == 0)
                return;
            Scratch scratch;
            const std::span<float> paint = resampler.read(old, scratch);
            std::ranges::transform(paint, paint.begin(), saturate);
            edit.write(part, paint);
        });
        std::optional<Raster> moved = std::move(edit).finish();
        entry.brushed = moved ? maskOf(*std::move(moved)) : Mask();
    }
}

} // namespace talus
