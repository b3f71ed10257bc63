#include "surface/brushed_paint.h"

#include "base/internals.h"
#include "grid/raster_edit.h"

namespace talus {
namespace {

/// They take up to 4 GiB.
constexpr int mostRegriddedTexels = 1 << 30;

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
        return edit.raster().tile(0, part.tile)->bounds.high > 0;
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

/// For each tile that has paint, the texels of another grid that it may reach.
std::vector<Rect> paintedAreas(const Raster& paint, const MapGrid& from, const MapGrid& to) {
    const double filterReach = 2 << Resampler(from, to, 0, {IVec2(0), IVec2(1)}).level();
    const auto carry = [&](const DVec2& texel) {
        return IVec2(glm::clamp(to.toTexel(from.toUv(texel)), DVec2(0), DVec2(to.size() - 1)));
    };
    std::vector<Rect> areas;
    // From the top down, as no paint in a coarse tile means none under it.
    const auto descend = [&](const auto& self, int level, IVec2 tile) -> void {
        if (!contains(paint.levels().tilesAt(level), tile) ||
            paint.tile(level, tile)->bounds.high == 0)
            return;
        if (const Rect texels = samplesOfTile(tile); level == 0)
            areas.push_back(spanning(carry(DVec2(texels.corner) - filterReach),
                                     carry(DVec2(lastOf(texels)) + filterReach)));
        else
            forEachIn({2 * tile, IVec2(2)}, [&](IVec2 finer) { self(self, level - 1, finer); });
    };
    descend(descend, paint.levelCount() - 1, IVec2(0));
    return areas;
}

Result<Mask> regridded(const Raster& paint, const MapGrid& from, const MapGrid& to,
                       const Hooks& hooks) {
    const std::vector<Rect> areas = paintedAreas(paint, from, to);
    double count = 0;
    for (const Rect& texels : areas)
        count += static_cast<double>(texels.size.x) * texels.size.y;
    if (count > mostRegriddedTexels)
        return overLimit("on a paint grid of ", to.size(),
                         ", a layer's brushed paint would cover more than ", mostRegriddedTexels,
                         " texels");

    Raster result = Raster::blank(to.size(), 0);
    for (const Rect& texels : areas) {
        RasterEdit edit(result, texels, hooks);
        forEachTilePart(to.levels, 0, texels, hooks, [&](const TilePart& part) {
            Scratch scratch;
            const std::span<float> values =
                Resampler(from, to, 0, part.texels).read(paint, scratch);
            std::ranges::transform(values, values.begin(), saturate);
            edit.write(part, values);
        });
        result = std::move(edit).finish().value_or(result);
    }
    return maskOf(std::move(result));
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

Result<> regridPaint(Surface& surface, const MapGrid& grid, const Hooks& hooks) {
    for (SurfaceLayer& entry : surface.layers) {
        if (entry.brushed.empty())
            continue;
        Result<Mask> moved =
            regridded(*Internals::of(entry.brushed), surface.paintGrid, grid, hooks);
        TALUS_TRY(moved);
        entry.brushed = *std::move(moved);
    }
    return {};
}

} // namespace talus
