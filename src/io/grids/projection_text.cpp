// Only the units are wanted of a .prj, and each form has those in a known place.

#include "io/grids/georeference.h"
#include "io/plain_text.h"

namespace talus::io {
namespace {

std::size_t findAny(std::string_view text, std::initializer_list<std::string_view> words) {
    std::size_t first = std::string_view::npos;
    for (const std::string_view word : words) {
        first = std::min(first, text.find(word));
    }
    return first;
}

bool mentions(std::string_view text, std::initializer_list<std::string_view> words) {
    return findAny(text, words) != std::string_view::npos;
}

/// The size in the last UNIT["name",size]. Earlier ones belong to what the system is made from.
std::optional<double> lastUnitIn(std::string_view wkt, std::string_view nameInVersion2) {
    const std::size_t at = wkt.rfind(mentions(wkt, {nameInVersion2}) ? nameInVersion2 : ",unit[");
    return at == std::string_view::npos ? std::nullopt
                                        : leadingNumber(textAfter(wkt.substr(at), "\","));
}

MapUnits unitsOfWellKnownText(std::string_view wkt) {
    using enum MapUnits::Kind;
    wkt = wkt.substr(0, wkt.find("targetcrs["));
    const std::string_view flat = wkt.substr(0, findAny(wkt, {"vertcs[", "vert_cs[", "vertcrs["}));
    MapUnits units{.heightUnit = lastUnitIn(wkt.substr(flat.size()), "lengthunit[")};
    if (mentions(flat, {"projcs[", "projcrs[", "local_cs[", "engcrs["})) {
        const bool isWeb = mentions(flat, {"pseudo-mercator", "pseudo_mercator", "web_mercator",
                                           "mercator_auxiliary_sphere", "popularvisualisation"});
        units.kind = isWeb                                                 ? WebMercator
                     : mentions(flat, {"world_mercator", "worldmercator"}) ? Mercator
                                                                           : Length;
        units.size = lastUnitIn(flat, "lengthunit[").value_or(1);
    } else if (mentions(flat, {"geogcs[", "geogcrs[", "geodcrs["})) {
        units.kind = Angle;
        units.size = lastUnitIn(flat, "angleunit[").value_or(radiansPerDegree);
    }
    return units;
}

/// ArcInfo names a unit, or says how many of them make a metre.
std::optional<double> arcInfoLength(std::string_view value) {
    if (const std::optional<double> perMetre = leadingNumber(value); perMetre > 0) {
        return 1 / perMetre.value_or(1);
    }
    if (value.starts_with("feet")) {
        return metresPerSurveyFoot;
    }
    return value.starts_with("meters") ? std::optional(1.0) : std::nullopt;
}

MapUnits unitsOfKeywords(std::string_view lines) {
    using enum MapUnits::Kind;
    const std::string_view unit = textAfter(lines, "\nunits");
    const std::optional<double> heightUnit = arcInfoLength(textAfter(lines, "\nzunits"));
    if (mentions(lines, {"projectiongeographic"})) {
        return {Angle, radiansPerDegree / (unit.starts_with("ds") ? 3600 : 1), heightUnit};
    }
    const std::optional<double> length = arcInfoLength(unit);
    return {length ? Length : Unknown, length.value_or(1), heightUnit};
}

} // namespace

MapUnits unitsOfProjection(std::string_view text) {
    std::string bare = inLowerCase(text);
    const bool isWellKnownText = mentions(bare, {"["});
    std::ranges::replace(bare, '\r', '\n');
    std::erase_if(bare, [&](unsigned char letter) {
        return letter <= ' ' && (isWellKnownText || letter != '\n');
    });
    return isWellKnownText ? unitsOfWellKnownText(bare) : unitsOfKeywords('\n' + bare);
}

} // namespace talus::io
