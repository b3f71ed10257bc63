// The triangles of a rectangle, at any level.

#include "collider/split_cell.h"
#include "terrain/terrain_state.h"

namespace talus {
namespace {

constexpr std::size_t positionLimit = std::numeric_limits<std::uint32_t>::max();

/// The cells of the asked level that hold the asked rectangle.
Result<Rect> coarseCells(const HeightMapData& map, const TrianglesDesc& desc) {
    TALUS_TRY(checkWithin(desc.level, 0, TrianglesDesc::levelLimit, "the level"));
    if (!isFinite(desc.origin))
        return invalid("the origin must be finite");

    const Rect fine = intersection(desc.cells, {IVec2(0), map.cells()});
    if (isEmpty(fine))
        return Rect{};
    const Rect cells = spanning(fine.corner >> desc.level, lastOf(fine) >> desc.level);
    if (area(cells.size + 1) > positionLimit)
        return overLimit("a rectangle of ", cells.size, " cells is past the limit of ",
                         positionLimit, " positions; take a part of it, or a coarser level");
    return cells;
}

TriangleCounts roomFor(const Rect& cells) {
    return isEmpty(cells) ? TriangleCounts{}
                          : TriangleCounts{area(cells.size + 1), 2 * area(cells.size)};
}

/// The sample of level 0 under one of `level`.
IVec2 fineSample(const HeightMapData& map, IVec2 sample, int level) {
    return glm::min(sample << level, map.cells());
}

/// Reads a part of one row. Levels above the stored ones have few samples, taken one by one.
void readRow(const HeightMapData& map, int level, IVec2 first, std::span<float> heights) {
    const int count = static_cast<int>(heights.size());
    if (level < map.heights.levels().count()) {
        map.heights.read(level, {first, {count, 1}}, heights);
        return;
    }
    for (int x = 0; x < count; ++x)
        map.heights.read(0, {fineSample(map, first + IVec2(x, 0), level), IVec2(1)},
                         heights.subspan(x, 1));
}

void writePositions(const TerrainState& terrain, const TrianglesDesc& desc, const Rect& samples,
                    std::span<Vec3> positions) {
    const HeightMapData& map = terrain.map();
    Placement fromOrigin = terrain.placement;
    fromOrigin.position -= desc.origin;

    constexpr int longestRun = 256;
    std::array<float, longestRun> heights{};
    auto next = positions.begin();
    for (IVec2 done(0); done.y < samples.size.y; ++done.y)
        for (done.x = 0; done.x < samples.size.x; done.x += longestRun) {
            const std::span<float> run =
                std::span(heights).first(std::min(longestRun, samples.size.x - done.x));
            IVec2 sample = samples.corner + done;
            readRow(map, desc.level, sample, run);
            for (const float height : run) {
                *next++ =
                    fromOrigin.toWorld(map.toLocal(fineSample(map, sample, desc.level), height));
                ++sample.x;
            }
        }
}

/// Whether there is a hole anywhere under a cell of `level`.
bool hasHole(const BitGrid& holes, IVec2 cell, int level) {
    const Rect fine{cell << level, IVec2(1 << level)};
    const Rect tiles = intersection(spanning(fine.corner >> tileShift, lastOf(fine) >> tileShift),
                                    {IVec2(0), holes.tiles()});

    // The cell is aligned to its size, so it covers the same part of each tile that it meets.
    const IVec2 within = fine.corner & (tileCells - 1);
    const int side = std::min(fine.size.x, tileCells);
    const std::uint64_t columns = ~std::uint64_t{0} >> (tileCells - side) << within.x;
    bool found = false;
    forEachIn(tiles, [&](IVec2 tile) {
        if (const BitGrid::Shared rows = holes.tile(tile))
            for (const std::uint64_t row : std::span(*rows).subspan(within.y, side))
                found = found || (row & columns) != 0;
    });
    return found;
}

std::size_t writeTriangles(const TerrainState& terrain, int level, const Rect& cells,
                           std::span<IndexedTriangle> triangles) {
    const bool mirrors = terrain.placement.mirrors();
    std::size_t count = 0;
    forEachIn(cells, [&](IVec2 cell) {
        if (!terrain.holes.empty() && hasHole(terrain.holes, cell, level))
            return;
        for (const auto& [a, b, c] : splitCell(cell - cells.corner, cells.size.x + 1))
            triangles[count++] = mirrors ? IndexedTriangle{a, c, b} : IndexedTriangle{a, b, c};
    });
    return count;
}

} // namespace

Result<TriangleCounts> roomForTriangles(const Terrain& terrain, const TrianglesDesc& desc) {
    const Result<Rect> cells = coarseCells(Internals::of(terrain)->map(), desc);
    TALUS_TRY(cells);
    return roomFor(*cells);
}

Result<TriangleCounts> readTriangles(const Terrain& terrain, const TrianglesDesc& desc,
                                     std::span<Vec3> positions,
                                     std::span<IndexedTriangle> triangles) {
    const TerrainState& state = *Internals::of(terrain);
    const Result<Rect> cells = coarseCells(state.map(), desc);
    TALUS_TRY(cells);
    if (isEmpty(*cells))
        return TriangleCounts{};

    const TriangleCounts room = roomFor(*cells);
    if (positions.size() < room.positions)
        return invalid("the rectangle needs room for ", room.positions,
                       " positions, but the buffer holds ", positions.size());
    if (triangles.size() < room.triangles)
        return invalid("the rectangle needs room for ", room.triangles,
                       " triangles, but the buffer holds ", triangles.size());

    const LoadWatch watch;
    writePositions(state, desc, {cells->corner, cells->size + 1}, positions);
    const std::size_t written = writeTriangles(state, desc.level, *cells, triangles);
    return watch.checked(state, Result(TriangleCounts{room.positions, written}));
}

} // namespace talus
