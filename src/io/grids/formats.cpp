#include "io/grids/formats.h"

#include "io/grids/codecs.h"

#include <algorithm>

namespace talus::io {
namespace {

using namespace std::string_view_literals;

struct Format {
    std::string_view name;
    std::array<std::string_view, 2> endings;
    OpenedGrid (*open)(const GridSource& source);

    /// Whether a file starts as this format does. Null if the format has no signature.
    bool (*recognises)(std::string_view start) = nullptr;
    /// Whether samples in a file with no header can spell that signature by chance.
    bool hasShortSignature = false;
};

constexpr Format formats[] = {
    {"PNG",
     {".png"},
     openPng,
     [](std::string_view start) { return start.starts_with("\x89PNG\r\n\x1A\n"); }},
    {"JPEG",
     {".jpg", ".jpeg"},
     openJpeg,
     [](std::string_view start) { return start.starts_with("\xFF\xD8\xFF"); },
     true},
    {"TIFF",
     {".tif", ".tiff"},
     openTiff,
     [](std::string_view start) {
         const std::string_view mark = start.substr(0, 4);
         return mark == "II*\0"sv || mark == "MM\0*"sv || mark == "II+\0"sv || mark == "MM\0+"sv;
     },
     true},
    {"SRTM", {".hgt"}, openSrtm},
    {"ESRI ASCII grid", {".asc"}, openAsciiGrid, startsAsAsciiGrid, true},
    {"OpenEXR",
     {".exr"},
     openExr,
     [](std::string_view start) { return start.starts_with("v/1\x01\x02"); },
     true},
    {"BMP", {".bmp"}, openBmp, startsAsBmp, true},
    {"TGA", {".tga"}, openTga},
    {"PGM", {".pgm", ".ppm"}, openPgm, startsAsPgm, true},
};

template <class Predicate>
const Format* findFormat(Predicate matches) {
    const Format* found = std::ranges::find_if(formats, matches);
    return found == std::end(formats) ? nullptr : found;
}

const Format* formatNamedBy(std::string_view ending) {
    return findFormat([&](const Format& it) {
        return !ending.empty() && std::ranges::count(it.endings, ending) > 0;
    });
}

Error unknownFormat(std::string_view start) {
    if (start.starts_with("PK\x03\x04") || start.starts_with("\x1F\x8B")) {
        return unsupported("the file is a ZIP or gzip archive; unpack it first");
    }
    std::string names;
    for (const Format& format : formats) {
        names += sentence(format.name, ", ");
    }
    return unsupported("the file's format is not supported; Talus reads ", names,
                       "and RAW heights (.raw, .r8, .r16, .r32, or any file with --raw-type)");
}

} // namespace

bool isGridEnding(std::string_view ending) {
    return isRawEnding(ending) || formatNamedBy(ending) != nullptr;
}

OpenedGrid openGrid(const GridSource& source, const RawLayout& raw) {
    std::vector<std::byte> start(std::min<std::uint64_t>(source.file.size, 1024));
    TALUS_TRY(source.file.read(0, start));
    const std::string ending = endingOf(source.path);
    const Format* named = formatNamedBy(ending);

    const bool saidToBeRaw = isRawEnding(ending) || raw.size || raw.type;
    const bool mayLackHeader = saidToBeRaw || (named != nullptr && named->recognises == nullptr);
    const Format* format = findFormat([&](const Format& it) {
        return it.recognises != nullptr && it.recognises(asText(start)) &&
               (!mayLackHeader || !it.hasShortSignature || &it == named);
    });
    if (format == nullptr && saidToBeRaw) {
        return openRaw(source, raw);
    }
    if (format == nullptr && named == nullptr) {
        return unknownFormat(asText(start));
    }
    if (format == nullptr && named->recognises != nullptr) {
        return damaged("the file is damaged or misnamed: it does not start as ", named->name,
                       " files do");
    }
    if (raw.size || raw.type || raw.bigEndian) {
        source.log(LogLevel::Warning,
                   "the RAW size, type and byte order are ignored: it is no RAW file");
    }
    return (format != nullptr ? format : named)->open(source);
}

} // namespace talus::io
