#pragma once

// The samples of one tile, as bytes that compress well.

#include "base/maths.h"
#include "world/container.h"

namespace talus {

/// A tile's samples are `size` columns and rows of an array whose rows are `stride` apart.
struct SampleLayout {
    IVec2 size{0};
    int stride = 0;
};

/// A frame of `start`, and then the samples. They are 8-bit, 16-bit, 32-bit or float.
template <class Sample>
Bytes packSamples(ByteWriter start, const Sample* samples, const SampleLayout& layout,
                  const FrameWriter& frames);

/// Reads the bytes that each sample has, and calls `visit` with a zero of that type, in which
/// `Widest` stands for 4 bytes.
template <class Widest, class Visit>
auto visitPackedType(ByteReader& reader, const Visit& visit) {
    std::uint8_t bytes = 0;
    reader(bytes);
    reader.check(bytes == 1 || bytes == 2 || bytes == 4, "its samples are of no known type");
    return bytes == 1   ? visit(std::uint8_t{})
           : bytes == 2 ? visit(std::uint16_t{})
                        : visit(Widest{});
}

/// Reads the rest. What lies past the layout's size in a square of its stride repeats the last
/// column and row.
template <class Sample>
Result<> unpackSamples(ByteReader& reader, Sample* samples, const SampleLayout& layout);

} // namespace talus
