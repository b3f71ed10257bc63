// Long runs of edits of every kind.

#include "support/fields.h"

#include <talus/talus.h>

#include <bit>
#include <thread>

namespace talus::test {
namespace {

/// The same edits on every platform: no transcendentals, and dice only where order is defined.
class RandomEditor {
public:
    static constexpr int kinds = 25;

    RandomEditor(IVec2 size, const Hooks& hooks) : terrain(start(size, hooks)) {
        for (const Layer& layer :
             {Layer{}, Layer{.slope = Rule{30, 90, 5}}, Layer{.altitude = Rule{25, 99, 3}}})
            EXPECT_OK(terrain.addLayer(layer));
    }

    Result<> edit(int kind, double largestRadius = 40) {
        const LayerId layer =
            terrain.layerId(static_cast<std::size_t>(dice_(0, 0.99) * terrain.layerCount()));
        const std::array<Tool, 16> tools{tool::Raise{9},
                                         tool::Lower{40},
                                         tool::Smooth{},
                                         tool::Sharpen{},
                                         tool::Flatten{},
                                         tool::Ramp{anywhere(), anywhere()},
                                         tool::Terrace{},
                                         tool::Noise{4},
                                         tool::Stamp{pattern_, 9},
                                         tool::ErodeThermal{20, 3},
                                         tool::ErodeHydraulic{0.1f},
                                         tool::Paint{layer},
                                         tool::Erase{},
                                         tool::PaintColor{{1, 0.5, 0}},
                                         tool::CutHoles{},
                                         tool::CloseHoles{}};
        if (kind < std::ssize(tools)) {
            const Brush brush{dice_(0.4, 1) * largestRadius, 0.8f, 0.5f,
                              kind % 3 == 0 ? pattern_ : Image(), dice_(0, 360)};
            return dab(terrain, brush, tools[kind], anywhere());
        }

        const Rect rect{{dice_(-9, size().x), dice_(-9, size().y)}, {dice_(1, 70), dice_(1, 70)}};
        const HeightModifier modifier{pattern_, rect.corner, static_cast<float>(dice_(-30, 30))};
        const Road road{{{local()}, {local(), 9}, {local()}}, 5, 7, layer};
        const std::vector<ModifierId> modifiers = terrain.modifiers();
        const std::vector<RoadId> roads = terrain.roads();
        const std::vector<float> values(rect.size.x * rect.size.y, static_cast<float>(dice_(0, 1)));
        switch (kind - std::ssize(tools)) {
        case 0: return terrain.writeHeights(rect, values);
        case 1: return terrain.writePaint(layer, rect, values);
        case 2:
        case 3: return outcomeOf(terrain.addModifier(modifier));
        case 4:
            return modifiers.empty() ? Result<>() : terrain.setModifier(modifiers.back(), modifier);
        case 5: return modifiers.empty() ? Result<>() : terrain.removeModifier(modifiers.front());
        case 6:
            return roads.size() < 2 ? outcomeOf(terrain.addRoad(road))
                                    : terrain.removeRoad(roads[0]);
        case 7: return roads.empty() ? Result<>() : terrain.setRoad(roads.back(), road);
        default: return terrain.moveLayer(1, 2);
        }
    }

    IVec2 size() const { return terrain.heightMap().samples(); }
    DVec3 anywhere() {
        return terrain.toWorld({dice_(-9, size().x + 9), dice_(-20, 60), dice_(-9, size().y + 9)});
    }

    Terrain terrain;

private:
    static Terrain start(IVec2 size, const Hooks& hooks) {
        const Image image = makeImage<std::uint16_t>(size, [](int x, int y) {
            return x == 70 && y == 64
                       ? 0
                       : 1 + 600 * std::abs((x + y / 2) % 120 - 60) + 900 * noise(x, y);
        });
        const HeightMapDesc desc{{1.5, 1}, HeightRange{0, 60}, 0};
        const Transform transform{{1e6, 5, -7}, glm::dquat(3, 0, 1, 0), {1, 1.25, -2}};
        return unwrap(Terrain::create(unwrap(HeightMap::create(image, desc, hooks)),
                                      {.transform = transform}, hooks));
    }

