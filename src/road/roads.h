#pragma once

#include "grid/handle_map.h"
#include "road/imprint.h"

namespace talus {

/// A terrain's roads, in the order in which they were added. A copy shares them.
///
/// Each tile of the map lists the roads that reach it, so work in one place never meets the others.
class Roads {
public:
    bool empty() const { return count_ == 0; }
    bool full() const { return courses_.full(); }
    /// Whether any has a layer.
    bool paints() const { return paintingCount_ > 0; }

    /// Null if the handle names nothing here.
    const Course* find(const RoadId& id) const { return courses_.find(id); }
    std::vector<RoadId> ids() const;

    template <class Visit>
    void forEachCourse(const Visit& visit) const {
        courses_.forEach([&](const auto& entry) { visit(entry.value); });
    }

    /// These three give the samples to level again. The last two take a handle that `find` knows.
    std::pair<RoadId, std::vector<Rect>> add(const HeightMapData& map, Course course);
    std::vector<Rect> set(const HeightMapData& map, const RoadId& id, Course course);
    std::vector<Rect> remove(const HeightMapData& map, const RoadId& id);

    /// Lists the roads by tile anew, if the map has another size or spacing than the last.
    void layOver(const HeightMapData& map);

    /// Whether any may level one of `samples`, which lie in one tile.
    bool touches(const HeightMapData& map, const Rect& samples) const;

    /// Levels the heights of such samples, which are given row by row. It runs within jobs.
    void level(const HeightMapData& map, const Rect& samples, std::span<float> heights) const;

    /// Calls visit(layer, opacity) for each road that may paint in a rectangle of a level of the
    /// grid, the latest first. Each `opacity` is row by row, and lasts as long as `scratch`.
    template <class Visit>
    void forEachPaint(const HeightMapData& map, const MapGrid& grid, int level, const Rect& rect,
                      Scratch& scratch, const Visit& visit) const {
        if (!paints() || isEmpty(rect))
            return;
        const Lattice texels(map, grid, level);
        for (const Listed& listed : paintingNear(map, texels, rect, scratch))
            if (const auto opacity = paintAlong(*listed.course, texels, rect, scratch);
                !opacity.empty())
                visit(*listed.course->road().layer, opacity);
    }

    /// The cells where the paint of the two may differ: it does only in texels that overlap them.
    std::vector<Rect> paintDifferences(const Roads& other, const HeightMapData& map) const;

    /// The cells within `margin` of the stretches that only one of the two has.
    std::vector<Rect> courseDifferences(const Roads& other, const HeightMapData& map,
                                        double margin) const;

    /// About how much memory this holds that it does not share with `other`.
    std::size_t bytesNotIn(const Roads& other) const;

private:
    struct Listed {
        std::uint32_t serial;
        const Course* course;
    };

    /// In the order in which they were added.
    using TileList = std::vector<RoadId>;

    /// Does the bookkeeping for a road that had the course `old`, or none.
    std::vector<Rect> followChange(const HeightMapData& map, const RoadId& id, const Course* old);
    const TileList* listOver(const HeightMapData& map, const Rect& samples) const;
    /// Brings the lists of the tiles that hold `samples` up to date for one road.
    void relist(const HeightMapData& map, const RoadId& id, const Rect& samples);

    /// At least the roads that paint in `rect`, the latest first.
    std::span<const Listed> paintingNear(const HeightMapData& map, const Lattice& texels,
                                         const Rect& rect, Scratch& scratch) const;

    HandleMap<Road, Course> courses_;
    std::size_t count_ = 0;
    std::size_t paintingCount_ = 0;

    std::optional<Lattice> listedFor_;
    TileTree<TileList> lists_;
};

} // namespace talus
