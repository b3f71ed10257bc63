#include <talus/io/image_file.h>

#include "io/grids/codecs.h"
#include "io/grids/grid_input.h"
#include "io/worlds/spill_file.h"

namespace talus::io {

Result<Image> loadImage(const Source& source, const ReadOptions& options) {
    GridInput input(source, options);
    const Result<> opened = input.open();
    return inFile(source.path, opened ? readImage(input.reader(), options.hooks) : opened.error());
}

Result<Mask> loadMask(const Source& source, std::optional<Channel> channel,
                      const ReadOptions& options) {
    GridInput input(source, options);
    const Result<> opened = input.open();
    return inFile(source.path,
                  opened ? maskOf(pixelRowsOf(input.reader()), channel, options) : opened.error());
}

Result<> savePng(std::string_view path, const Image& image) {
    if (image.empty()) {
        return inFile(path, invalid("the image to be saved is empty"));
    }
    return saveWith(path, [&](OutputFile& file) { return writePng(file, image.rows()); });
}

} // namespace talus::io
