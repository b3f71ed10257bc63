#include "road/roads.h"

#include <map>

namespace talus {
namespace {

std::uint32_t serialOf(const RoadId& id) {
    return *Internals::of(id);
}

bool hasLayer(const Course* course) {
    return course != nullptr && course->road().layer;
}

Rect allSamples(const HeightMapData& map) {
    return {IVec2(0), map.samples()};
}

/// Gathers the samples under many small boxes into a few rectangles that do not overlap.
class Strips {
public:
    explicit Strips(const HeightMapData& map, double margin = 0)
        : samples_(map), all_(allSamples(map)), margin_(margin) {}

    /// Adds what `course` reaches, but for the stretches that `other` has alike. Both may be null.
    void add(const Course* course, const Course* other = nullptr) {
        if (course != nullptr)
            for (const FlatBox& box : course->boxesNotIn(other))
                add(samples_.within(box.grown(margin_), all_));
    }

    /// One for each run of tiles in a row.
    std::vector<Rect> rects() const {
        std::vector<Rect> strips;
        std::pair next(-1, -1);
        for (const auto& [place, part] : parts_) {
            if (place == next)
                strips.back() = enclosing(strips.back(), part);
            else
                strips.push_back(part);
            next = {place.first, place.second + 1};
        }
        return strips;
    }

    /// The cells that have one of those samples.
    std::vector<Rect> cells() const {
        std::vector<Rect> strips = rects();
        for (Rect& rect : strips)
            rect = intersection({rect.corner - 1, rect.size + 1}, {IVec2(0), all_.size - 1});
        return strips;
    }

private:
    void add(const Rect& samples) {
        if (isEmpty(samples))
            return;
        forEachIn(
            spanning(samples.corner >> tileShift, lastOf(samples) >> tileShift), [&](IVec2 tile) {
                Rect& part = parts_[{tile.y, tile.x}];
                part = enclosing(part, intersection(samples, {tile * tileCells, IVec2(tileCells)}));
            });
    }

