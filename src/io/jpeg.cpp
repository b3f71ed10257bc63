// JPEG by stb_image, compiled into this file alone so that it cannot meet a host's copy.

#include "codecs.h"
#include "file_access.h"
#include "pixel_buffer.h"

#include <climits>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#include <stb_image.h>

namespace talus::io {
namespace {

/// Whether the markers lead through a scan to the end of the image (ITU-T T.81, annex B).
/// stb_image would make up the pixels of a file that stops early.
bool isComplete(std::string_view file) {
    constexpr int stuffedZero = 0x00, firstRestart = 0xD0, startOfImage = 0xD8, endOfImage = 0xD9,
                  startOfScan = 0xDA, fill = 0xFF;
    const auto byteAt = [&](std::size_t at) { return at < file.size() ? file[at] & 0xFF : 0; };

    bool scanned = false;
    for (std::size_t at = 0; at < file.size(); at = file.find('\xFF', at + 1)) {
        const int marker = byteAt(at + 1);
        if (marker == endOfImage) {
            return scanned;
        }
        scanned = scanned || marker == startOfScan;
        const bool standsAlone = marker == stuffedZero || marker == fill ||
                                 (marker >= firstRestart && marker <= startOfImage);
        if (!standsAlone) { // Skips the segment, which may hold a thumbnail with its own end.
            at += 1 + byteAt(at + 2) * 256 + byteAt(at + 3);
        }
    }
    return false;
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

Result<Image> decodeJpeg(std::span<const std::byte> file, const ReadOptions& options) {
    if (file.size() > INT_MAX) {
        return Error{ErrorCode::LimitExceeded, "the limit for a JPEG file is 2 GiB"};
    }
    if (!isComplete(asText(file))) {
        return Error{ErrorCode::DamagedData, "the JPEG is damaged: the file is cut short"};
    }

    const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
    const int length = static_cast<int>(file.size());
    ImageDesc desc;
    if (!stbi_info_from_memory(bytes, length, &desc.size.x, &desc.size.y, &desc.channels)) {
        return lastFailure();
    }
    if (const Result<> checked = checkLimits(desc, options.limits); !checked) {
        return checked.error();
    }
    constexpr std::size_t mostPixelsPerByte = 512; // A block of 8 x 8 takes at least a bit.
    if (desc.totalBytes() / desc.pixelBytes() / mostPixelsPerByte > file.size()) {
        return claimsTooMuch(desc.size, file.size());
    }

    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes, length, &desc.size.x, &desc.size.y, nullptr, desc.channels),
        stbi_image_free);
    if (!pixels) {
        return lastFailure();
    }
    return Image::create(desc, std::as_bytes(std::span(pixels.get(), desc.totalBytes())),
                         options.hooks);
}

} // namespace talus::io
