#include "io/grids/tiff/geo_keys.h"

#include "io/grids/companions.h"
#include "io/plain_text.h"

namespace talus::io {
namespace {

/// The keys come in fours, after a heading of four: name, tag that holds it, count, value or index.
const std::uint16_t* findKey(const TiffFile& file, std::uint16_t key, std::uint32_t heldIn) {
    const std::span<const std::uint16_t> keys = file.shorts(geo_tag::keys);
    for (std::size_t at = 4; at + 4 <= keys.size(); at += 4) {
        if (keys[at] == key && keys[at + 1] == heldIn) {
            return &keys[at + 3];
        }
    }
    return nullptr;
}

/// 0 if there is none.
int codeOf(const TiffFile& file, std::uint16_t key) {
    const std::uint16_t* code = findKey(file, key, 0);
    return code ? *code : 0;
}

std::optional<double> numberOf(const TiffFile& file, std::uint16_t key) {
    const std::span<const double> numbers = file.doubles(geo_tag::keyNumbers);
    const std::uint16_t* index = findKey(file, key, geo_tag::keyNumbers);
    return index && *index < numbers.size() ? std::optional(numbers[*index]) : std::nullopt;
}

/// Metres or radians, by EPSG code.
std::optional<double> sizeOfUnit(int code) {
    constexpr std::pair<int, double> units[] = {
        {1025, 0.001},
        {1033, 0.01},
        {geo_code::metre, 1},
        {9002, metresPerFoot},
        {9003, metresPerSurveyFoot},
        {9005, 0.3047972654}, // Clarke's foot.
        {9036, 1000},
        {9101, 1},
        {9103, radiansPerDegree / 60},
        {9104, radiansPerDegree / 3600},
        {9105, radiansPerDegree * 0.9},
    };
    const auto* found = std::ranges::find(units, code, &std::pair<int, double>::first);
    return found == std::end(units) ? std::nullopt : std::optional(found->second);
}

MapUnits horizontalUnitsOf(const TiffFile& file) {
    const int model = codeOf(file, geo_key::modelType);
    const int system = codeOf(file, geo_key::projectedSystem);
    const bool hasCode = system != 0 && system != geo_code::userDefined;
    // ArcGIS and GDAL cite well-known text for a system that the keys cannot express.
    const MapUnits cited =
        unitsOfProjection(textAfter(file.text(geo_tag::keyText), "PE String = "));
    if (!hasCode && cited.kind != MapUnits::Kind::Unknown) {
        return cited;
    }
    if (model == geo_code::geographicModel ||
        (model == 0 && system == 0 && codeOf(file, geo_key::geographicSystem) != 0)) {
        return {MapUnits::Kind::Angle,
                sizeOfUnit(codeOf(file, geo_key::angularUnit)).value_or(radiansPerDegree)};
    }

    std::optional<double> unit = sizeOfUnit(codeOf(file, geo_key::linearUnit));
    unit = unit ? unit : numberOf(file, geo_key::linearUnitSize);
    if (!unit && !hasCode && model != geo_code::projectedModel) {
        return {};
    }
    MapUnits units = unitsOfProjectedSystem(system);
    units.size = unit.value_or(units.size);
    return units;
}

/// What GDAL says of the first band: <Item name="SCALE" sample="0" role="scale">0.1</Item>.
std::string bandItem(const TiffFile& file, std::string_view role) {
    const std::string_view rest = textAfter(
        textAfter(file.text(geo_tag::metadata), sentence(R"(sample="0" role=")", role, "\"")), ">");
    return inLowerCase(rest.substr(0, rest.find('<')));
}

std::optional<double> heightUnitOf(const TiffFile& file) {
    if (const std::optional<double> unit = sizeOfUnit(codeOf(file, geo_key::verticalUnit))) {
        return unit;
    }
    if (const int system = codeOf(file, geo_key::verticalSystem); system != 0) {
        return unitOfVerticalSystem(system);
    }
    const std::string name = bandItem(file, "unittype");
    const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    if (has("foot") || has("feet") || has("ft")) {
        return has("us") ? metresPerSurveyFoot : metresPerFoot;
    }
    if (name == "cm" || name.starts_with("centimet")) {
        return 0.01;
    }
    return name == "m" || name.starts_with("met") ? std::optional(1.0) : std::nullopt;
}

std::optional<Georeference> placeOf(const TiffFile& file) {
    const std::span<const double> scale = file.doubles(geo_tag::pixelScale);
    const std::span<const double> tie = file.doubles(geo_tag::tiePoints);
    const std::span<const double> matrix = file.doubles(geo_tag::transformation);
    Georeference place;
    if (scale.size() >= 2 && scale[0] != 0 && scale[1] != 0) {
        place.columnStep = {scale[0], 0};
        // As in GDAL: those who write a negative scale mean north to be up all the same.
        place.rowStep = {0, -std::abs(scale[1])};
        if (tie.size() >= 6) {
            place.corner =
                DVec2(tie[3], tie[4]) - tie[0] * place.columnStep - tie[1] * place.rowStep;
        }
    } else if (matrix.size() == 16) {
        place = {{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
    } else {
        return std::nullopt;
    }
    if (codeOf(file, geo_key::rasterType) == geo_code::pixelIsPoint) {
        place.corner -= (place.columnStep + place.rowStep) / 2.0;
    }
    place.units = horizontalUnitsOf(file);
    return place;
}

std::optional<ElevationScale> scaleOf(const TiffFile& file) {
    const std::optional<double> scale = leadingNumber(bandItem(file, "scale"));
    const std::optional<double> offset = leadingNumber(bandItem(file, "offset"));
    if (scale || offset) {
        return ElevationScale{scale.value_or(1), offset.value_or(0)};
    }
    // With a vertical system, they are the third axis of the georeferencing.
    const std::span<const double> steps = file.doubles(geo_tag::pixelScale);
    const std::span<const double> tie = file.doubles(geo_tag::tiePoints);
    if (codeOf(file, geo_key::verticalSystem) != 0 && steps.size() >= 3 && steps[2] != 0 &&
        tie.size() >= 6) {
        return ElevationScale{steps[2], tie[5] - tie[2] * steps[2]};
    }
    return std::nullopt;
}

} // namespace

GeoTags readGeoTags(const TiffFile& file, const GridSource& source) {
    std::string nodata(file.text(geo_tag::nodata));
    std::ranges::replace(nodata, ',', '.');
    GeoTags tags{placeOf(file), leadingNumber(nodata), scaleOf(file)};
    if (!tags.place && source.forHeights) {
        tags.place = placeBeside(source);
    }

    const std::optional<double> heightUnit = heightUnitOf(file);
    const ElevationScale own = tags.elevation.value_or(ElevationScale{});
    if (tags.place) {
        tags.place->units.heightUnit = heightUnit ? heightUnit : tags.place->units.heightUnit;
        tags.elevation = own;
    } else if (heightUnit || !file.doubles(geo_tag::tiePoints).empty()) {
        tags.elevation = {own.scale * heightUnit.value_or(1), own.offset * heightUnit.value_or(1)};
    }
    return tags;
}

} // namespace talus::io
