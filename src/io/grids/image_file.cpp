#include <talus/io/image_file.h>

#include "io/grids/codecs.h"
#include "io/grids/formats.h"

namespace talus::io {

Result<Image> loadImage(const Source& source, const ReadOptions& options) {
    return loadImageWith(source, options, [](const GridSource& grid) { return openGrid(grid); });
}

Result<> savePng(std::string_view path, const Image& image) {
    if (image.empty()) {
        return inFile(path, invalid("the image to be saved is empty"));
    }
    return saveWith(path, [&](OutputFile& file) { return writePng(file, image.rows()); });
}

} // namespace talus::io
