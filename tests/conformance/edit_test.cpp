#include "conformance/conformance.h"
#include "support/assorted_edits.h"

namespace talus::test {
namespace {

using examples::perspectiveCamera;
using examples::Viewpoint;

const Shot normals{.show = Show::Normal};
const Shot albedo{.show = Show::Albedo};

/// A terrain that shares no tile with one from threeLayered, but for its colour map has its data.
Terrain rebuilt(const Terrain& edited) {
    const HeightMap& base = edited.baseHeightMap();
    const Field field(
        base.samples(), [&](int x, int y) { return *base.sample({x, y}); }, base.spacing());
    Terrain terrain = threeLayered(field, {.transform = edited.transform(), .lod = edited.lod()});
    for (const ModifierId& id : edited.modifiers())
        unwrap(terrain.addModifier(*edited.modifier(id)));
    for (const RoadId& id : edited.roads())
        unwrap(terrain.addRoad(*edited.road(id)));

    const Rect texels{IVec2(0), edited.paintSize()};
    std::vector<float> paint(examples::pixelCount(texels.size));
    for (std::size_t layer = 0; layer < edited.layerCount(); ++layer) {
        unwrap(edited.readPaint(edited.layerId(layer), texels, paint));
        unwrap(terrain.writePaint(terrain.layerId(layer), texels, paint));
    }
    unwrap(terrain.setHoles(
        makeMask(field.size() - 1, [&](int x, int y) { return edited.isHole({x, y}) ? 0 : 255; })));
    return terrain;
}

class Editing : public Conformance {
protected:
    Frame frameOf(std::span<const Terrain> terrains) const {
        Frame filled = frame;
        filled.terrains = terrains;
        filled.views = views;
        return filled;
    }

    /// One frame, whether or not it settles.
    Picture drawOnce(const Terrain& moment) {
        return unwrap(renderer().render(frameOf({&moment, 1}), normals));
    }

    /// Holds the last frame against that of a renderer that has never seen the terrains.
    void expectAsFresh(std::span<const Terrain> terrains) {
        unwrap(fresh_->upload(frameOf({})));
        unwrap(fresh_->settle(frameOf(terrains)));
        for (std::size_t view = 0; view < views.size(); ++view)
            for (Shot shot : {normals, albedo}) {
                shot.view = view;
                const Picture drawn = unwrap(renderer().drawAgain(views[view].camera, shot));
                const Picture right = unwrap(fresh_->drawAgain(views[view].camera, shot));
                ASSERT_EQ(difference(drawn, right), 0) << "view " << view;
                ASSERT_TRUE(drawn.depth == right.depth) << "view " << view;
            }
    }

    void SetUp() override {
        Conformance::SetUp();
        if (IsSkipped() || HasFatalFailure())
            return;
        fresh_ = freshRenderer();
    }

