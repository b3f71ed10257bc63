// Fills voids with a harmonic surface: each missing sample is the mean of its four neighbours. It
// is solved on ever finer levels, each starting from the one before (Bornemann and Deuflhard, "The
// cascadic multigrid method for elliptic problems", 1996), and only in tiles that have voids.

#include "heights/height_edit.h"
#include "heights/height_map_data.h"

namespace talus {
namespace {

/// A sweep reaches one sample further, so with a margin this wide neighbouring tiles agree exactly.
constexpr int fillSweeps = 24;

/// The solution on one level, by tile. A tile with no missing sample is empty.
struct FilledLevel {
    int level = 0;
    std::vector<std::vector<float>> tiles{};
};

class VoidFiller {
public:
    explicit VoidFiller(const HeightMapData& map) : map_(map), levels_(map.heights.levels()) {}

    /// The level on which the map is a single cell.
    int coarsestLevel() const {
        int level = 0;
        while (levels_.sizeAt(level) != IVec2(2))
            ++level;
        return level;
    }

    Rect samplesOf(int level, IVec2 tile) const {
        return {tile * tileCells, levels_.usedOfTile(level, tile)};
    }

    /// The heights of samplesOf(level, tile), or none if it has no void.
    std::vector<float> solve(int level, IVec2 tile, const FilledLevel& coarser) const {
        const Rect wanted = samplesOf(level, tile);
        if (!map_.missing.anyNear(
                spanning(fine(level, wanted.corner), fine(level, lastOf(wanted)))))
            return {};
        const Rect window = intersection({wanted.corner - fillSweeps, wanted.size + 2 * fillSweeps},
                                         {IVec2(0), levels_.sizeAt(level)});
        std::vector<float> heights = read(level, window);
        std::vector<IVec2> unknowns;
        forEachIn(window, [&](IVec2 sample) {
            if (!map_.missing[fine(level, sample)])
                return;
            unknowns.push_back(sample - window.corner);
            if (!coarser.tiles.empty())
                heights[offsetOf(unknowns.back(), window.size.x)] = guess(sample, coarser);
        });
        relax(heights, window.size, unknowns);

        std::vector<float> solved;
        solved.reserve(area(wanted.size));
        forEachIn({wanted.corner - window.corner, wanted.size},
                  [&](IVec2 at) { solved.push_back(heights[offsetOf(at, window.size.x)]); });
        return solved;
    }

private:
    IVec2 fine(int level, IVec2 sample) const {
        return {levels_.finePosition(0, sample.x, level), levels_.finePosition(1, sample.y, level)};
    }

    std::vector<float> read(int level, const Rect& rect) const {
        std::vector<float> heights(area(rect.size));
        if (level < levels_.count())
            map_.heights.read(level, rect, heights);
        else
            forEachIn(rect, [&](IVec2 at) {
                heights[offsetOf(at - rect.corner, rect.size.x)] = map_.heights.at(fine(level, at));
            });
        return heights;
    }

    float heightOn(const FilledLevel& filled, IVec2 sample) const {
        const IVec2 tiles = levels_.tilesAt(filled.level);
        const IVec2 tile = glm::min(sample >> tileShift, tiles - 1);
        const std::vector<float>& heights = filled.tiles[offsetOf(tile, tiles.x)];
        const Rect rect = samplesOf(filled.level, tile);
        return heights.empty() ? map_.heights.at(fine(filled.level, sample))
                               : heights[offsetOf(sample - rect.corner, rect.size.x)];
    }

    /// Interpolates the coarser level.
    float guess(IVec2 sample, const FilledLevel& coarser) const {
        const IVec2 low = sample >> 1;
        const IVec2 high = (sample + 1) >> 1;
        return ((heightOn(coarser, low) + heightOn(coarser, high)) +
                (heightOn(coarser, {low.x, high.y}) + heightOn(coarser, {high.x, low.y}))) /
               4;
    }

    /// Damped Jacobi sweeps. Past the map's border, the ground goes on level.
    static void relax(std::vector<float>& heights, IVec2 size, std::span<const IVec2> unknowns) {
        const auto width = static_cast<std::size_t>(size.x);
        std::vector<float> next = heights;
        for (int sweep = 0; sweep < fillSweeps; ++sweep) {
            for (const IVec2& at : unknowns) {
                const std::size_t i = offsetOf(at, size.x);
                const float around =
                    heights[at.x > 0 ? i - 1 : i] + heights[at.x + 1 < size.x ? i + 1 : i] +
                    heights[at.y > 0 ? i - width : i] + heights[at.y + 1 < size.y ? i + width : i];
                next[i] = heights[i] + (around - 4 * heights[i]) / 5;
            }
            heights.swap(next);
        }
    }

    const HeightMapData& map_;
    const Levels& levels_;
};

} // namespace

Result<HeightMap> HeightMap::withVoidsFilled(const Hooks& hooks) const {
    if (data_->missing.empty())
        return *this;
    constexpr std::string_view task = "Filling voids";
    const LoadWatch watch;
    const VoidFiller filler(*data_);
    const HeightTree& heights = data_->heights;

    FilledLevel coarser;
    for (int level = filler.coarsestLevel(); level > 0; --level) {
        TALUS_TRY(reportProgress(hooks, task, std::ldexp(0.25f, -2 * level)));
        const IVec2 tiles = heights.levels().tilesAt(level);
        FilledLevel filled{level, std::vector<std::vector<float>>(area(tiles))};
        parallelFor(hooks, tiles.y, [&](int y) {
            for (IVec2 tile(0, y); tile.x < tiles.x; ++tile.x)
                filled.tiles[offsetOf(tile, tiles.x)] = filler.solve(level, tile, coarser);
        });
        coarser = std::move(filled);
    }

    auto data = std::make_shared<HeightMapData>(*data_);
    const IVec2 tiles = heights.levels().tilesAt(0);
    std::vector<SharedTile> made(static_cast<std::size_t>(tiles.x));
    for (int y = 0; y < tiles.y; ++y) {
        TALUS_TRY(reportProgress(
            hooks, task, 0.25f + 0.75f * static_cast<float>(y) / static_cast<float>(tiles.y)));
        parallelFor(hooks, tiles.x, [&](int x) {
            const std::vector<float> solved = filler.solve(0, {x, y}, coarser);
            made[static_cast<std::size_t>(x)] =
                solved.empty()
                    ? SharedTile{}
                    : patchedTile(heights, {x, y}, filler.samplesOf(0, {x, y}), solved, hooks);
        });
        data->heights.replace({{0, y}, {tiles.x, 1}}, made, hooks);
    }
    TALUS_TRY(watch.check(*data_));
    TALUS_TRY(reportProgress(hooks, task, 1));
    data->missing = BitGrid(data->samples());
    data->voids = BitGrid(data->cells());
    return Internals::wrap<HeightMap>(std::move(data));
}

} // namespace talus
