// Octaves of gradient noise (Perlin, "Improving Noise", 2002).

#include "base/scramble.h"
#include "edit/reshape.h"
#include "edit/sculpting.h"

#include <utility>

namespace talus {
namespace {

/// Where a column or a row lies in the lattice.
struct LatticePlace {
    int cell;
    float within;
    float eased; ///< The share of the cell's far side.
};

/// The noise of one line of the lattice, for each column: offset + slope * (distance from the
/// line).
struct LatticeLine {
    std::span<float> offsets;
    std::span<float> slopes;
};

/// Its lattice runs along the map's rows. So a row of samples is a weighted sum of what the two
/// lines beside it hold, which vector code adds up.
class Octave {
public:
    /// `frequency` is in lattice cells for each column and each row.
    Octave(const DVec2& frequency, std::uint32_t seed) : frequency_(frequency), seed_(seed) {}

    /// Adds from -amplitude to amplitude.
    void addTo(const SampleArray& sums, float amplitude, const Band& band) const {
        const std::size_t width = sums.width();
        const std::span<LatticePlace> columns = band.scratch.take<LatticePlace>(width);
        for (std::size_t x = 0; x < width; ++x)
            columns[x] = placeOf(0, sums.rect.corner.x + static_cast<int>(x));

        LatticeLine above{band.scratch.take<float>(width), band.scratch.take<float>(width)};
        LatticeLine below{band.scratch.take<float>(width), band.scratch.take<float>(width)};
        int line = placeOf(1, sums.rect.corner.y).cell;
        trace(line, columns, below);
        for (IVec2 first = sums.rect.corner; first.y <= lastOf(sums.rect).y; ++first.y) {
            const LatticePlace row = placeOf(1, first.y);
            while (line <= row.cell) {
                std::swap(above, below);
                trace(++line, columns, below);
            }
            const auto add = [&](const LatticeLine& from, float share, float distance) {
                band.kernels.addScaled(sums.at(first), from.offsets.data(), share, width);
                band.kernels.addScaled(sums.at(first), from.slopes.data(), share * distance, width);
            };
            add(above, amplitude * (1 - row.eased), row.within);
            add(below, amplitude * row.eased, row.within - 1);
        }
    }

private:
    LatticePlace placeOf(int axis, int index) const {
        // Noise is 0 on its lattice, so each octave shifts its own.
        const double shift = scramble(seed_, static_cast<std::uint32_t>(axis)) * 0x1p-32;
        const double place = index * frequency_[axis] + shift;
        const int cell = static_cast<int>(place);
        const auto t = static_cast<float>(place - cell);
        return {cell, t, t * t * t * (t * (t * 6 - 15) + 10)};
    }

    /// Neither part is beyond 1, and so the noise never is.
    Vec2 gradientAt(int column, int line) const {
        const std::uint32_t bits = scramble(scramble(seed_, static_cast<std::uint32_t>(line)),
                                            static_cast<std::uint32_t>(column));
        return Vec2(bits & 0xFFFFU, bits >> 16U) * 0x1p-15f - 1.0f;
    }

    void trace(int line, std::span<const LatticePlace> columns, const LatticeLine& result) const {
        for (std::size_t x = 0; x < columns.size();) {
            const int cell = columns[x].cell;
            const Vec2 left = gradientAt(cell, line);
            const Vec2 right = gradientAt(cell + 1, line);
            for (; x < columns.size() && columns[x].cell == cell; ++x) {
                const float t = columns[x].within;
                const float eased = columns[x].eased;
                result.offsets[x] = left.x * t * (1 - eased) + right.x * (t - 1) * eased;
                result.slopes[x] = left.y * (1 - eased) + right.y * eased;
            }
        }
    }

    DVec2 frequency_;
    std::uint32_t seed_;
};

} // namespace

Result<> apply(const tool::Noise& tool, const Footprint& footprint, TerrainState& terrain) {
    TALUS_TRY(checkMeters(tool.meters, "the height of noise"));
    TALUS_TRY(checkWithin(tool.size, 1e-6, longestLength, "the size of noise"));
    TALUS_TRY(checkWithin(tool.octaves, 1, 16, "the number of octaves"));
    const double sumOfOctaves = 2 - 2.0 / (1 << tool.octaves);
    const float amplitude = HeightAxis(terrain.grid).riseToLocal(tool.meters / sumOfOctaves);
    const DVec2 frequency = DVec2(terrain.grid.step.x, terrain.grid.step.z) / tool.size;

    return reshape(footprint, terrain, [&](const Band& band) {
        const SampleArray noise = SampleArray::zeros(band.rect, band.scratch);
        for (int octave = 0; octave < tool.octaves; ++octave) {
            const auto finer = static_cast<float>(1 << octave);
            // The samples can hold nothing finer than themselves.
            Octave(glm::min(frequency * double{finer}, 1.0),
                   scramble(tool.seed, static_cast<std::uint32_t>(octave + 1)))
                .addTo(noise, amplitude / finer, band);
        }
        for (std::size_t i = 0; i < band.heights.size(); ++i)
            band.heights[i] += noise.values[i] * band.weights[i];
    });
}

} // namespace talus
