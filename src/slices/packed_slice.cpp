#include "slices/packed_slice.h"

#include "base/internals.h"
#include "base/new_image.h"
#include "base/srgb.h"
#include "slices/blocks.h"

#include <bit>
#include <cstring>
#include <vector>

namespace talus {
namespace {

constexpr int largestSliceSide = 16384;

IVec2 blocksIn(IVec2 size, Compression compression) {
    return (size - 1) / blockSide(compression) + 1;
}

std::size_t bytesBefore(const PackedSliceDesc& desc, int mipLevel) {
    std::size_t bytes = 0;
    for (int level = 0; level < mipLevel; ++level)
        bytes += desc.bytesAt(level);
    return bytes;
}

Result<> checkSliceDesc(const PackedSliceDesc& desc) {
    if (desc.size.x < 1 || desc.size.y < 1)
        return invalid("a packed slice needs at least one texel, but its size is ", desc.size);
    if (desc.size.x > largestSliceSide || desc.size.y > largestSliceSide)
        return overLimit("a packed slice of ", desc.size, " is past the limit of ",
                         largestSliceSide, " a side");
    for (int channel = 0; desc.mean && channel < 4; ++channel)
        if (const float value = (*desc.mean)[channel]; !(value >= 0 && value <= 1))
            return invalid("a packed slice's mean must be from 0 to 1, but it has ", value);
    return {};
}

Result<> checkLevel(const PackedSlice& slice, int mipLevel) {
    const int count = slice.empty() ? 0 : slice.desc().mipLevels();
    if (mipLevel < 0 || mipLevel >= count)
        return invalid("there is no mip level ", mipLevel, ": the slice has ", count,
                       ", counted from 0");
    return {};
}

Result<Vec4> readMean(const PackedSlice& slice) {
    ByteTexel texel{};
    TALUS_TRY(readDecoded(slice, slice.desc().mipLevels() - 1,
                          std::as_writable_bytes(std::span(texel)), {}));
    const auto color = [&](std::uint8_t value) {
        return slice.desc().kind == SliceKind::Color ? srgbToLinear(value) : valueOf(value);
    };
    return Vec4(color(texel[0]), color(texel[1]), color(texel[2]), valueOf(texel[3]));
}

/// For a description that has been checked.
Result<PackedSlice> makeSlice(PackedSliceData parts) {
    const auto data = std::make_shared<PackedSliceData>(std::move(parts));
    auto slice = Internals::wrap<PackedSlice>(data);
    if (!data->desc.mean) {
        const Result<Vec4> mean = readMean(slice);
        TALUS_TRY(mean);
        data->desc.mean = *mean;
    }
    return slice;
}

} // namespace

int PackedSliceDesc::mipLevels() const {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.x, size.y))));
}

IVec2 PackedSliceDesc::sizeAt(int mipLevel) const {
    return glm::max(size >> mipLevel, 1);
}

std::size_t PackedSliceDesc::bytesAt(int mipLevel) const {
    return area(blocksIn(sizeAt(mipLevel), compression)) * blockBytes(compression);
}

std::size_t PackedSliceDesc::totalBytes() const {
    return bytesBefore(*this, mipLevels());
}

Result<PackedSlice> PackedSlice::create(const PackedSliceDesc& desc, ReadLevel read) {
    TALUS_TRY(checkSliceDesc(desc));
    if (!read)
        return invalid("a packed slice needs a function that reads it, but that is empty");
    return makeSlice({desc, std::move(read)});
}

Result<PackedSlice> PackedSlice::create(const PackedSliceDesc& desc,
                                        std::span<const std::byte> levels, const Hooks& hooks) {
    TALUS_TRY(checkSliceDesc(desc));
    if (levels.size() != desc.totalBytes())
        return invalid("the ", desc.mipLevels(), " mip levels of a packed slice of ", desc.size,
                       " take ", desc.totalBytes(), " bytes, but ", levels.size(), " were given");
    const std::shared_ptr<std::byte> copy = allocateBulk(hooks, levels.size());
    std::memcpy(copy.get(), levels.data(), levels.size());
    const auto read = [desc, copy](int mipLevel, std::span<std::byte> blocks) {
        std::memcpy(blocks.data(), copy.get() + bytesBefore(desc, mipLevel), blocks.size());
        return Result<>();
    };
    return makeSlice({desc, read, levels.size()});
}