    /// Between them they read every level of every map.
    std::vector<View> views{
        {.camera = perspectiveCamera({{-30, 40, 75}, DVec3(0)}, {128, 96}, DVec3(0))},
        {.camera = perspectiveCamera({{0, 330, 30}, DVec3(0)}, {64, 48}, DVec3(0))}};
    Terrain terrain = threeLayered(Field({300, 200}, hills), {.lod = {.resolution = 8}});

private:
    std::unique_ptr<AnyRenderer> fresh_;
};

TEST_F(Editing, ShowsEachEditInItsOwnFrameAsAFreshTerrainWould) {
    Dice dice;
    const Terrain start = terrain;
    std::vector<Terrain> moments;
    unwrap(renderer().settle(frameOf({&terrain, 1})));
    for (int step = 0; step < 21; ++step) {
        SCOPED_TRACE(step);
        // Every other one is on a corner of tiles.
        const IVec2 at = step % 2 == 0 ? IVec2(dice(90, 200), dice(60, 150)) : IVec2(128);
        editNear(terrain, at, EditKind(step % int(EditKind::Color)), dice);
        drawOnce(terrain);
        ASSERT_EQ(renderer().statistics().pendingUploads, 0);
        ASSERT_NO_FATAL_FAILURE(expectAsFresh(std::array{rebuilt(terrain)}));
        moments.push_back(terrain);
    }
    for (const IVec2 at : {IVec2(128), IVec2(160, 110)}) {
        editNear(terrain, at, EditKind::Color, dice);
        drawOnce(terrain);
        ASSERT_NO_FATAL_FAILURE(expectAsFresh({&terrain, 1}));
    }
    for (const Terrain& undone : {moments[12], moments[3], start}) {
        drawOnce(undone);
        ASSERT_NO_FATAL_FAILURE(expectAsFresh({&undone, 1}));
    }
}

TEST_F(Editing, SettlesRightAfterEditsThatOutrunTheBudget) {
    Dice dice;
    frame.uploadBudget = 40000; // So the first edits come while the weights are being filtered.
    for (int step = 0; step < 32; ++step) {
        editNear(terrain, {dice(0, 300), dice(0, 200)}, EditKind(step % int(EditKind::Count)),
                 dice);
        unwrap(renderer().render(frameOf({&terrain, 1})));
    }
    EXPECT_GT(renderer().statistics().pendingUploads, 0);
    unwrap(renderer().settle(frameOf({&terrain, 1})));
    expectAsFresh({&terrain, 1});
}

TEST_F(Editing, FollowsWhatIsReplacedWhole) {
    const auto expectFollowed = [&](const Result<>& change) {
        ASSERT_OK(change);
        unwrap(renderer().settle(frameOf({&terrain, 1})));
        expectAsFresh({&terrain, 1});
    };
    const auto heightsOf = [](IVec2 size, double spacing) {
        const auto turned = [](int x, int y) { return hills(y, x); };
        return Field(size, turned, DVec2(spacing)).terrain().heightMap();
    };
    expectFollowed(dab(terrain, {.radius = 40}, tool::Paint{terrain.layerId(1)}, DVec3(0)));
    expectFollowed(terrain.setHeightMap(heightsOf({300, 200}, 1)));
    expectFollowed(terrain.setHeightMap(heightsOf({300, 200}, 0.7)));
    expectFollowed(terrain.setHeightMap(heightsOf({131, 270}, 1)));
    expectFollowed(terrain.setTransform({.scale = {1, 2, 1.5}}));
    expectFollowed(terrain.setLod({.resolution = 16}));
    expectFollowed(terrain.setBlendMaps(std::array{evenImage(Vec3(90, 20, 0))}));
    expectFollowed(terrain.setPaintDensity(2.2));
    expectFollowed(dab(terrain, {}, tool::Raise{9}, DVec3(0)));
}

TEST_F(Editing, LeavesASnapshotAndATerrainWithTheSameMapAlone) {
    std::vector terrains{terrain, terrain, unwrap(Terrain::create(terrain.heightMap()))};
    ASSERT_OK(terrains[1].setTransform({.position = {20, 6, 0}}));
    ASSERT_OK(terrains[2].setTransform({.position = {-20, 6, 0}}));
    unwrap(renderer().settle(frameOf(terrains)));
    for (const std::size_t edited : {0U, 2U, 1U, 0U}) {
        ASSERT_OK(dab(terrains[edited], {.radius = 30}, tool::Raise{12}, {edited * 9, 0, 0}));
        std::swap(terrains[0], terrains[1]);
        unwrap(renderer().settle(frameOf(terrains)));
        ASSERT_NO_FATAL_FAILURE(expectAsFresh(terrains));
    }
}

TEST_F(Editing, HasNoCracksWhileAnEditArrives) {
    const auto rough = [](int x, int y) { return 255 * noise(x, y); };
    views = {{.camera = perspectiveCamera({{0, 90, 9}, DVec3(0)}, {160, 120}, DVec3(0)),
              .cellPixels = 2}};
    draw(terrain, views[0]);
    ASSERT_OK(terrain.addModifier({makeImage({300, 200}, rough), IVec2(0), 30}));
    frame.uploadBudget = 0;
    for (int step = 0; step < 16; ++step) {
        const Picture picture = drawOnce(terrain);
        ASSERT_GT(renderer().statistics().pendingUploads, 0);
        ASSERT_EQ(std::ranges::count(picture.color, Vec4(0)), 0) << step;
    }
}

TEST_F(Editing, DrawsASpikeOfWhichOnlyTheTipIsInView) {
    const Terrain flat = flatField({257, 257}).terrain();
    views = {{.camera = perspectiveCamera({{0, 497, 2}, {0, 497, 0}}, {201, 21}, DVec3(0)),
              .cellPixels = 0}};
    views[0].camera.projection[0][0] *= 40; // The tip is a centimetre wide.
    std::array spiked{flat, flat};
    ASSERT_OK(dab(spiked[0], {.radius = 0.9}, tool::Raise{500}, DVec3(0)));
    ASSERT_OK(spiked[1].addModifier({evenImage(255, {1, 1}), IVec2(128), 1000}));
    for (const Terrain& edited : spiked) {
        EXPECT_EQ(drawOnce(flat).colorAt({100, 10}).a, 0);
        EXPECT_EQ(drawOnce(edited).colorAt({100, 10}).a, 1);
    }
}

TEST_F(Editing, LeavesNoSeamInTheNormalsBesideATileBorder) {
    const auto waves = [](int x, int y) { return 0.3 * x + 3 * std::sin(0.2 * x + 0.1 * y); };
    const auto isRaised = [](int x, int y) { return (x == 63 && y == 60) || (x == 68 && y == 65); };
    const Field edited({129, 129}, [&](int x, int y) { return waves(x, y) + isRaised(x, y); });
    terrain = Field({129, 129}, waves).terrain();
    drawFromAbove(terrain, DVec2(-8), DVec2(8), {50, 50}, normals);
    for (const IVec2 sample : {IVec2(63, 60), IVec2(68, 65)})
        ASSERT_OK(terrain.writeHeights({sample, {1, 1}}, std::array{float(edited[sample])}));
    const Picture picture = drawFromAbove(terrain, DVec2(-8), DVec2(8), {50, 50}, normals);
    forEachPixel([&](IVec2 pixel, double x, double z) {
        ASSERT_THAT(Vec3(picture.colorAt(pixel)) * 2.0f - 1.0f,
                    IsNear(edited.smoothNormalAt(x, z), 6e-3));
    });
}

} // namespace
} // namespace talus::test
