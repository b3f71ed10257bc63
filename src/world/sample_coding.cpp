// Each sample is predicted from six that come before it, with weights that are fitted to the tile
// by least squares. The errors are split by byte, as the low and the high ones have little in
// common.

#include "world/sample_coding.h"

#include "base/levels.h"

namespace talus {
namespace {

constexpr std::size_t tapCount = 5;
constexpr int tapShift = 5;
using TapWeights = std::array<std::int8_t, tapCount>;
using TapValues = std::array<std::int64_t, tapCount>;

constexpr TapWeights planeWeights{1 << tapShift, -(1 << tapShift), 0, 0, 0};

enum class Packing { Even, Predicted };

/// Whole numbers in the order of the samples, row by row with no gaps.
struct Codes {
    IVec2 size{0};
    std::array<std::uint32_t, tileSamples> values;

    std::size_t count() const { return area(size); }

    /// For a sample in neither the first row nor the first column: its neighbours above, above
    /// left, above right, two to the left and two above, each less the one on its left.
    TapValues tapsAt(IVec2 at) const {
        const std::uint32_t* own = &values[offsetOf(at, size.x)];
        const std::uint32_t* above = own - size.x;
        const std::int64_t left = own[-1];
        return {above[0] - left, above[-1] - left, above[at.x + 1 < size.x ? 1 : 0] - left,
                own[at.x > 1 ? -2 : -1] - left, above[at.y > 1 ? -size.x : 0] - left};
    }

