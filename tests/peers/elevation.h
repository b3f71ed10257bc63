#pragma once

#include <talus/terrain.h>

#include <vector>

namespace talus::test {

/// The input that Talus and its peers all start from: a square of 16-bit samples, centred on the
/// origin.
struct Elevation {
    std::vector<std::uint16_t> samples; ///< Row by row.
    int side = 0;
    double spacing = 1; ///< Metres between samples.
    double relief = 1;  ///< The height of the sample 65535. That of 0 is 0.

    double width() const { return (side - 1) * spacing; }
    double metersPerUnit() const { return relief / 65535; }

    /// Its height is a float, as those of a HeightMap are.
    DVec3 vertex(int column, int row) const {
        const auto height = static_cast<float>(samples[row * side + column] * metersPerUnit());
        return {column * spacing - width() / 2, height, row * spacing - width() / 2};
    }

    Terrain terrain(const Hooks& hooks = {}) const;
};

/// Whether TALUS_TEST_DATA was given.
bool hasRealElevation();

/// From that data: 1025 x 1025 samples, 160 m apart, with wide flat water and Mount Rainier.
Elevation pugetSound();

/// Likewise, 30 m apart.
Elevation mountFuji();

} // namespace talus::test