    Lattice samples_;
    Rect all_;
    double margin_;
    std::map<std::pair<int, int>, Rect> parts_; ///< By the row and the column of their tile.
};

} // namespace

std::vector<RoadId> Roads::ids() const {
    std::vector<RoadId> ids;
    courses_.forEach([&](const auto& entry) { ids.push_back(entry.handle); });
    return ids;
}

std::pair<RoadId, std::vector<Rect>> Roads::add(const HeightMapData& map, Course course) {
    layOver(map);
    const RoadId id = courses_.add(std::move(course));
    ++count_;
    return {id, followChange(map, id, nullptr)};
}

std::vector<Rect> Roads::set(const HeightMapData& map, const RoadId& id, Course course) {
    const auto before = courses_;
    courses_.set(id, std::move(course));
    return followChange(map, id, before.find(id));
}

std::vector<Rect> Roads::remove(const HeightMapData& map, const RoadId& id) {
    const auto before = courses_;
    courses_.remove(id);
    --count_;
    return followChange(map, id, before.find(id));
}

std::vector<Rect> Roads::followChange(const HeightMapData& map, const RoadId& id,
                                      const Course* old) {
    const Course* course = find(id);
    paintingCount_ = paintingCount_ + (hasLayer(course) ? 1 : 0) - (hasLayer(old) ? 1 : 0);
    Strips changed(map);
    changed.add(old, course);
    changed.add(course, old);
    std::vector<Rect> rects = changed.rects();
    for (const Rect& samples : rects)
        relist(map, id, samples);
    return rects;
}

void Roads::layOver(const HeightMapData& map) {
    if (listedFor_ == Lattice(map))
        return;
    listedFor_ = Lattice(map);
    lists_ = TileTree<TileList>(map.heights.levels().tilesAt(0));
    courses_.forEach([&](const auto& entry) {
        Strips reached(map);
        reached.add(&entry.value);
        for (const Rect& samples : reached.rects())
            relist(map, entry.handle, samples);
    });
}

void Roads::relist(const HeightMapData& map, const RoadId& id, const Rect& samples) {
    using Shared = TileTree<TileList>::Shared;
    const Course* course = find(id);
    const Rect tiles = map.heights.levels().tilesHolding(samples);
    lists_.update(tiles, [&](IVec2 tile, const Shared& old) -> Shared {
        const FlatBox box = Lattice(map).boxOf(samplesOfTile(tile));
        const bool belongs = course != nullptr && course->enters(box.grown(course->margin()));
        if (belongs == (old && std::ranges::binary_search(*old, serialOf(id), {}, serialOf)))
            return old;
        TileList list = old ? *old : TileList();
        const auto place = std::ranges::lower_bound(list, serialOf(id), {}, serialOf);
        if (belongs)
            list.insert(place, id);
        else
            list.erase(place);
        return list.empty() ? nullptr : std::make_shared<const TileList>(std::move(list));
    });
}

const Roads::TileList* Roads::listOver(const HeightMapData& map, const Rect& samples) const {
    if (empty())
        return nullptr;
    assert(listedFor_ == Lattice(map));
    return lists_.find(glm::min(samples.corner >> tileShift, map.heights.levels().tilesAt(0) - 1));
}

bool Roads::touches(const HeightMapData& map, const Rect& samples) const {
    return listOver(map, samples) != nullptr;
}

void Roads::level(const HeightMapData& map, const Rect& samples, std::span<float> heights) const {
    const Lattice lattice(map);
    if (const TileList* list = listOver(map, samples))
        for (const RoadId& id : *list)
            if (const Course& course = *find(id);
                course.enters(lattice.boxOf(samples).grown(course.margin())))
                levelAlong(course, lattice, samples, heights);
}

std::span<const Roads::Listed> Roads::paintingNear(const HeightMapData& map, const Lattice& texels,
                                                   const Rect& rect, Scratch& scratch) const {
    // For a wide view, asking each road is quicker than asking each tile.
    constexpr std::size_t fewTiles = 16;
    const FlatBox box = texels.boxOf(rect).grown(texels.spacing().x);
    const Rect tiles = map.heights.levels().tilesHolding(Lattice(map).within(box, allSamples(map)));
    const auto forEachNear = [&](const auto& visit) {
        if (area(tiles.size) > fewTiles || listedFor_ != Lattice(map)) {
            courses_.forEach([&](const auto& entry) { visit(entry.handle); });
            return;
        }
        forEachIn(tiles, [&](IVec2 tile) {
            if (const TileList* list = lists_.find(tile))
                std::ranges::for_each(*list, visit);
        });
    };

    std::size_t room = 0;
    forEachNear([&](const RoadId&) { ++room; });
    if (room == 0)
        return {};
    std::span<Listed> found = scratch.take<Listed>(room);
    std::size_t count = 0;
    forEachNear([&](const RoadId& id) {
        if (const Course* course = find(id); hasLayer(course))
            found[count++] = {serialOf(id), course};
    });
    found = found.first(count);
    std::ranges::sort(found, std::greater{}, &Listed::serial);
    return found.first(count - std::ranges::unique(found, {}, &Listed::serial).size());
}

std::vector<Rect> Roads::paintDifferences(const Roads& other, const HeightMapData& map) const {
    Strips changed(map);
    const auto addPaintOnlyIn = [&](const Roads& these, const Roads& those) {
        these.courses_.forEachNotIn(those.courses_, [&](const auto& entry) {
            const Course* twin = those.find(entry.handle);
            const bool alike = twin != nullptr && twin->road().layer == entry.value.road().layer;
            if (hasLayer(&entry.value))
                changed.add(&entry.value, alike ? twin : nullptr);
        });
    };
    addPaintOnlyIn(*this, other);
    addPaintOnlyIn(other, *this);
    return changed.cells();
}

std::vector<Rect> Roads::courseDifferences(const Roads& other, const HeightMapData& map,
                                           double margin) const {
    Strips changed(map, margin);
    for (const auto& [these, those] : {std::pair(this, &other), std::pair(&other, this)})
        these->courses_.forEachNotIn(those->courses_, [&, twins = those](const auto& entry) {
            changed.add(&entry.value, twins->find(entry.handle));
        });
    return changed.cells();
}

std::size_t Roads::bytesNotIn(const Roads& other) const {
    std::size_t bytes = 0;
    courses_.forEachNotIn(other.courses_, [&](const auto& entry) { bytes += entry.value.bytes(); });
    if (listedFor_ == other.listedFor_)
        lists_.forEachDifference(other.lists_, [&](IVec2 tile) {
            if (const TileList* list = lists_.find(tile))
                bytes += sizeof(TileList) + std::span(*list).size_bytes();
        });
    return bytes;
}

} // namespace talus
