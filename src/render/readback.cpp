// Texels that come back from a GPU, made into edits.

#include "render/readback.h"

#include "base/srgb.h"
#include "terrain/map_edit.h"

#include <bit>
#include <cstring>

namespace talus {
namespace {

float halfToFloat(std::uint16_t half) {
    const std::uint32_t exponent = half >> 10U & 31U;
    const std::uint32_t fraction = half & 1023U;
    const std::uint32_t rebased = exponent == 31 ? 255 : exponent + (127 - 15);
    const float magnitude = exponent == 0 ? static_cast<float>(fraction) * 0x1p-24f
                                          : std::bit_cast<float>(rebased << 23U | fraction << 13U);
    return half >> 15U != 0 ? -magnitude : magnitude;
}

/// Unsigned integers stay so, as that decides how heights are read from them.
SampleType decodedType(ChannelType type) {
    switch (type) {
    case ChannelType::Unorm8: return SampleType::UInt8;
    case ChannelType::Srgb8:
    case ChannelType::Unorm16: return SampleType::UInt16;
    case ChannelType::UInt32: return SampleType::UInt32;
    case ChannelType::Float16:
    case ChannelType::Float32: break;
    }
    return SampleType::Float32;
}

/// Null for a map that does not choose one.
Channel* chosenChannel(MapEdit& edit) {
    if (auto* heights = std::get_if<into::Heights>(&edit.map))
        return &heights->channel;
    auto* mask = std::get_if<into::LayerMask>(&edit.map);
    return mask != nullptr ? &mask->channel : nullptr;
}

/// An edit, with the image that it is given: only the channels that it reads.
struct Extraction {
    MapEdit edit;
    Channel first = Channel::Red;
    ImageDesc image;
};

Extraction extractionOf(const Readback& readback) {
    const int channels = std::holds_alternative<into::BlendMap>(readback.edit.map) ? 3 : 1;
    Extraction result{.edit = readback.edit,
                      .image = {readback.size, channels, decodedType(readback.layout.type)}};
    if (Channel* chosen = chosenChannel(result.edit))
        result.first = std::exchange(*chosen, Channel::Red);
    return result;
}

/// Fills `pixels` with convert(stored). As in a shader, a colour that the texels lack is 0.
template <class Stored, class Convert>
void extractChannels(const Readback& readback, const Extraction& extraction, std::byte* pixels,
                     const Convert& convert) {
    using Sample = std::invoke_result_t<Convert, Stored>;
    const TexelLayout& layout = readback.layout;
    const std::byte* texels = readback.block.buffer->data();
    const auto width = static_cast<std::size_t>(readback.size.x);
    const auto height = static_cast<std::size_t>(readback.size.y);
    const std::size_t texelStep = layout.bytes();
    const std::size_t pixelStep = extraction.image.pixelBytes();
    for (int channel = 0; channel < extraction.image.channels; ++channel) {
        const int wanted = static_cast<int>(extraction.first) + channel;
        const int place = layout.blueFirst && wanted < 3 ? 2 - wanted : wanted;
        const std::size_t from = static_cast<std::size_t>(place) * sizeof(Stored);
        const std::size_t to = static_cast<std::size_t>(channel) * sizeof(Sample);
        for (std::size_t y = 0; y < height; ++y) {
            const std::byte* row = texels + y * readback.rowBytes + from;
            for (std::size_t x = 0; x < width; ++x) {
                Stored stored{};
                if (place < layout.channels)
                    std::memcpy(&stored, row + x * texelStep, sizeof stored);
                const Sample sample = convert(stored);
                std::memcpy(pixels + (y * width + x) * pixelStep + to, &sample, sizeof sample);
            }
        }
    }
}

void decodeTexels(const Readback& readback, const Extraction& extraction, std::byte* pixels) {
    const auto same = [](auto stored) { return stored; };
    const auto fromSrgb = [&](std::uint8_t stored) {
        const bool isLinear = extraction.first == Channel::Alpha;
        return quantize<std::uint16_t>(isLinear ? valueOf(stored) : srgbToLinear(stored));
    };
    switch (readback.layout.type) {
    case ChannelType::Unorm8:
        extractChannels<std::uint8_t>(readback, extraction, pixels, same);
        break;
    case ChannelType::Srgb8:
        extractChannels<std::uint8_t>(readback, extraction, pixels, fromSrgb);
        break;
    case ChannelType::Unorm16:
        extractChannels<std::uint16_t>(readback, extraction, pixels, same);
        break;
    case ChannelType::Float16:
        extractChannels<std::uint16_t>(readback, extraction, pixels, halfToFloat);
        break;
    case ChannelType::Float32: // As integers, so that control words keep their bits.
    case ChannelType::UInt32:
        extractChannels<std::uint32_t>(readback, extraction, pixels, same);
        break;
    }
}

Terrain* findTerrainOf(const Readback& readback, std::span<Terrain> terrains) {
    const auto descends = [&](const Terrain& terrain) {
        return Internals::of(terrain)->hooks == readback.lineage;
    };
    if (readback.terrain < terrains.size() && descends(terrains[readback.terrain]))
        return &terrains[readback.terrain];
    const auto found = std::ranges::find_if(terrains, descends);
    return found != terrains.end() ? &*found : nullptr;
}

Result<> applyReadback(const Readback& readback, std::span<Terrain> terrains) {
    Terrain* terrain = findTerrainOf(readback, terrains);
    if (terrain == nullptr)
        return invalid("that terrain is no longer in the list");

    const Extraction extraction = extractionOf(readback);
    const std::size_t bytes = extraction.image.totalBytes();
    const std::shared_ptr<std::byte> pixels = allocateBulk(*Internals::of(*terrain)->hooks, bytes);
    decodeTexels(readback, extraction, pixels.get());
    const Result<Image> image = Image::wrap(extraction.image, {pixels.get(), bytes}, pixels);
    TALUS_TRY(image);
    return writeMap(*terrain, extraction.edit, *image);
}

Result<> checkReadback(const TerrainState& terrain, const Readback& readback) {
    const TexelLayout& layout = readback.layout;
    const IVec2 size = readback.size;
    if (size.x < 1 || size.y < 1)
        return invalid("a readback needs at least one texel, but its size is ", size);
    if (std::max(size.x, size.y) > maxSide)
        return overLimit("a readback of ", size, " is past the limit of ", maxSide, " a side");
    if (layout.channels < (layout.blueFirst ? 3 : 1) || layout.channels > 4)
        return invalid("a texel has 1 to 4 channels, or 3 to 4 with blue first, not ",
                       layout.channels);
    if (std::holds_alternative<into::ControlMap>(readback.edit.map) &&
        (layout.channels != 1 || layout.bytes() != sizeof(std::uint32_t)))
        return invalid("a control map has one channel of 32 bits");

    const Extraction extraction = extractionOf(readback);
    if (static_cast<int>(extraction.first) >= layout.channels) {
        constexpr std::array names{"red", "green", "blue", "alpha"};
        return invalid("the image has no ", names[static_cast<std::size_t>(extraction.first) % 4],
                       " channel");
    }
    return checkMapEdit(terrain, extraction.edit, extraction.image);
}

} // namespace

Result<> Readbacks::start(const TerrainState& terrain, Readback readback,
                          const StartCopy& startCopy) {
    TALUS_TRY(checkReadback(terrain, readback));
    readback.rowBytes =
        transfers_.paddedRow(static_cast<std::size_t>(readback.size.x) * readback.layout.bytes());
    const std::size_t bytes = static_cast<std::size_t>(readback.size.y) * readback.rowBytes;
    Result<Transfers::Block> block = transfers_.take(Transfer::Readback, bytes);
    TALUS_TRY(block);
    startCopy({*block->buffer, 0, bytes, readback.rowBytes});
    block->buffer->lend();
    readback.lineage = terrain.hooks;
    readback.block = *std::move(block);
    waiting_.push_back(std::move(readback));
    return {};
}

Result<std::size_t> Readbacks::apply(std::span<Terrain> terrains) {
    const auto end = std::ranges::find_if_not(
        waiting_, [](const Readback& it) { return it.block.buffer->hasReturned(); });
    Result<std::size_t> outcome = static_cast<std::size_t>(end - waiting_.begin());
    for (Readback& readback : std::span(waiting_.begin(), end)) {
        if (const Result<> applied = applyReadback(readback, terrains); !applied && outcome)
            outcome =
                Error{applied.error().code, sentence("a readback for terrain ", readback.terrain,
                                                     " was dropped: ", applied.error().message)};
        transfers_.putBack(std::move(readback.block));
    }
    waiting_.erase(waiting_.begin(), end);
    return outcome;
}

} // namespace talus
