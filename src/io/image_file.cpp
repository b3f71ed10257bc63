#include <talus/io/image_file.h>

#include "codecs.h"
#include "file_access.h"
#include "formats.h"

namespace talus::io {

Result<Image> loadImage(std::string_view path, const ReadOptions& options) {
    const Result<std::vector<std::byte>> file = readFile(path, options);
    if (!file) {
        return inFile(path, file.error());
    }
    return inFile(path, decodeAnyFormat(*file, endingOf(path), options));
}

Result<Image> decodeImage(std::span<const std::byte> file, const ReadOptions& options) {
    if (const Result<> checked = checkFileSize(file.size(), options.limits); !checked) {
        return checked.error();
    }
    return decodeAnyFormat(file, {}, options);
}

Result<> savePng(std::string_view path, const Image& image) {
    const Result<std::vector<std::byte>> file = encodePng(image);
    if (!file) {
        return inFile(path, file.error());
    }
    return saveFile(path, *file);
}

} // namespace talus::io
