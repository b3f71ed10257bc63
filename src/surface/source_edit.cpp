#include "surface/source_edit.h"

#include "base/internals.h"
#include "grid/raster_edit.h"
#include "surface/paint_import.h"

namespace talus {
namespace {

/// Sets the texels of `rect` that lie inside to valueAt(texel - rect.corner). An empty mask stands
/// for `absent`, and stays empty if nothing else is written.
template <class ValueAt>
bool writeTexels(Mask& mask, const Raster& absent, const Rect& rect, const ValueAt& valueAt,
                 const Hooks& hooks) {
    const Raster& old = mask.empty() ? absent : *Internals::of(mask);
    const Rect inside = intersection(rect, {IVec2(0), old.size()});
    if (isEmpty(inside))
        return false;
    RasterEdit edit(old, inside, hooks);
    forEachTilePart(old.levels(), 0, inside, hooks, [&](const TilePart& part) {
        std::array<float, tileSamples> values;
        std::size_t count = 0;
        forEachIn(part.texels,
                  [&](IVec2 texel) { values[count++] = valueAt(texel - rect.corner); });
        edit.write(part, {values.data(), count});
    });
    std::optional<Raster> made = std::move(edit).finish();
    if (!made)
        return false;
    mask = Internals::wrap<Mask>(std::make_shared<Raster>(*std::move(made)));
    return true;
}

bool writeChannel(Mask& mask, const Raster& absent, const Image& image, int channel, IVec2 corner,
                  const Hooks& hooks) {
    return visitPlane(image, channel, [&](auto plane) {
        const auto valueAt = [&](IVec2 pixel) { return saturate(valueOf(plane[pixel])); };
        return writeTexels(mask, absent, {corner, plane.size}, valueAt, hooks);
    });
}

/// A base with no weight of its own has what the others leave. Giving it one would end that all
/// over the map, so an edit leaves it without.
bool takesTheRest(const Surface& surface, std::size_t layer) {
    return layer < surface.layers.size() && layer == surface.baseIndex() &&
           surface.layers[layer].paint.empty();
}

constexpr std::array blendChannels{Channel::Red, Channel::Green, Channel::Blue};

std::size_t layerOfChannel(std::size_t map, Channel channel) {
    return 3 * map + 1 + static_cast<std::size_t>(channel);
}

/// Where a blend map's channel is kept: with its layer, or among the spares until that comes.
Mask& blendChannel(Surface& surface, std::size_t map, Channel channel) {
    const std::size_t layer = layerOfChannel(map, channel);
    return layer < surface.layers.size() ? surface.layers[layer].paint
                                         : surface.spareChannels[layer];
}

void makeRoomForBlendMap(Surface& surface, std::size_t map) {
    const std::size_t count = layerOfChannel(map, Channel::Blue) + 1;
    surface.spareChannels.resize(std::max(surface.spareChannels.size(), count));
}

} // namespace

bool writeLayerMask(Surface& surface, std::size_t layer, const Image& image, int channel,
                    IVec2 corner, IVec2 samples, const Hooks& hooks) {
    SurfaceLayer& entry = surface.layers[layer];
    Mask mask = entry.layer->mask;
    if (!writeChannel(mask, Raster::blank(samples, entry.opacityWithoutMask()), image, channel,
                      corner, hooks))
        return false;
    const auto changed = std::make_shared<Layer>(*entry.layer);
    changed->mask = std::move(mask);
    entry.layer = changed;
    return true;
}

Result<bool> writeBlendMap(Surface& surface, std::size_t map, const Image& image, IVec2 corner,
                           IVec2 samples, const Hooks& hooks) {
    makeRoomForBlendMap(surface, map);
    std::optional<IVec2> size;
    for (const Channel channel : blendChannels) {
        const Mask& mask = blendChannel(surface, map, channel);
        if (mask.empty())
            continue;
        if (size && *size != mask.size())
            return invalid("the layers of blend map ", map, " have come from maps of ", *size,
                           " and of ", mask.size(), ", so it can only be replaced whole");
        size = mask.size();
    }

    const Raster absent = Raster::blank(size.value_or(samples), 0);
    bool changed = false;
    for (const Channel channel : blendChannels)
        if (!takesTheRest(surface, layerOfChannel(map, channel)))
            changed = writeChannel(blendChannel(surface, map, channel), absent, image,
                                   channelIndex(image, channel), corner, hooks) ||
                      changed;
    return changed;
}

Result<> replaceBlendMap(Surface& surface, std::size_t map, const Image& image,
                         const Hooks& hooks) {
    if (!surface.hasBlendMaps() && !surface.layers.empty())
        surface.base = surface.layers[0].id;
    makeRoomForBlendMap(surface, map);
    for (const Channel channel : blendChannels) {
        if (takesTheRest(surface, layerOfChannel(map, channel)))
            continue;
        Result<Mask> mask = Mask::create(image, channel, hooks);
        TALUS_TRY(mask);
        blendChannel(surface, map, channel) = *std::move(mask);
    }
    return {};
}

Result<bool> writeControlWords(Surface& surface, const Plane<std::uint32_t>& words, IVec2 corner,
                               IVec2 samples, const Hooks& hooks) {
    const bool isNew = surface.controlMap.empty();
    if (isNew) {
        const std::size_t base = surface.baseIndex();
        if (base >= ControlWord::layerLimit)
            return invalid("a control map cannot be begun over the base layer ", base,
                           ", as words name only the first ", ControlWord::layerLimit);
        const ControlWord plain{.base = static_cast<std::uint8_t>(base)};
        surface.controlMap = WordGrid(samples, plain.encode());
        surface.recordControlOrder();
    }
    const Rect rect{corner, words.size};
    const Rect inside = intersection(rect, {IVec2(0), surface.controlMap.size()});
    if (isEmpty(inside))
        return false;
    const Result<std::uint32_t> weighted =
        findWeightedLayers(words, {inside.corner - corner, inside.size}, surface.layers.size());
    TALUS_TRY(weighted);

    const TileTree<WordTile> oldWords = surface.controlMap.tree();
    surface.controlMap.write(words, corner, hooks);
    bool changed = isNew || surface.controlMap.tree() != oldWords;

    const Raster absent = Raster::blank(surface.controlMap.size(), 0);
    for (std::size_t layer = 0; layer < surface.layers.size(); ++layer) {
        Mask& paint = surface.layers[layer].paint;
        const bool isWeighted = layer < ControlWord::layerLimit && (*weighted >> layer & 1U) != 0;
        if (takesTheRest(surface, layer) || (paint.empty() && !isWeighted))
            continue;
        const auto weightAt = [&](IVec2 pixel) {
            return valueOf(weightIn(ControlWord::decode(words[pixel]), layer));
        };
        changed = writeTexels(paint, absent, rect, weightAt, hooks) || changed;
    }
    surface.controlIsMixed = surface.controlIsMixed || !surface.keepsControlOrder();
    surface.recordControlOrder();
    return changed;
}

} // namespace talus