    template <class T>
    static Result<> outcomeOf(const Result<T>& result) {
        return result ? Result<>() : result.error();
    }

    DVec3 local() { return {dice_(-90, 90), dice_(0, 40), dice_(-60, 60)}; }

    Dice dice_;
    Image pattern_ = makeImage({23, 41}, [](int x, int y) { return 255 * noise(x / 3, y / 3); });
};

std::vector<float> samplesOf(const HeightMap& map) {
    std::vector<float> heights(map.samples().x * map.samples().y);
    EXPECT_OK(map.read({IVec2(0), map.samples()}, heights));
    return heights;
}

/// FNV-1a over the heights, the weights and the holes.
std::uint64_t hashOf(const Terrain& terrain) {
    std::uint64_t hash = 0xCBF29CE484222325;
    const auto add = [&](std::uint32_t word) { hash = (hash ^ word) * 0x100000001B3; };
    for (const float height : samplesOf(terrain.heightMap()))
        add(std::isnan(height) ? 1 : std::bit_cast<std::uint32_t>(height));
    std::vector<float> weights(terrain.paintSize().x * terrain.paintSize().y);
    for (std::size_t layer = 0; layer < terrain.layerCount(); ++layer) {
        EXPECT_OK(
            terrain.readWeights(terrain.layerId(layer), {IVec2(0), terrain.paintSize()}, weights));
        for (const float weight : weights)
            add(std::bit_cast<std::uint32_t>(weight));
    }
    forEachPlace(terrain.heightMap().samples() - 1, [&](IVec2 cell) { add(terrain.isHole(cell)); });
    return hash;
}

/// A new terrain with a copy of `map`'s samples, and the place and holes of `like`.
Terrain rebuilt(const HeightMap& map, const Terrain& like) {
    const std::vector<float> heights = samplesOf(map);
    const Image image = unwrap(
        Image::create({map.samples(), 1, SampleType::Float32}, std::as_bytes(std::span(heights))));
    Terrain fresh = unwrap(Terrain::create(unwrap(HeightMap::create(image, {map.spacing()})),
                                           {.transform = like.transform()}));
    EXPECT_OK(fresh.setHoles(
        makeMask(map.samples() - 1, [&](int x, int y) { return like.isHole({x, y}) ? 0 : 255; })));
    return fresh;
}

TEST(EditSequences, LeaveTheGroundOfATerrainThatIsBuiltAfresh) {
    RandomEditor editor({171, 130}, {});
    const Terrain& edited = editor.terrain;
    int hits = 0;
    for (int step = 1; step <= 4 * RandomEditor::kinds; ++step) {
        ASSERT_OK(editor.edit(step * 7 % RandomEditor::kinds));
        if (step % 10 != 0)
            continue;
        const Terrain fresh = rebuilt(edited.heightMap(), edited);
        EXPECT_EQ(edited.bounds().low, fresh.bounds().low);
        EXPECT_EQ(edited.bounds().high, fresh.bounds().high);
        for (int i = 0; i < 300; ++i) {
            const Ray ray{editor.anywhere(), editor.anywhere() - editor.anywhere()};
            const Hit hit = raycast(edited, ray);
            ASSERT_EQ(hit.status, raycastAny(fresh, ray));
            ASSERT_NEAR(hit.distance, raycast(fresh, ray).distance, 1e-7);
            ASSERT_EQ(groundAt(edited, ray.origin).smoothNormal,
                      groundAt(fresh, ray.origin).smoothNormal);
            hits += int{!!hit};
            if (i % 10 != 0)
                continue;
            ASSERT_EQ(sphereCast(edited, ray, 2).distance, sphereCast(fresh, ray, 2).distance);
            const Box area{ray.origin - 20.0, ray.origin + 20.0};
            ASSERT_EQ(heightsIn(edited, area).highest, heightsIn(fresh, area).highest);
        }
    }
    EXPECT_GT(hits, 500);
}

TEST(EditSequences, GiveWhatTheirPartsGiveWhenPutTogetherAfresh) {
    RandomEditor editor({171, 130}, {});
    const Terrain& edited = editor.terrain;
    for (int step = 0; step < 3 * RandomEditor::kinds; ++step)
        ASSERT_OK(editor.edit(step % RandomEditor::kinds));

    Terrain fresh = rebuilt(edited.baseHeightMap(), edited);
    const Rect texels{IVec2(0), edited.paintSize()};
    std::vector<float> paint(texels.size.x * texels.size.y);
    for (std::size_t layer = 0; layer < edited.layerCount(); ++layer)
        ASSERT_OK(fresh.addLayer(edited.layer(layer)));
    for (std::size_t layer = 0; layer < edited.layerCount(); ++layer) {
        ASSERT_OK(edited.readPaint(edited.layerId(layer), texels, paint));
        ASSERT_OK(fresh.writePaint(fresh.layerId(layer), texels, paint));
    }
    for (const RoadId& id : edited.roads()) {
        Road road = *edited.road(id);
        road.layer = fresh.layerId(*edited.findLayer(*road.layer));
        ASSERT_OK(fresh.addRoad(road));
    }
    for (const ModifierId& id : edited.modifiers())
        ASSERT_OK(fresh.addModifier(*edited.modifier(id)));

    EXPECT_THAT(samplesOf(fresh.heightMap()), testing::Pointwise(testing::NanSensitiveFloatNear(0),
                                                                 samplesOf(edited.heightMap())));
    std::vector<float> expected(paint.size());
    for (std::size_t layer = 0; layer < edited.layerCount(); ++layer) {
        ASSERT_OK(edited.readWeights(edited.layerId(layer), texels, paint));
        ASSERT_OK(fresh.readWeights(fresh.layerId(layer), texels, expected));
        EXPECT_THAT(paint, testing::Pointwise(testing::FloatNear(1e-6), expected));
    }
}

TEST(EditSequences, AreUndoneAndRedoneToTheBit) {
    RandomEditor editor({100, 70}, {});
    Terrain& terrain = editor.terrain;
    History history(terrain);
    std::vector<std::uint64_t> hashes{hashOf(terrain)};
    const auto record = [&](const Result<>& change) {
        ASSERT_OK(change);
        history.record(terrain);
        if (history.undoSteps() == hashes.size())
            hashes.push_back(hashOf(terrain));
    };
    for (int kind = 0; kind < RandomEditor::kinds; ++kind)
        record(editor.edit(kind));
    const LayerId added = unwrap(terrain.addLayer({}));
    record({});
    record(dab(terrain, {}, tool::Paint{added}, terrain.transform().position));
    record(terrain.removeLayer(3));

    ASSERT_GT(hashes.size(), 20);
    for (std::size_t step = hashes.size() - 1; step-- > 0;) {
        ASSERT_TRUE(history.undo(terrain));
        ASSERT_EQ(hashOf(terrain), hashes[step]);
    }
    EXPECT_FALSE(history.undo(terrain));
    EXPECT_EQ(hashOf(terrain), hashes[0]);
    for (std::size_t step = 1; step < hashes.size(); ++step) {
        ASSERT_TRUE(history.redo(terrain));
        ASSERT_EQ(hashOf(terrain), hashes[step]);
    }
    EXPECT_FALSE(history.redo(terrain));
}

// Games send edits instead of ground, so a change to this number breaks their old recordings.
TEST(EditSequences, GiveOneHashWithAnyThreadsAndCode) {
    std::size_t sharedJobs = 0;
    const auto onFourThreads = [&](std::size_t count, const auto& job) {
        sharedJobs += count;
        std::array<std::jthread, 4> threads;
        for (std::size_t first = 0; first < threads.size(); ++first)
            threads[first] = std::jthread([&, first] {
                for (std::size_t index = first; index < count; index += 4)
                    job(index);
            });
    };
    for (const Hooks& hooks : {Hooks{.vectorCode = false}, Hooks{.parallelFor = onFourThreads}}) {
        RandomEditor editor({391, 330}, hooks);
        for (int step = 0; step < 2 * RandomEditor::kinds; ++step)
            ASSERT_OK(editor.edit(step % RandomEditor::kinds, step < 14 ? 600 : 40));
        EXPECT_EQ(hashOf(editor.terrain), 166039276322595404U);
    }
    EXPECT_GT(sharedJobs, 100);
}

} // namespace
} // namespace talus::test
