// The rows that change the ground.

#include "benchmarks/rows.h"
#include "common/failure.h"

#include <talus/talus.h>

#include <random>

namespace talus::bench {
namespace {

using examples::orThrow;

/// The medians of two kinds of work that take turns, each in runs of `count`, in microseconds.
template <class Ours, class Other>
Figures takeTurns(int count, Ours&& ours, Other&& other) {
    constexpr int rounds = 15;
    std::vector<double> ourTimes;
    std::vector<double> otherTimes;
    const auto microsecondsFor = [count](auto& work) {
        return 1000.0 / count * millisecondsFor([&] {
                   for (int i = 0; i < count; ++i)
                       work();
               });
    };
    for (int round = 0; round < rounds; ++round) {
        ourTimes.push_back(microsecondsFor(ours));
        otherTimes.push_back(microsecondsFor(other));
    }
    return {.ours = median(ourTimes), .peer = median(otherTimes), .unit = "us"};
}

/// The same squares of 64 x 64 samples for everybody, anywhere on a map, with new heights for each.
class Patches {
public:
    explicit Patches(int mapSide) : anywhere_(0, mapSide - side) {
        for (std::size_t i = 0; i < heights_.size(); ++i)
            heights_[i] = 300 + 20 * std::sin(static_cast<float>(i) * 0.1f);
    }

    Rect next() {
        const int x = anywhere_(random_);
        last = {{x, anywhere_(random_)}, IVec2(side)};
        return last;
    }
    std::span<const float> heights() const { return heights_; }

    Rect last{};

private:
    static constexpr int side = 64;
    std::mt19937 random_;
    std::uniform_int_distribution<int> anywhere_;
    std::array<float, std::size_t{side} * side> heights_{};
};

/// Edits as a game does: each is a step of undo, and a reader holds the ground as it was before.
class Editor {
public:
    explicit Editor(const Terrain& start)
        : terrain(start),
          patches(start.heightMap().samples().x),
          held_(start),
          history_(start, 64 << 20) {}

    void operator()() {
        held_ = terrain;
        orThrow(terrain.writeHeights(patches.next(), patches.heights()));
        history_.record(terrain);
    }

    /// Until the history is full and the map has turned to floats. From then on edits reuse memory.
    Editor&& settled() && {
        for (int i = 0; i < 5000; ++i)
            (*this)();
        return std::move(*this);
    }

    Terrain terrain;
    Patches patches;

private:
    Terrain held_;
    History history_;
};

/// The map's top-left corner.
Terrain cornerOf(const Elevation& whole, int side) {
    Elevation part{{}, side, whole.spacing, whole.relief};
    for (int row = 0; row < side; ++row)
        std::copy_n(&whole.samples[row * whole.side], side, std::back_inserter(part.samples));
    return part.terrain();
}

HeightModifier crater(IVec2 position) {
    constexpr int side = 32;
    std::vector<float> pixels;
    pixels.reserve(std::size_t{side} * side);
    for (int i = 0; i < side * side; ++i)
        pixels.push_back(
            std::min(glm::length(Vec2(IVec2(i % side, i / side)) / (side / 2.0f) - 1.0f), 1.0f) -
            1);
    return {orThrow(Image::create({IVec2(side), 1, SampleType::Float32},
                                  std::as_bytes(std::span(pixels)))),
            position, 5};
}

/// Moves one modifier to and fro, among `others` that lie all over the map.
auto moverAmong(Terrain terrain, int others) {
    Patches patches(terrain.heightMap().samples().x);
    HeightModifier modifier = crater(IVec2(2000));
    const ModifierId id = orThrow(terrain.addModifier(modifier));
    for (int i = 0; i < others; ++i)
        orThrow(terrain.addModifier({modifier.image, patches.next().corner, 5}));
    return [=, step = 0]() mutable {
        modifier.position = IVec2(2000 + std::abs(++step % 200 - 100));
        orThrow(terrain.setModifier(id, modifier));
    };
}

Figures compareWithEmbree(const Elevation& elevation, Editor ours) {
    const std::unique_ptr<EditPeer> embree = embreeTiles(elevation);
    Patches patches = ours.patches;
    Figures figures = takeTurns(100, ours, [&] {
        if (embree)
            embree->write(patches.next(), patches.heights());
    });
    if (!embree)
        return {.ours = figures.ours, .unit = figures.unit};

    // Across the last patch.
    for (int step = 0; step < 62; ++step) {
        const double along = step + 0.3;
        const DVec2 place = DVec2(patches.last.corner) + DVec2(along, along * 0.9);
        const DVec3 point = ours.terrain.toWorld({place.x, 0, place.y});
        if (const Height height = heightAt(ours.terrain, point);
            height && std::abs(height.value - embree->heightAt(point)) > 0.2)
            throw examples::Failure("the two sides give different answers");
    }
    return figures;
}

} // namespace

Figures edit(Context& context) {
    const Elevation& elevation = context.workload().elevation();
    return compareWithEmbree(elevation, Editor(elevation.terrain()).settled());
}

Figures firstEdits(Context& context) {
    const Elevation& elevation = context.workload().elevation();
    return compareWithEmbree(elevation, Editor(elevation.terrain()));
}

Figures editScale(Context& context) {
    const Elevation& elevation = context.workload().elevation();
    return takeTurns(100, Editor(elevation.terrain()).settled(),
                     Editor(cornerOf(elevation, 513)).settled());
}

Figures modifierAmongMany(Context& context) {
    const Terrain terrain = context.workload().elevation().terrain();
    return takeTurns(200, moverAmong(terrain, 10000), moverAmong(terrain, 0));
}

Figures wideDab(Context& context) {
    const auto dabber = [&](const Hooks& hooks) {
        return [terrain = context.workload().elevation().terrain(hooks)]() mutable {
            orThrow(dab(terrain, {.radius = 500}, tool::Raise{}, DVec3(0)));
        };
    };
    return takeTurns(3, dabber(context.hooks()), dabber({.vectorCode = false}));
}

Figures snapshot(Context& context) {
    const auto taker = [](const Terrain& terrain) {
        return [terrain, snapshots = std::make_shared<Snapshots>(terrain)] {
            snapshots->publish(terrain);
            (void)snapshots->latest();
        };
    };
    const Elevation& elevation = context.workload().elevation();
    return takeTurns(10000, taker(elevation.terrain()), taker(cornerOf(elevation, 65)));
}

} // namespace talus::bench
