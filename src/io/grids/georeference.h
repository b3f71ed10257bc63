#pragma once

// Where a grid lies on Earth, as far as that decides its spacing and which way up it is.

#include "io/grids/grid_reader.h"

#include <numbers>

namespace talus::io {

inline constexpr double metresPerFoot = 0.3048;
inline constexpr double metresPerSurveyFoot = 1200.0 / 3937;
inline constexpr double radiansPerDegree = std::numbers::pi / 180;

/// What a map's coordinates measure.
struct MapUnits {
    enum class Kind {
        Unknown,
        Length,
        Angle,       ///< Longitude and latitude.
        Mercator,    ///< Lengths that are true only at the equator.
        WebMercator, ///< The same, by the formulas for a sphere.
    };
    Kind kind = Kind::Unknown;
    double size = 1;                    ///< Of one unit, in metres or radians.
    std::optional<double> heightUnit{}; ///< Metres.
};

/// In map coordinates: x is east, and y is north.
struct Georeference {
    DVec2 corner{0}; ///< The outer corner of the first sample.
    DVec2 columnStep{1, 0};
    DVec2 rowStep{0, -1};
    MapUnits units{};

    /// What puts north at the top and east on the right. A rotated grid is only unmirrored.
    bool needsColumnsReversed() const;
    bool needsRowsReversed() const;
};

/// Sets the spacing and its note, and makes it elevation data in metres. `info` has its size, and
/// the file's own scale if there is one.
void applyGeoreference(GridInfo& info, const Georeference& place, const GridSource& source);

/// The units that a .prj file gives: in well-known text, or in ArcInfo's keywords.
MapUnits unitsOfProjection(std::string_view text);

/// The units of the projected system with that EPSG code. Metres, unless it is known to use feet.
MapUnits unitsOfProjectedSystem(int code);
/// Metres in a unit of the vertical system with that EPSG code.
double unitOfVerticalSystem(int code);

} // namespace talus::io