const PackedSliceDesc& PackedSlice::desc() const {
    assert(!empty());
    return data_->desc;
}

Result<> PackedSlice::read(int mipLevel, std::span<std::byte> blocks) const {
    TALUS_TRY(checkLevel(*this, mipLevel));
    if (blocks.size() != desc().bytesAt(mipLevel))
        return invalid("mip level ", mipLevel, " of the slice takes ", desc().bytesAt(mipLevel),
                       " bytes, but there is room for ", blocks.size());
    return data_->read(mipLevel, blocks);
}

Result<Image> PackedSlice::decode(int mipLevel, const Hooks& hooks) const {
    TALUS_TRY(checkLevel(*this, mipLevel));
    const IVec2 size = desc().sizeAt(mipLevel);
    std::vector<ByteTexel> texels(area(size));
    TALUS_TRY(readDecoded(*this, mipLevel, std::as_writable_bytes(std::span(texels)), hooks));
    const int channels = desc().hasAlpha ? 4 : 3;
    const NewImage<std::uint8_t> result(size, channels, hooks);
    std::uint8_t* next = result[IVec2(0)];
    for (const ByteTexel& texel : texels)
        next = std::copy_n(texel.begin(), channels, next);
    return result.image();
}

int firstLevelWithin(const PackedSliceDesc& desc, int largestSide) {
    int level = 0;
    while (std::max(desc.size.x, desc.size.y) >> level > largestSide)
        ++level;
    return level;
}

std::optional<int> findLevel(const PackedSliceDesc& desc, IVec2 size) {
    const int level = firstLevelWithin(desc, std::max(size.x, size.y));
    return desc.sizeAt(level) == size ? std::optional(level) : std::nullopt;
}

PackedSlice fromLevel(const PackedSlice& slice, int mipLevel) {
    if (mipLevel == 0)
        return slice;
    PackedSliceDesc desc = slice.desc();
    desc.size = desc.sizeAt(mipLevel);
    const auto read = [slice, mipLevel](int level, std::span<std::byte> blocks) {
        return slice.read(mipLevel + level, blocks);
    };
    return *makeSlice({desc, read, Internals::of(slice)->heldBytes});
}

Result<> readDecoded(const PackedSlice& slice, int mipLevel, std::span<std::byte> texels,
                     const Hooks& hooks) {
    const Compression compression = slice.desc().compression;
    if (compression == Compression::Uncompressed)
        return slice.read(mipLevel, texels);
    std::vector<std::byte> blocks(slice.desc().bytesAt(mipLevel));
    TALUS_TRY(slice.read(mipLevel, blocks));

    const auto decodeBlock = compression == Compression::Bc1   ? decodeBc1
                             : compression == Compression::Bc3 ? decodeBc3
                                                               : decodeBc7;
    const std::size_t bytes = blockBytes(compression);
    const IVec2 size = slice.desc().sizeAt(mipLevel);
    const IVec2 count = blocksIn(size, compression);
    parallelFor(hooks, count.y, [&](int row) {
        for (IVec2 block(0, row); block.x < count.x; ++block.x) {
            const BlockTexels decoded = decodeBlock(
                BlockBits(std::span(blocks).subspan(offsetOf(block, count.x) * bytes, bytes)));
            const IVec2 inside = glm::min(size - 4 * block, 4);
            for (IVec2 at(0); at.y < inside.y; ++at.y)
                std::memcpy(&texels[sizeof(ByteTexel) * offsetOf(4 * block + at, size.x)],
                            &decoded[offsetOf(at, 4)], sizeof(ByteTexel) * area({inside.x, 1}));
        }
    });
    return {};
}

} // namespace talus
