// Images into a terrain's maps.

#include "terrain/map_edit.h"

#include "surface/source_edit.h"

namespace talus {
namespace {

using Corner = std::optional<IVec2>;

Result<> checkChannel(const ImageDesc& image, Channel channel) {
    if (channel == Channel::Alpha && image.channels % 2 != 0)
        return invalid("the image has no alpha channel");
    return {};
}

Result<> checkInto(const Surface&, const into::Heights& heights, const ImageDesc& image) {
    if (heights.range && !isFinite(DVec2(heights.range->low, heights.range->high)))
        return invalid("the height range must be finite, but it is ", heights.range->low, " to ",
                       heights.range->high);
    return checkChannel(image, heights.channel);
}

Result<> checkInto(const Surface& surface, const into::BlendMap& map, const ImageDesc&) {
    if (constexpr std::size_t most = Terrain::layerLimit / 3; map.index >= most)
        return overLimit("there can be no blend map ", map.index, ": a terrain holds at most ",
                         most);
    return surface.checkOneStart(PaintStart::BlendMaps);
}

Result<> checkInto(const Surface& surface, const into::LayerMask& mask, const ImageDesc& image) {
    TALUS_TRY(surface.indexOf(mask.layer));
    return checkChannel(image, mask.channel);
}

Result<> checkInto(const Surface& surface, const into::ControlMap&, const ImageDesc& image) {
    TALUS_TRY(checkControlImage(image));
    return surface.checkOneStart(PaintStart::ControlMap);
}

/// A rectangle of the image's pixels in local metres, row by row.
Result<std::vector<float>> metersOf(const Image& image, const Rect& pixels,
                                    const into::Heights& heights, const HeightRange& ownRange) {
    const auto convert = [&]<class Sample>(const Plane<Sample>& plane) {
        const HeightRange range =
            heights.range.value_or(std::is_unsigned_v<Sample> ? ownRange : HeightRange{});
        std::vector<float> meters;
        meters.reserve(area(pixels.size));
        std::optional<IVec2> wild;
        forEachIn(pixels, [&](IVec2 pixel) {
            const double v = plane[pixel] * unitOf<Sample>;
            const double height = range.low + (range.high - range.low) * v;
            if (std::abs(height) > longestLength)
                wild = wild.value_or(pixel);
            else
                meters.push_back(static_cast<float>(height));
        });
        return !wild ? Result<std::vector<float>>(std::move(meters))
                     : overLimit("the height at column ", wild->x, ", row ", wild->y,
                                 " of the image is not within ", longestLength, " m of zero");
    };
    return visitPlane(image, channelIndex(image, heights.channel), convert);
}

/// New samples over the same ground. They keep the range, which later images are read by.
Result<> replaceSamples(Terrain& terrain, IVec2 size, std::span<float> meters) {
    const TerrainState& state = *Internals::of(terrain);
    const LoadWatch watch;
    if (size == state.base().samples())
        forEachIn({IVec2(0), size}, [&](IVec2 sample) {
            if (float& height = meters[offsetOf(sample, size.x)]; std::isnan(height))
                height = state.baseMap.sample(sample).value_or(height);
        });
    TALUS_TRY(watch.check(state.base()));
    const Result<Image> image =
        Image::wrap({size, 1, SampleType::Float32}, std::as_bytes(meters), nullptr);
    TALUS_TRY(image);
    const DVec2 spacing = size == state.base().samples()
                              ? state.base().spacing
                              : state.base().extent() / DVec2(glm::max(size - 1, 1));
    const Result<HeightMap> made = HeightMap::create(*image, {.spacing = spacing}, *state.hooks);
    TALUS_TRY(made);
    auto data = std::make_shared<HeightMapData>(dataOf(*made));
    data->range = state.base().range;
    return terrain.setHeightMap(Internals::wrap<HeightMap>(std::move(data)));
}

Result<> writeInto(Terrain& terrain, const into::Heights& heights, const Corner& corner,
                   const Image& image) {
    const HeightMapData& map = Internals::of(terrain)->base();
    const Rect rect{corner.value_or(IVec2(0)), image.size()};
    const Rect samples = corner ? intersection(rect, {IVec2(0), map.samples()}) : rect;
    if (isEmpty(samples))
        return {};
    Result<std::vector<float>> meters =
        metersOf(image, {samples.corner - rect.corner, samples.size}, heights, map.range);
    TALUS_TRY(meters);
    // In place where that gives the same, so that the tiles that come out alike stay shared.
    if (corner || (rect.size == map.samples() && map.missing.empty()))
        return terrain.writeHeights(samples, *meters);
    return replaceSamples(terrain, rect.size, *meters);
}

/// Applies edit(state), which may fail, to a copy of the terrain's state.
template <class Edit>
Result<> editTerrain(Terrain& terrain, const Edit& edit) {
    std::shared_ptr<const TerrainState> state = Internals::of(terrain);
    TALUS_TRY(editState(state, edit));
    terrain = Internals::wrap<Terrain>(std::move(state));
    return {};
}

/// Keeps what edit(surface) makes of a copy, unless it says that this is no change.
template <class Edit>
Result<> editSurface(TerrainState& state, const Edit& edit) {
    Surface surface = *state.surface;
    const Result<bool> changed = edit(surface);
    TALUS_TRY(changed);
    if (!*changed)
        return {};
    return state.changeSurface([&](Surface& kept) {
        kept = std::move(surface);
        return Result<>();
    });
}

Result<> writeInto(Terrain& terrain, const into::BlendMap& map, const Corner& corner,
                   const Image& image) {
    return editTerrain(terrain, [&](TerrainState& state) {
        const Hooks& hooks = *state.hooks;
        if (!corner)
            return state.changeSurface([&](Surface& surface) {
                return replaceBlendMap(surface, map.index, image, hooks);
            });
        return editSurface(state, [&](Surface& surface) {
            return writeBlendMap(surface, map.index, image, *corner, state.map().samples(), hooks);
        });
    });
}

Result<> writeInto(Terrain& terrain, const into::LayerMask& mask, const Corner& corner,
                   const Image& image) {
    const std::size_t index = *Internals::of(terrain)->surface->indexOf(mask.layer);
    if (corner)
        return editTerrain(terrain, [&](TerrainState& state) {
            return editSurface(state, [&](Surface& surface) {
                return writeLayerMask(surface, index, image, channelIndex(image, mask.channel),
                                      *corner, state.map().samples(), *state.hooks);
            });
        });
    Result<Mask> made = Mask::create(image, mask.channel, *Internals::of(terrain)->hooks);
    TALUS_TRY(made);
    Layer layer = terrain.layer(index);
    layer.mask = *std::move(made);
    return terrain.setLayer(index, layer);
}

/// Opens and closes the cells whose deciding texel is one of `words`.
void writeControlHoles(TerrainState& state, const Plane<std::uint32_t>& words, IVec2 corner) {
    const IVec2 size = state.surface->controlMap.size();
    const Rect texels = intersection({corner, words.size}, {IVec2(0), size});
    if (isEmpty(texels))
        return;
    const IVec2 cells = state.map().cells();
    const Rect decided = cellsDecidedBy(texels, cells, size);
    const auto isHole = [&](IVec2 cell) {
        return ControlWord::decode(words[holeTexel(cell, cells, size) - corner]).hole;
    };
    state.controlHoles.assign(decided, isHole, *state.hooks);
    state.uniteHoles(decided);
}

Result<> writeInto(Terrain& terrain, const into::ControlMap&, const Corner& corner,
                   const Image& image) {
    if (!corner)
        return terrain.setControlMap(image);
    return editTerrain(terrain, [&](TerrainState& state) -> Result<> {
        const Image asIntegers = integerWords(image, *state.hooks);
        const Plane<std::uint32_t> words = planeOf<std::uint32_t>(asIntegers, 0);
        TALUS_TRY(editSurface(state, [&](Surface& surface) {
            return writeControlWords(surface, words, *corner, state.map().samples(), *state.hooks);
        }));
        writeControlHoles(state, words, *corner);
        return {};
    });
}

} // namespace

Result<> checkMapEdit(const TerrainState& terrain, const MapEdit& edit, const ImageDesc& image) {
    if (std::holds_alternative<into::Heights>(edit.map) && !edit.corner &&
        std::min(image.size.x, image.size.y) < 2)
        return invalid("a height map needs at least 2x2 samples, but the image is ", image.size);
    return std::visit([&](const auto& map) { return checkInto(*terrain.surface, map, image); },
                      edit.map);
}

Result<> writeMap(Terrain& terrain, const MapEdit& edit, const Image& image) {
    if (image.empty())
        return invalid("an empty image cannot be written into a map");
    TALUS_TRY(checkMapEdit(*Internals::of(terrain), edit, image.desc()));
    return std::visit([&](const auto& map) { return writeInto(terrain, map, edit.corner, image); },
                      edit.map);
}

} // namespace talus
