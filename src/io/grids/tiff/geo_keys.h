#pragma once

// What OGC GeoTIFF 1.1 and GDAL add to a TIFF.

#include "io/grids/georeference.h"
#include "io/grids/tiff/tiff_file.h"

namespace talus::io {

namespace geo_key {
inline constexpr std::uint16_t modelType = 1024;
inline constexpr std::uint16_t rasterType = 1025;
inline constexpr std::uint16_t geographicSystem = 2048;
inline constexpr std::uint16_t angularUnit = 2054;
inline constexpr std::uint16_t projectedSystem = 3072;
inline constexpr std::uint16_t linearUnit = 3076;
inline constexpr std::uint16_t linearUnitSize = 3077;
inline constexpr std::uint16_t verticalSystem = 4096;
inline constexpr std::uint16_t verticalUnit = 4099;
} // namespace geo_key

namespace geo_code {
inline constexpr std::uint16_t projectedModel = 1;
inline constexpr std::uint16_t geographicModel = 2;
inline constexpr std::uint16_t pixelIsArea = 1;
inline constexpr std::uint16_t pixelIsPoint = 2;
inline constexpr std::uint16_t metre = 9001;
inline constexpr std::uint16_t userDefined = 32767;
} // namespace geo_code

struct GeoTags {
    std::optional<Georeference> place{};
    std::optional<double> nodata{};
    /// Set for elevation data. It gives the height unit of `place`, or metres if there is none.
    std::optional<ElevationScale> elevation{};
};

/// For heights, a world file stands in for tags that give no place.
GeoTags readGeoTags(const TiffFile& file, const GridSource& source);

} // namespace talus::io
