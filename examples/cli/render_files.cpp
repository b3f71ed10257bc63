#include "cli/render_files.h"

#include "cli/file_backup.h"
#include "program/command_line.h"
#include "program/paths.h"

#include <talus/io/image_file.h>

#include <bit>

namespace talus::examples {
namespace {

void checkDestination(const std::string& path, const std::string& input) {
    if (isSameFile(path, input)) {
        throw UsageError(path + ": the output would replace the input");
    }
    folderFor(path);
}

std::vector<std::byte> littleEndian(std::span<const float> values) {
    std::vector<std::byte> bytes;
    bytes.reserve(values.size_bytes());
    for (const float value : values) {
        for (const unsigned shift : {0U, 8U, 16U, 24U}) {
            bytes.push_back(static_cast<std::byte>(std::bit_cast<std::uint32_t>(value) >> shift));
        }
    }
    return bytes;
}

} // namespace

void RenderFiles::check(const std::string& input) const {
    if (toPath(picture).has_extension() && !hasEnding(picture, ".png")) {
        throw UsageError(picture + ": pictures are written as PNG, so the name must end in .png");
    }
    if (isSameFile(picture, depth)) {
        throw UsageError(picture + ": the picture and the depth need a file each");
    }
    checkDestination(picture, input);
    if (!depth.empty()) {
        checkDestination(depth, input);
    }
}

void RenderFiles::save(const Image& image, std::span<const float> depths) const {
    if (depth.empty()) {
        orThrow(io::savePng(picture, image));
        return;
    }
    FileBackup earlierDepth(depth);
    orThrow(io::saveFile(depth, littleEndian(depths)));
    const Result<> saved = io::savePng(picture, image);
    if (!saved) {
        earlierDepth.restore();
    }
    orThrow(saved);
}

} // namespace talus::examples