    std::uint32_t predict(IVec2 at, const TapWeights& weights) const {
        const std::size_t index = offsetOf(at, size.x);
        if (at.x == 0 || at.y == 0)
            return index == 0 ? 0 : values[index - static_cast<std::size_t>(at.x > 0 ? 1 : size.x)];
        const TapValues taps = tapsAt(at);
        std::int64_t sum = 1 << (tapShift - 1);
        for (std::size_t i = 0; i < tapCount; ++i)
            sum += weights[i] * taps[i];
        return values[index - 1] + static_cast<std::uint32_t>(sum >> tapShift);
    }
};

template <class Sample>
std::uint32_t codeOf(Sample sample) {
    if constexpr (std::is_integral_v<Sample>) {
        return sample;
    } else {
        const auto bits = std::bit_cast<std::uint32_t>(sample);
        return bits >> 31U != 0 ? ~bits : bits | 1U << 31U;
    }
}

template <class Sample>
Sample sampleOf(std::uint32_t code) {
    if constexpr (std::is_integral_v<Sample>)
        return static_cast<Sample>(code);
    else
        return std::bit_cast<float>(code >> 31U != 0 ? code & ~(1U << 31U) : ~code);
}

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3, modulo 2^bits.
std::uint32_t foldError(std::uint32_t error, unsigned bits) {
    const std::int32_t wide = static_cast<std::int32_t>(error << (32 - bits)) >> (32 - bits);
    return static_cast<std::uint32_t>(wide) << 1U ^ static_cast<std::uint32_t>(wide >> 31);
}

std::uint32_t unfoldError(std::uint32_t folded) {
    return folded >> 1U ^ (0U - (folded & 1U));
}

TapWeights fitWeights(const Codes& codes) {
    // The normal equations of every third row, with their right-hand side as the last column.
    std::array<std::array<double, tapCount + 1>, tapCount> rows{};
    for (IVec2 at(0, 2); at.y < codes.size.y; at.y += 3)
        for (at.x = 1; at.x < codes.size.x; ++at.x) {
            const std::size_t index = offsetOf(at, codes.size.x);
            std::array<double, tapCount + 1> terms{};
            std::ranges::transform(codes.tapsAt(at), terms.begin(),
                                   [](std::int64_t tap) { return static_cast<double>(tap); });
            terms.back() = static_cast<double>(codes.values[index]) - codes.values[index - 1];
            for (std::size_t i = 0; i < tapCount; ++i)
                for (std::size_t j = 0; j < terms.size(); ++j)
                    rows[i][j] += terms[i] * terms[j];
        }

    // A little on the diagonal keeps every pivot above zero.
    for (std::size_t i = 0; i < tapCount; ++i)
        rows[i][i] = rows[i][i] * (1 + 1e-6) + 1;
    for (std::size_t pivot = 0; pivot < tapCount; ++pivot)
        for (std::size_t i = 0; i < tapCount; ++i) {
            const double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
            for (std::size_t j = 0; j <= tapCount; ++j)
                rows[i][j] -= factor * rows[pivot][j];
        }

    TapWeights weights{};
    for (std::size_t i = 0; i < tapCount; ++i) {
        const double weight = std::round(rows[i].back() / rows[i][i] * (1 << tapShift));
        weights[i] = static_cast<std::int8_t>(std::abs(weight) <= 127 ? weight : 0);
    }
    return weights;
}

/// Gives about the bits that the errors will take.
std::size_t findErrors(const Codes& codes, const TapWeights& weights, unsigned bits,
                       Codes& errors) {
    std::size_t cost = 0;
    std::size_t index = 0;
    forEachIn({IVec2(0), codes.size}, [&](IVec2 at) {
        errors.values[index] = foldError(codes.values[index] - codes.predict(at, weights), bits);
        cost += static_cast<std::size_t>(std::bit_width(errors.values[index++]));
    });
    return cost;
}

} // namespace

template <class Sample>
Bytes packSamples(ByteWriter start, const Sample* samples, const SampleLayout& layout,
                  const FrameWriter& frames) {
    Codes codes;
    codes.size = layout.size;
    std::size_t next = 0;
    bool isEven = true;
    forEachIn({IVec2(0), layout.size}, [&](IVec2 at) {
        codes.values[next] = codeOf(samples[offsetOf(at, layout.stride)]);
        isEven = codes.values[next++] == codes.values[0] && isEven;
    });
    start(std::uint8_t{sizeof(Sample)});
    start.choice(isEven ? Packing::Even : Packing::Predicted, Packing::Predicted);
    if (isEven) {
        start(samples[0]);
        return frames.compress(start.bytes);
    }

    // A fit is led astray by steps, and by numbers that are names.
    const std::array candidates{fitWeights(codes), planeWeights, TapWeights{}};
    std::array<Codes, 2> errors;
    std::size_t leastCost = SIZE_MAX;
    std::size_t spare = 0;
    TapWeights best{};
    for (const TapWeights& weights : candidates)
        if (const std::size_t cost = findErrors(codes, weights, 8 * sizeof(Sample), errors[spare]);
            cost < leastCost) {
            leastCost = cost;
            best = weights;
            spare = 1 - spare;
        }

    start(best);
    const std::size_t first = start.bytes.size();
    start.bytes.resize(first + sizeof(Sample) * codes.count());
    std::byte* packed = &start.bytes[first];
    for (unsigned byte = 0; byte < sizeof(Sample); ++byte)
        for (const std::uint32_t error : std::span(errors[1 - spare].values).first(codes.count()))
            *packed++ = static_cast<std::byte>(error >> 8 * byte);
    return frames.compress(start.bytes, codes.count(), sizeof(Sample));
}

template <class Sample>
Result<> unpackSamples(ByteReader& reader, Sample* samples, const SampleLayout& layout) {
    Packing packing = Packing::Even;
    reader.choice(packing, Packing::Predicted);
    if (packing == Packing::Even) {
        Sample value{};
        reader(value);
        std::fill_n(samples, area(IVec2(layout.stride)), value);
        return reader.finish();
    }

    Codes codes;
    codes.size = layout.size;
    TapWeights weights{};
    reader(weights);
    const std::span<const std::byte> packed = reader.raw(sizeof(Sample) * codes.count());
    TALUS_TRY(reader.finish());
    constexpr std::uint32_t mask = ~0U >> (32 - 8 * sizeof(Sample));
    std::size_t index = 0;
    forEachIn({IVec2(0), layout.size}, [&](IVec2 at) {
        std::uint32_t error = 0;
        for (unsigned byte = 0; byte < sizeof(Sample); ++byte)
            error |= static_cast<std::uint32_t>(packed[byte * codes.count() + index]) << 8 * byte;
        codes.values[index++] = (codes.predict(at, weights) + unfoldError(error)) & mask;
    });
    forEachIn({IVec2(0), IVec2(layout.stride)}, [&](IVec2 at) {
        *samples++ =
            sampleOf<Sample>(codes.values[offsetOf(glm::min(at, layout.size - 1), layout.size.x)]);
    });
    return {};
}

template Bytes packSamples(ByteWriter, const std::uint8_t*, const SampleLayout&,
                           const FrameWriter&);
template Bytes packSamples(ByteWriter, const std::uint16_t*, const SampleLayout&,
                           const FrameWriter&);
template Bytes packSamples(ByteWriter, const std::uint32_t*, const SampleLayout&,
                           const FrameWriter&);
template Bytes packSamples(ByteWriter, const float*, const SampleLayout&, const FrameWriter&);
template Result<> unpackSamples(ByteReader&, std::uint8_t*, const SampleLayout&);
template Result<> unpackSamples(ByteReader&, std::uint16_t*, const SampleLayout&);
template Result<> unpackSamples(ByteReader&, std::uint32_t*, const SampleLayout&);
template Result<> unpackSamples(ByteReader&, float*, const SampleLayout&);

} // namespace talus
