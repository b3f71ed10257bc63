#pragma once

#include "heights/height_reader.h"
#include "query/search.h"
#include "terrain/terrain_state.h"

namespace talus {

inline Box scaledBoundsOf(const TerrainState& terrain) {
    const HeightMapData& map = terrain.map();
    const Interval heights = map.heights.bounds();
    return {map.toLocal(DVec2(0), heights.low) * terrain.placement.scale,
            map.toLocal(DVec2(map.cells()), heights.high) * terrain.placement.scale};
}

/// Quarters aligned squares of cells, from those that cover a search's region down to single ones.
template <Search Searcher>
class HeightMapDescent {
public:
    HeightMapDescent(const TerrainState& terrain, Searcher& search, Loading loading)
        : terrain_(terrain),
          map_(terrain.map()),
          search_(search),
          loading_(loading),
          fetcher_(loading) {}

    /// The least that ground which is not loaded could cost. Infinite if none was met.
    double unknownCost() const { return unknownCost_; }

    void run() {
        const Box region = search_.region();
        // A cell to spare on each side covers rounding, and the neighbours of an edge.
        const DVec2 first = glm::max(map_.toGrid(region.low / scale()) - 1.0, 0.0);
        const DVec2 last =
            glm::min(map_.toGrid(region.high / scale()) + 1.0, DVec2(map_.cells() - 1));
        if (!(first.x <= last.x && first.y <= last.y))
            return;
        wanted_ = spanning(IVec2(first), IVec2(last));
        int width = blockWidth;
        while (width < std::max(wanted_.size.x, wanted_.size.y))
            width *= 2;
        visitFour(wanted_.corner / width * width, width);
    }

private:
    /// The narrowest square whose bounds the map keeps. Its samples are read at once.
    static constexpr int blockWidth = 8;
    static constexpr int blockSide = blockWidth + 1;

    const DVec3& scale() const { return terrain_.placement.scale; }

    DVec3 pointAt(IVec2 sample, float height) const {
        return map_.toLocal(DVec2(sample), height) * scale();
    }

    float heightInBlock(IVec2 sample) const {
        return block_[offsetOf(sample - blockCorner_, blockSide)];
    }

    /// From the finest tile that is to be had.
    Interval heightsOf(const Rect& square) {
        for (int level = reader_.levelFor(square);; level += blockShift)
            if (const std::optional<Interval> heights = reader_.boundsOfCells(square, level))
                return *heights;
    }

    Box boundsOf(IVec2 corner, int width) {
        const Rect cells = intersection({corner, IVec2(width)}, wanted_);
        Interval heights;
        if (width >= blockWidth)
            heights = heightsOf({corner, IVec2(width)});
        else
            forEachIn({cells.corner, cells.size + 1}, [&](IVec2 sample) {
                heights.include({heightInBlock(sample), heightInBlock(sample)});
            });
        return {pointAt(cells.corner, heights.low),
                pointAt(cells.corner + cells.size, heights.high)};
    }

    /// Two by two squares, each `width` wide.
    void visitFour(IVec2 corner, int width) {
        std::array<IVec2, 4> corners{};
        std::size_t count = 0;
        forEachIn({IVec2(0), IVec2(2)}, [&](IVec2 quarter) {
            if (!isEmpty(intersection({corner + quarter * width, IVec2(width)}, wanted_)))
                corners[count++] = corner + quarter * width;
        });
        visitPromising(
            search_, count, [&](std::size_t i) { return boundsOf(corners[i], width); },
            [&](std::size_t i) { visitSquare(corners[i], width); });
    }

    void visitSquare(IVec2 corner, int width) {
        // Holes have bounds too, and a sea of them would otherwise be searched cell by cell.
        const Rect square{corner, IVec2(width)};
        Fetcher forHoles(loading_);
        if (width <= tileCells &&
            terrain_.holes.allSetInTile(intersection(square, wanted_), forHoles))
            return;
        if (forHoles.missedAny() || (map_.heights.stored() != nullptr && width >= blockWidth &&
                                     !reader_.boundsOfCells(square, reader_.levelFor(square)))) {
            unknownCost_ = std::min(unknownCost_, search_.leastCostIn(boundsOf(corner, width)));
            return;
        }
        if (width == blockWidth)
            readBlock(corner);
        if (width > 1)
            visitFour(corner, width / 2);
        else
            visitCell(corner);
    }

    /// From the tile that its bounds came from, which the reader still holds.
    void readBlock(IVec2 corner) {
        blockCorner_ = corner;
        reader_.tile(0, corner >> tileShift).visitSamples([&](const auto* samples) {
            const Encoding encoding = map_.heights.encoding();
            samples += offsetOf(corner & (tileCells - 1), tileSide);
            forEachIn({IVec2(0), IVec2(blockSide)}, [&](IVec2 at) {
                block_[offsetOf(at, blockSide)] = encoding.decode(samples[offsetOf(at, tileSide)]);
            });
        });
    }

    void visitCell(IVec2 cell) {
        const auto vertex = [&](int right, int down) {
            const IVec2 sample = cell + IVec2(right, down);
            return pointAt(sample, heightInBlock(sample));
        };
        search_.consider({vertex(0, 0), vertex(1, 1), vertex(1, 0)}, {.cell = cell, .index = 0});
        search_.consider({vertex(0, 0), vertex(0, 1), vertex(1, 1)}, {.cell = cell, .index = 1});
    }

    const TerrainState& terrain_;
    const HeightMapData& map_;
    Searcher& search_;
    Loading loading_;
    Fetcher fetcher_;
    HeightReader reader_{map_.heights, fetcher_};
    double unknownCost_ = infinity;
    Rect wanted_;
    IVec2 blockCorner_{0};
    std::array<float, std::size_t{blockSide} * blockSide> block_{};
};

/// Gives the least that ground which is not loaded could cost, if that beats what was found.
std::optional<double> descend(const TerrainState& terrain, Search auto& search, Loading loading) {
    HeightMapDescent descent(terrain, search, loading);
    descent.run();
    return descent.unknownCost() < search.costToBeat() ? std::optional(descent.unknownCost())
                                                       : std::nullopt;
}

} // namespace talus
