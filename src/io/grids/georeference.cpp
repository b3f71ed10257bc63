// The formulas are from Snyder, "Map Projections: A Working Manual" (1987), chapters 4 and 7.

#include "io/grids/georeference.h"

#include <algorithm>
#include <cmath>

namespace talus::io {
namespace {

using UnitKind = MapUnits::Kind;

// WGS 84.
constexpr double equatorRadius = 6378137;
constexpr double eccentricity = 0.0818191908426215;

/// Metres of ground in a radian of longitude, and in one of latitude.
DVec2 metresPerRadian(double latitude) {
    const double squared = 1 - std::pow(eccentricity * std::sin(latitude), 2);
    return equatorRadius / std::sqrt(squared) *
           DVec2(std::cos(latitude), (1 - eccentricity * eccentricity) / squared);
}

double latitudeAt(double y, const MapUnits& units) {
    if (units.kind == UnitKind::Angle) {
        return y * units.size;
    }
    const double e = units.kind == UnitKind::Mercator ? eccentricity : 0;
    double latitude = 0;
    for (int round = 0; round < 6; ++round) {
        latitude = std::atan(
            std::sinh(y * units.size / equatorRadius + e * std::atanh(e * std::sin(latitude))));
    }
    return latitude;
}

/// Metres of ground in one unit eastwards, and in one northwards.
DVec2 metresPerUnit(double y, const MapUnits& units) {
    if (units.kind == UnitKind::Length || units.kind == UnitKind::Unknown) {
        return DVec2(units.size);
    }
    const double latitude = latitudeAt(y, units);
    const DVec2 ground = metresPerRadian(latitude) * units.size;
    if (units.kind == UnitKind::Angle) {
        return ground;
    }
    return DVec2(ground.x,
                 units.kind == UnitKind::Mercator ? ground.x : ground.y * std::cos(latitude)) /
           equatorRadius;
}

double toHundredths(double number) {
    return std::round(number * 100) / 100;
}

std::string howSpacingWasFound(double y, const MapUnits& units) {
    if (units.kind == UnitKind::Unknown) {
        return "the cell size is taken to be in metres";
    }
    if (units.kind == UnitKind::Length) {
        return units.size == 1 ? "the cell size is in metres"
               : std::abs(units.size - metresPerFoot) < 1e-5
                   ? "the cell size is converted from feet"
                   : sentence("the cell size is converted from units of ", units.size, " m");
    }
    const double latitude = toHundredths(latitudeAt(y, units) / radiansPerDegree);
    return sentence(units.kind == UnitKind::Angle ? "degrees are converted to metres"
                                                  : "Mercator's stretch is taken out",
                    " at latitude ", std::abs(latitude), latitude < 0 ? " S" : " N", " on WGS 84");
}

bool isRotated(const Georeference& place) {
    return place.columnStep.y != 0 || place.rowStep.x != 0;
}

bool looksLikeDegrees(const Georeference& place, DVec2 middle) {
    const double cell = std::max(glm::length(place.columnStep), glm::length(place.rowStep));
    return cell < 0.05 && middle.x >= -180 && middle.x <= 360 && std::abs(middle.y) <= 90;
}

void findSpacing(GridInfo& info, const Georeference& place) {
    const DVec2 half = DVec2(info.image.size) / 2.0;
    const DVec2 middle = place.corner + half.x * place.columnStep + half.y * place.rowStep;
    MapUnits units = place.units;
    std::string note;
    if (units.kind == UnitKind::Unknown) {
        note = "no coordinate system is given, so ";
        if (looksLikeDegrees(place, middle)) {
            note += "a cell size under 0.05 is taken to be in degrees; ";
            units = {UnitKind::Angle, radiansPerDegree};
        }
    }

    const DVec2 metres = metresPerUnit(middle.y, units);
    const DVec2 spacing(glm::length(place.columnStep * metres),
                        glm::length(place.rowStep * metres));
    const bool isOnEarth =
        units.kind != UnitKind::Angle || std::abs(middle.y * units.size) < 90 * radiansPerDegree;
    if (!isOnEarth || !std::isfinite(spacing.x + spacing.y) || spacing.x <= 0 || spacing.y <= 0) {
        info.spacingNote = "the file's georeferencing makes no sense, so the spacing is 1 m; give "
                           "a spacing (--spacing)";
        return;
    }
    info.spacing = spacing;
    info.spacingNote = note + howSpacingWasFound(middle.y, units);
    if (isRotated(place)) {
        info.spacingNote += "; the grid is rotated on its map, so north is not at the top";
    }
}

} // namespace

bool Georeference::needsColumnsReversed() const {
    return !isRotated(*this) && columnStep.x < 0;
}

bool Georeference::needsRowsReversed() const {
    const bool isMirrored = columnStep.x * rowStep.y - columnStep.y * rowStep.x > 0;
    return isMirrored != needsColumnsReversed();
}

void applyGeoreference(GridInfo& info, const Georeference& place, const GridSource& source) {
    findSpacing(info, place);

    const MapUnits& units = place.units;
    const ElevationScale own = info.elevation.value_or(ElevationScale{});
    const double unit = units.heightUnit.value_or(1);
    info.elevation = {own.scale * unit, own.offset * unit};
    if (source.forHeights && unit != 1) {
        source.log(LogLevel::Info, sentence("heights are converted from units of ", unit, " m"));
    }
    if (source.forHeights && !units.heightUnit && units.kind == UnitKind::Length &&
        std::abs(units.size - metresPerFoot) < 1e-5) {
        source.log(LogLevel::Warning,
                   "the map is in feet and does not say what its heights are in; if they are feet "
                   "too, they need a height_range (--height-range 0,0.3048)");
    }
}

} // namespace talus::io
