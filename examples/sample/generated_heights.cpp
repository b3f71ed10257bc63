// The highlands are worked out on a lattice of every eighth sample. Splines join that up, and a
// little noise roughens them. So the finest tiles are the cheapest, and the margins of the levels
// just above them, which matter most, can be told from the lattice.

#include "sample/generated_world.h"

#include "sample/grid.h"
#include "sample/highlands.h"
#include "sample/noise.h"

#include <cmath>
#include <numbers>

namespace talus::examples {
namespace {

constexpr int latticeLevel = 3;
constexpr float latticeCell = generatedSpacing * (1 << latticeLevel);

struct Bumps {
    float width;
    float height;
};
constexpr std::array<Bumps, 2> roughness{{{23, 0.9f}, {7.3f, 0.25f}}};

/// The most that the absolute weights of a spline add up to, along one axis.
constexpr float splineGain = 1.25f;

Vec2 placeOf(IVec2 sample) {
    return Vec2(sample - generatedSamples / 2) * generatedSpacing;
}

/// Catmull-Rom. At 0 it gives exactly `from`, which makes a height the same at every level.
float spline(float before, float from, float to, float after, float t) {
    const float bend = (1 - t) * (before - 2 * from + to) + t * (from - 2 * to + after);
    return from + t * (to - from - 0.5f * (1 - t) * bend);
}

/// Lakes are smooth, and plains nearly so.
float roughened(float height, Vec2 place) {
    float bumps = 0;
    for (std::uint32_t seed = 80; const Bumps& octave : roughness)
        bumps += octave.height * noise(place / octave.width, seed++);
    const float rise = std::max(height - Highlands::lakeLevel, 0.0f);
    return height + bumps * rise / (rise + 300);
}

/// The lattice under a tile, or as much of it as the tile has samples of, with one more point
/// before and two after.
Field latticeUnder(const SourceTile& tile, const Highlands& land) {
    const int step = 1 << std::max(tile.level, latticeLevel);
    const int points = ((SourceTile::side - 1) << tile.level) / step + 4;
    const IVec2 first = tile.sampleAt(IVec2(0)) - step;
    Field lattice{IVec2(points)};
    for (int y = 0; y < points; ++y)
        land.readRow(placeOf(first + IVec2(0, y * step)),
                     static_cast<float>(step) * generatedSpacing,
                     lattice.values().subspan(lattice.index({0, y}), points));
    return lattice;
}

void fillHeights(const SourceTile& tile, const Field& lattice) {
    const int shift = std::max(latticeLevel - tile.level, 0);
    const auto shareOf = [&](int index) {
        return static_cast<float>(index & ((1 << shift) - 1)) / static_cast<float>(1 << shift);
    };
    std::vector<float> row(lattice.size().x);
    auto next = tile.values.begin();
    for (int y = 0; y < SourceTile::side; ++y) {
        for (int x = 0; x < lattice.size().x; ++x) {
            const auto at = [&](int down) { return lattice[{x, (y >> shift) + down}]; };
            row[x] = spline(at(0), at(1), at(2), at(3), shareOf(y));
        }
        for (int x = 0; x < SourceTile::side; ++x) {
            const float* at = &row[x >> shift];
            *next++ = roughened(spline(at[0], at[1], at[2], at[3], shareOf(x)),
                                placeOf(tile.sampleAt({x, y})));
        }
    }
}

/// How far the splines lie from the triangles of the whole lattice. One strays from its chord by an
/// eighth of the second difference, and a bilinear cell from its triangles by a quarter of its
/// twist.
float marginOfLattice(const Field& lattice) {
    float bend = 0;
    float twist = 0;
    for (IVec2 at(0); at.y < lattice.size().y - 1; ++at.y) {
        for (at.x = 0; at.x < lattice.size().x - 1; ++at.x) {
            const auto beside = [&](int x, int y) { return lattice[at + IVec2(x, y)]; };
            const float here = lattice[at];
            if (at.x > 0)
                bend = std::max(bend, std::abs(beside(-1, 0) - 2 * here + beside(1, 0)));
            if (at.y > 0)
                bend = std::max(bend, std::abs(beside(0, -1) - 2 * here + beside(0, 1)));
            twist = std::max(twist, std::abs(here - beside(1, 0) - beside(0, 1) + beside(1, 1)));
        }
    }
    return (1 + splineGain) * bend / 8 + twist / 4;
}

/// The same for triangles of wider cells, between whose corners whole gullies may hide. A point's
/// mean distance from the corners, by their weights, is at most half the diagonal, and a spline
/// reaches two lattice cells.
float marginOfCells(float cell, const Highlands& land) {
    constexpr float gain = splineGain * splineGain;
    const float reach = std::numbers::sqrt2_v<float> * (cell / 2 + gain * 2 * latticeCell);
    return land.steepestWaves() * reach + (1 + gain) * Highlands::deepestGullies();
}

float marginOf(const SourceTile& tile, const Field& lattice, const Highlands& land) {
    float bumps = 0;
    for (const Bumps& octave : roughness)
        bumps += noiseLimit * octave.height;
    if (tile.level > latticeLevel)
        return 2 * bumps + marginOfCells(std::ldexp(generatedSpacing, tile.level), land);
    // The corners of finer triangles are off by as much again.
    return 2 * bumps + (tile.level < latticeLevel ? 2.0f : 1.0f) * marginOfLattice(lattice);
}

} // namespace

TileSource generatedHeights() {
    return {IVec2(generatedSamples), [land = Highlands()](SourceTile& tile) {
                const Field lattice = latticeUnder(tile, land);
                fillHeights(tile, lattice);
                tile.margin = marginOf(tile, lattice, land);
                return Result<>();
            }};
}

} // namespace talus::examples
