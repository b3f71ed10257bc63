#include "world/container.h"

#include "base/hash.h"

namespace talus {
namespace {

/// As in PNG, the bytes that are not letters show a transfer that took the file for text.
constexpr std::array<char, 8> worldSignature{'\x89', 'T', 'A', 'L', 'U', 'S', '\r', '\n'};
constexpr std::uint32_t worldVersion = 1;

constexpr std::size_t worldHeaderBytes = sizeof worldSignature + sizeof worldVersion;
constexpr std::size_t worldTrailerBytes = 2 * sizeof(std::uint64_t) + sizeof worldSignature;
constexpr std::uint64_t mostSectionTableBytes = 1U << 20U;

Result<Bytes> readBytes(const WorldInput& input, std::uint64_t offset, std::uint64_t count) {
    if (offset > input.size || count > input.size - offset)
        return damaged("it lies past the end of the file");
    Bytes bytes(static_cast<std::size_t>(count));
    TALUS_TRY(input.read(offset, bytes));
    return bytes;
}

} // namespace

bool startsAsWorld(std::span<const std::byte> start) {
    return start.size() >= sizeof worldSignature &&
           std::memcmp(start.data(), worldSignature.data(), sizeof worldSignature) == 0;
}

Result<FramePlace> FrameWriter::append(std::span<const std::byte> frame) {
    if (frame.empty())
        return compressionFailure();
    TALUS_TRY(output_.append(frame));
    hash_ = mixHashes(hash_, hashOf(frame));
    return FramePlace{std::exchange(offset_, offset_ + frame.size()), frame.size()};
}

Result<> FrameWriter::begin() {
    ByteWriter header;
    header(worldSignature, worldVersion);
    TALUS_TRY(append(header.bytes));
    return {};
}

Result<> FrameWriter::addSection(std::string_view name, std::span<const std::byte> content) {
    const Result<FramePlace> place = append(compress(content));
    TALUS_TRY(place);
    sections_.push_back({.name = sectionName(name), .place = *place});
    return {};
}

Result<> FrameWriter::end() {
    ByteWriter table;
    table(sections_);
    const Result<FramePlace> place = append(compress(table.bytes));
    TALUS_TRY(place);
    ByteWriter trailer;
    trailer(*place, worldSignature);
    TALUS_TRY(append(trailer.bytes));
    return {};
}

Result<Bytes> readFrame(const WorldInput& input, const FramePlace& place, std::uint64_t limit) {
    constexpr std::uint64_t framing = 1024;
    if (place.size == 0)
        return damaged("it is not in the file");
    if (place.size / 2 > limit / 2 + limit / 64 + framing)
        return damaged("it claims ", place.size, " bytes");
    return readBytes(input, place.offset, place.size);
}

Result<Bytes> readContent(const WorldInput& input, const FramePlace& place, std::uint64_t limit) {
    const Result<Bytes> frame = readFrame(input, place, limit);
    return frame ? input.codec.decompress(*frame, limit) : frame;
}

Result<std::vector<Section>> readSections(const WorldInput& input) {
    const Result<Bytes> header =
        readBytes(input, 0, std::min(input.size, std::uint64_t{worldHeaderBytes}));
    TALUS_TRY(header);
    if (!startsAsWorld(*header))
        return damaged("it does not start as a Talus world does");
    const Error cutShort = damaged("the file is cut short, or its end is damaged");
    if (input.size < worldHeaderBytes + worldTrailerBytes)
        return cutShort;

    std::array<char, 8> signature{};
    std::uint32_t version = 0;
    ByteReader{*header}(signature, version);
    if (version != worldVersion)
        return unsupported("it is a world of format version ", version,
                           ", and this release of Talus reads up to version ", worldVersion);

    const Result<Bytes> trailer =
        readBytes(input, input.size - worldTrailerBytes, worldTrailerBytes);
    TALUS_TRY(trailer);
    FramePlace place;
    ByteReader{*trailer}(place, signature);
    if (signature != worldSignature)
        return cutShort;

    const auto inTable = [](const Error& error) {
        return Error{error.code, "the table of sections: " + error.message};
    };
    const Result<Bytes> table = readContent(input, place, mostSectionTableBytes);
    if (!table)
        return inTable(table.error());
    std::vector<Section> sections;
    ByteReader reader(*table);
    reader(sections);
    if (const Result<> read = reader.finish(); !read)
        return inTable(read.error());
    return sections;
}

} // namespace talus
