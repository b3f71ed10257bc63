// JPEG by stb_image, compiled into this file alone so that it cannot meet a host's copy.

#include "io/grids/codecs.h"
#include "io/grids/size_checks.h"

#include <climits>
#include <cstdlib>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
// Zeroed, because a damaged file can use tables and blocks that it never gave.
#define STBI_MALLOC(size) std::calloc(1, size)
#define STBI_REALLOC std::realloc
#define STBI_FREE std::free
#include <stb_image.h>

namespace talus::io {
namespace {

/// 0 past the end.
std::size_t byteAt(std::string_view bytes, std::size_t at) {
    return at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0;
}

/// stb_image before 2.28 writes past its arrays for a table of more than 256 codes.
bool areSoundHuffmanTables(std::string_view tables) {
    constexpr std::size_t headerBytes = 17; // Which table, and how many codes have each length.
    while (!tables.empty()) {
        std::size_t codes = 0;
        for (std::size_t at = 1; at < headerBytes; ++at) {
            codes += byteAt(tables, at);
        }
        if (codes > 256 || headerBytes + codes > tables.size()) {
            return false;
        }
        tables.remove_prefix(headerBytes + codes);
    }
    return true;
}

/// Follows the markers through a scan to the end of the image (ITU-T T.81, annex B). stb_image
/// would make up the pixels of a file that stops early.
Result<> checkStructure(std::string_view file) {
    constexpr std::size_t stuffedZero = 0x00, huffmanTables = 0xC4, firstRestart = 0xD0,
                          startOfImage = 0xD8, endOfImage = 0xD9, startOfScan = 0xDA, fill = 0xFF;
    bool scanned = false;
    for (std::size_t at = 0; at < file.size(); at = file.find('\xFF', at + 1)) {
        const std::size_t marker = byteAt(file, at + 1);
        if (marker == endOfImage && scanned) {
            return {};
        }
        if (marker == stuffedZero || marker == fill ||
            (marker >= firstRestart && marker <= startOfImage)) {
            continue;
        }
        // A segment follows. It is skipped whole, as it may hold a thumbnail with its own end.
        const std::size_t length = byteAt(file, at + 2) * 256 + byteAt(file, at + 3);
        if (marker == endOfImage || length < 2 || at + 2 + length > file.size()) {
            break;
        }
        if (marker == huffmanTables && !areSoundHuffmanTables(file.substr(at + 4, length - 2))) {
            return damaged("the JPEG is damaged: a Huffman table is wrong");
        }
        scanned = scanned || marker == startOfScan;
        at += 1 + length;
    }
    return damaged("the JPEG is damaged: the file is cut short");
}

Error lastFailure() {
    const std::string cause = stbi_failure_reason() ? stbi_failure_reason() : "unknown cause";
    if (cause == "outofmem") {
        return {ErrorCode::OutOfMemory, "there is not enough memory for the JPEG"};
    }
    return {ErrorCode::DamagedData,
            "the JPEG is damaged, or is not an 8-bit baseline or progressive one: " + cause};
}

} // namespace

OpenedGrid openJpeg(const GridSource& source) {
    if (source.file.size > INT_MAX) {
        return overLimit("the limit for a JPEG file is 2 GiB");
    }
    const Result<std::vector<std::byte>> content = readWhole(source.file);
    TALUS_TRY(content);
    const std::span<const std::byte> file = *content;
    TALUS_TRY(checkStructure(asText(file)));

    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const int length = static_cast<int>(file.size());
    ImageDesc desc;
    if (!stbi_info_from_memory(bytes, length, &desc.size.x, &desc.size.y, &desc.channels)) {
        return lastFailure();
    }
    TALUS_TRY(checkLimits(desc, source.options.limits));
    constexpr std::size_t mostPixelsPerByte = 512; // A block of 8 x 8 takes at least a bit.
    if (desc.totalBytes() / desc.pixelBytes() / mostPixelsPerByte > file.size()) {
        return claimsTooMuch(desc.size, file.size());
    }

    const std::shared_ptr<stbi_uc> pixels(
        stbi_load_from_memory(bytes, length, &desc.size.x, &desc.size.y, nullptr, desc.channels),
        stbi_image_free);
    if (!pixels) {
        return lastFailure();
    }
    const Result<Image> image =
        Image::wrap(desc, std::as_bytes(std::span(pixels.get(), desc.totalBytes())), pixels);
    return image ? OpenedGrid(readerOf(*image)) : image.error();
}

} // namespace talus::io
