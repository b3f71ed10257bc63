#include "lod/quadtree.h"

namespace talus {
namespace {

constexpr int maxResolution = 256;
constexpr int maxSubdivisions = 8;

Result<> check(const LodSettings& asked) {
    if (asked.resolution > maxResolution + 1)
        return overLimit("a LOD resolution of ", asked.resolution, " is past the limit of ",
                         maxResolution);
    if (asked.rootGridSize < 1)
        return invalid("the LOD root grid size must be at least 1, not ", asked.rootGridSize);
    if (asked.levels < 0)
        return invalid("the number of LOD levels must not be negative, but it is ", asked.levels);
    for (const double range : asked.ranges)
        if (!(range > 0))
            return invalid("LOD ranges must be above zero, but one is ", range);
    return {};
}

/// A root's cells are 2^shift samples wide. This finds the shift that comes nearest to the grid
/// that was asked for.
int rootShiftFor(int longerSide, int resolution, int rootGridSize) {
    const auto miss = [&](int shift) {
        const int roots = shiftUp(IVec2(longerSide + resolution - 1) / resolution, shift).x;
        return std::abs(std::log(static_cast<double>(roots) / rootGridSize));
    };
    int shift = 0;
    while (miss(shift + 1) < miss(shift))
        ++shift;
    return shift;
}

double countNodes(IVec2 mapCells, double rootWidth, int levels) {
    double nodes = 0;
    for (int depth = 0; depth < std::min(levels, 2 * maxLodLevels); ++depth) {
        const DVec2 across = glm::ceil(DVec2(mapCells) / std::ldexp(rootWidth, -depth));
        nodes += across.x * across.y;
    }
    return nodes;
}

Result<> checkBudget(const LodSettings& settings, IVec2 mapCells, double rootWidth) {
    const double nodes = countNodes(mapCells, rootWidth, settings.levels);
    if (nodes > static_cast<double>(settings.nodeBudget))
        return overLimit("a LOD root grid size of ", settings.rootGridSize, " with ",
                         settings.levels, " levels makes ", static_cast<float>(nodes),
                         " nodes, past the node budget of ", settings.nodeBudget);
    return {};
}

void widenRanges(Quadtree& tree, const Hooks& hooks) {
    std::vector<double>& ranges = tree.settings.ranges;
    const std::size_t given = ranges.size();
    const auto levels = static_cast<std::size_t>(tree.settings.levels);
    if (given > levels)
        warn(hooks, "only ", levels, " of the ", given, " LOD ranges are used, one for each level");
    ranges.resize(levels);
    for (std::size_t level = 0; level < levels; ++level) {
        const double before = level > 0 ? ranges[level - 1] : 0;
        const double least = before + tree.narrowestRing(static_cast<int>(level));
        if (level < given && ranges[level] < least)
            warn(hooks, "LOD range ", level, " was widened from ", ranges[level], " to ",
                 static_cast<float>(least), " m, so that the ground does not crack");
        ranges[level] = std::max(level < given ? ranges[level] : 2 * before, least);
    }
}

} // namespace

Result<Quadtree> Quadtree::create(const LodSettings& asked, IVec2 mapCells,
                                  const DVec2& scaledSpacing, const Hooks& hooks) {
    TALUS_TRY(check(asked));
    Quadtree tree{.settings = asked};
    LodSettings& used = tree.settings;
    used.resolution = std::max((asked.resolution + 2) / 4 * 4, 4);

    const int longerSide = std::max(mapCells.x, mapCells.y);
    const int rootShift = rootShiftFor(longerSide, used.resolution, asked.rootGridSize);
    const int rootWidth = used.resolution << rootShift;
    if (used.levels == 0)
        used.levels = rootShift + 1;
    // A wild request is refused rather than rounded to something else altogether.
    if (asked.rootGridSize > 1)
        TALUS_TRY(
            checkBudget(used, mapCells, static_cast<double>(longerSide) / asked.rootGridSize));
    used.rootGridSize = (longerSide + rootWidth - 1) / rootWidth;
    TALUS_TRY(checkBudget(used, mapCells, rootWidth));

    tree.subdivisions = used.levels - 1 - rootShift;
    if (tree.subdivisions > maxSubdivisions)
        return overLimit(used.levels, " LOD levels would halve each cell ", tree.subdivisions,
                         " times, past the limit of ", maxSubdivisions);
    tree.cells = tree.subdivisions >= 0 ? mapCells << tree.subdivisions
                                        : shiftUp(mapCells, -tree.subdivisions);
    tree.cellSize = scaledSpacing * std::ldexp(1.0, -tree.subdivisions);

    if (used.resolution != asked.resolution)
        warn(hooks, "the LOD resolution was rounded from ", asked.resolution, " to ",
             used.resolution, ", a multiple of 4");
    if (used.rootGridSize != asked.rootGridSize)
        warn(hooks, "the LOD root grid size was rounded from ", asked.rootGridSize, " to ",
             used.rootGridSize, ", so that nodes fall on samples");
    if (!used.ranges.empty())
        widenRanges(tree, hooks);
    return tree;
}

double Quadtree::narrowestRing(int level) const {
    // A node reaches at most its diagonal past its range, and the next level must not have begun
    // to morph there. For square cells this makes each range 2.1 times its nodes' width.
    constexpr double margin = 1.04;
    const double diagonal = glm::length(cellSize) * settings.resolution;
    return std::ldexp(diagonal, std::max(level - 1, 0)) * margin / morphStart;
}

Rect Quadtree::mapCellsUnder(IVec2 corner, int width) const {
    if (subdivisions <= 0)
        return {corner << -subdivisions, IVec2(width << -subdivisions)};
    return spanning(corner >> subdivisions, (corner + width - 1) >> subdivisions);
}

} // namespace talus
