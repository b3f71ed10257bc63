#include "formats.h"

#include "codecs.h"
#include "file_access.h"

#include <algorithm>

namespace talus::io {
namespace {

using namespace std::string_view_literals;

constexpr Format formats[] = {
    {"PNG", ".png", "\x89PNG\r\n\x1A\n", decodePng},
    {"JPEG", ".jpg", "\xFF\xD8\xFF", decodeJpeg},
    {"JPEG", ".jpeg", "", decodeJpeg},
    {"TIFF", ".tif", "II*\0"sv},
    {"TIFF", ".tiff", "MM\0*"sv},
    {"BigTIFF", ".btf", "II+\0"sv},
    {"BigTIFF", ".tf8", "MM\0+"sv},
    {"OpenEXR", ".exr", "v/1\x01"},
    {"ESRI ASCII grid", ".asc", "ncols"},
    {"SRTM", ".hgt", ""},
    {"PGM", ".pgm", ""},
    {"BMP", ".bmp", ""},
    {"TGA", ".tga", ""},
};

template <class Predicate>
const Format* findFormat(Predicate matches) {
    const Format* found = std::find_if(std::begin(formats), std::end(formats), matches);
    return found == std::end(formats) ? nullptr : found;
}

Error unsupported(const std::string& cause) {
    return {ErrorCode::Unsupported, cause + "; Talus reads PNG, JPEG and RAW heights"};
}

} // namespace

const Format* recognise(std::span<const std::byte> file) {
    return findFormat([&](const Format& format) {
        return !format.signature.empty() && asText(file).starts_with(format.signature);
    });
}

Result<Image> decodeAnyFormat(std::span<const std::byte> file, std::string_view ending,
                              const ReadOptions& options) {
    const Format* format = recognise(file);
    if (format && format->decode) {
        return format->decode(file, options);
    }
    if (!format) {
        format = findFormat([&](const Format& known) { return known.ending == ending; });
    }
    if (!format) {
        return unsupported("the file's format is not supported");
    }
    const std::string name(format->name);
    if (format->decode) {
        return Error{ErrorCode::DamagedData,
                     "the file is damaged or misnamed: it does not start as a " + name + " does"};
    }
    return unsupported("the " + name + " format is not supported");
}

} // namespace talus::io
