// Gives a terrain's maps back in the forms in which it takes them.

#include <talus/sources.h>

#include "base/new_image.h"
#include "surface/rules.h"
#include "terrain/terrain_state.h"

namespace talus {
namespace {

/// Null stands for a channel of zeros.
using ChannelRasters = std::span<const Raster* const>;

/// Nothing if the type cannot hold some value exactly.
template <class Sample>
std::optional<Image> interleavedAs(ChannelRasters channels, IVec2 size, const Hooks& hooks) {
    const NewImage<Sample> result(size, static_cast<int>(channels.size()), hooks);
    std::vector<float> row(static_cast<std::size_t>(size.x));
    for (int y = 0; y < size.y; ++y) {
        for (std::size_t channel = 0; channel < channels.size(); ++channel) {
            if (channels[channel] != nullptr)
                channels[channel]->read(0, {{0, y}, {size.x, 1}}, row);
            else
                std::ranges::fill(row, 0.0f);
            Sample* samples = result[{0, y}] + channel;
            for (std::size_t x = 0; x < row.size(); ++x) {
                Sample& sample = samples[x * channels.size()];
                if constexpr (std::is_integral_v<Sample>)
                    sample = quantize<Sample>(row[x]);
                else
                    sample = row[x];
                if (valueOf(sample) != row[x])
                    return std::nullopt;
            }
        }
    }
    return result.image();
}

Image interleaved(ChannelRasters channels, IVec2 size, const Hooks& hooks) {
    if (const std::optional<Image> image = interleavedAs<std::uint8_t>(channels, size, hooks))
        return *image;
    if (const std::optional<Image> image = interleavedAs<std::uint16_t>(channels, size, hooks))
        return *image;
    return interleavedAs<float>(channels, size, hooks).value_or(Image());
}

/// None if the layers' weights no longer fit that form.
std::vector<Image> packedBlendMaps(const Surface& surface, const Hooks& hooks) {
    std::vector<Mask> channels = surface.spareChannels;
    channels.resize(std::max(channels.size(), surface.layers.size()));
    std::ranges::transform(surface.layers, channels.begin(), &SurfaceLayer::paint);
    if (surface.baseIndex() != 0 || !channels[0].empty())
        return {};
    while (!channels.empty() && channels.back().empty())
        channels.pop_back();

    std::vector<Image> maps;
    for (std::size_t first = 1; first < channels.size(); first += 3) {
        std::array<const Raster*, 3> rasters{};
        std::optional<IVec2> size;
        for (std::size_t i = first; i < std::min(first + 3, channels.size()); ++i) {
            if (channels[i].empty())
                continue;
            if (size && *size != channels[i].size())
                return {};
            size = channels[i].size();
            rasters[i - first] = Internals::of(channels[i]).get();
        }
        maps.push_back(interleaved(rasters, size.value_or(IVec2(1)), hooks));
    }
    return maps;
}

constexpr std::uint32_t controlHoleBit = ControlWord{.hole = true}.encode();

Image wordsWithoutClosedHoles(const TerrainState& state) {
    const WordGrid& given = state.surface->controlMap;
    const NewImage<std::uint32_t> words(given.size(), 1, *state.hooks);
    given.read({IVec2(0), given.size()}, words[IVec2(0)], given.size().x);
    const IVec2 cells = state.map().cells();
    forEachIn({IVec2(0), cells}, [&](IVec2 cell) {
        if (!state.holes[cell])
            *words[holeTexel(cell, cells, given.size())] &= ~controlHoleBit;
    });
    return words.image();
}

Image holesBeside(const Image& words, const TerrainState& state) {
    if (state.cutHoles.empty() && state.controlHoles.empty())
        return {};
    const IVec2 cells = state.map().cells();
    const auto isInWords = [&](IVec2 cell) {
        return !words.empty() &&
               (planeOf<std::uint32_t>(words, 0)[holeTexel(cell, cells, words.size())] &
                controlHoleBit) != 0;
    };
    const NewImage<std::uint8_t> solid(cells, 1, *state.hooks);
    bool any = false;
    forEachIn({IVec2(0), cells}, [&](IVec2 cell) {
        const bool open = state.cutHoles[cell] || (state.controlHoles[cell] && !isInWords(cell));
        *solid[cell] = open ? 0 : 255;
        any = any || open;
    });
    return any ? solid.image() : Image();
}

void addStartingWeights(TerrainSources& sources, const TerrainState& state) {
    const Surface& surface = *state.surface;
    if (surface.hasBlendMaps())
        sources.blendMaps = packedBlendMaps(surface, *state.hooks);
    else if (surface.controlMap.empty())
        return;
    else if (surface.keepsControlOrder() && !surface.controlIsMixed)
        sources.controlMap = wordsWithoutClosedHoles(state);

    if (sources.blendMaps.empty() && sources.controlMap.empty())
        for (const SurfaceLayer& entry : surface.layers)
            sources.weights.push_back(entry.paint);
}

} // namespace

Result<TerrainSources> sourcesOf(const Terrain& terrain) {
    const LoadWatch watch;
    const TerrainState& state = *Internals::of(terrain);
    const Surface& surface = *state.surface;
    TerrainSources sources{.lod = state.desc.lod,
                           .paintDensity = surface.paintDensity,
                           .baseLayer = surface.baseIndex()};
    if (const Interval now = state.base().heights.bounds();
        now.high - now.low != state.map().relief)
        sources.altitudeSoftness = defaultAltitudeSoftness(state.map(), state.placement.scale);

    addStartingWeights(sources, state);
    for (const SurfaceLayer& entry : surface.layers)
        sources.paint.push_back(entry.brushed);
    if (state.colorMap) {
        const auto& [red, green, blue] = state.colorMap->channels;
        sources.colorMap = interleaved(std::array{&red, &green, &blue}, red.size(), *state.hooks);
    }
    sources.holes = holesBeside(sources.controlMap, state);
    TALUS_TRY(watch.check(state));
    return sources;
}

Result<Image> imageOf(const Mask& mask, const Hooks& hooks) {
    if (mask.empty())
        return Image();
    const LoadWatch watch;
    const Raster* raster = Internals::of(mask).get();
    return watch.checked(*raster, Result(interleaved(std::array{raster}, mask.size(), hooks)));
}

} // namespace talus
