// SRTM's .hgt: one degree each way, in big-endian metres. Only the name says where it lies.

#include "io/grids/codecs.h"
#include "io/grids/georeference.h"
#include "io/plain_text.h"

#include <cmath>

namespace talus::io {
namespace {

/// The latitude of the southern edge, from a name with such as "N42E001" in it.
std::optional<double> latitudeInName(std::string_view path) {
    const std::string name = inLowerCase(path.substr(path.find_last_of("/\\") + 1));
    std::string shape = name;
    std::ranges::replace_if(shape, [](char letter) { return letter >= '0' && letter <= '9'; }, '0');
    std::ranges::replace(shape, 's', 'n');
    std::ranges::replace(shape, 'w', 'e');
    const std::size_t at = shape.find("n00e000");
    if (at == std::string::npos) {
        return std::nullopt;
    }
    const int degrees = (name[at + 1] - '0') * 10 + (name[at + 2] - '0');
    return name[at] == 's' ? -degrees : degrees;
}

Result<IVec2> sizeOfSrtmTile(std::uint64_t bytes) {
    if (bytes == std::uint64_t{2} * 1801 * 3601) { // Beyond 50 degrees, with every other column.
        return IVec2(1801, 3601);
    }
    const auto side = static_cast<std::uint64_t>(std::sqrt(static_cast<double>(bytes) / 2));
    if (side < 2 || side > maxSide || 2 * side * side != bytes) {
        return damaged("the file is cut short or is no SRTM tile: its ", bytes,
                       " bytes are no square of 16-bit samples, such as 1201 or 3601 a side");
    }
    return IVec2(static_cast<int>(side));
}

} // namespace

OpenedGrid openSrtm(const GridSource& source) {
    const Result<IVec2> size = sizeOfSrtmTile(source.file.size);
    TALUS_TRY(size);
    if ((size->y - 1) % 60 != 0) {
        source.log(LogLevel::Warning, sentence("an SRTM tile seldom has ", size->y,
                                               " samples a side: the file may be cut short"));
    }

    GridInfo info{.image = {*size, 1, SampleType::Int16}, .nodata = -32768};
    const std::optional<double> south = latitudeInName(source.path);
    const DVec2 step = 1.0 / DVec2(*size - 1);
    const DVec2 corner(0, south.value_or(-0.5) + 1 + step.y / 2);
    applyGeoreference(
        info, {corner, {step.x, 0}, {0, -step.y}, {MapUnits::Kind::Angle, radiansPerDegree}},
        source);
    if (!south) {
        info.spacingIsGuess = true;
        info.spacingNote = "the name gives no position, as N42E001.hgt does, so the tile is taken "
                           "to lie on the equator; rename it, or give a spacing (--spacing)";
    }
    return openStoredRows(source, info, 0, true);
}

} // namespace talus::io
