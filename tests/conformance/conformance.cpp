#include "conformance/conformance.h"

#include "common/failure.h"

namespace talus::test {
namespace {

using ::testing::IsEmpty;

/// Closes the device while the tests can still hear of what was never destroyed.
struct Gpu : ::testing::Environment {
    explicit Gpu(OpenAdapter given) : open(given) {}

    void SetUp() override {
        try {
            adapter = open();
        } catch (const examples::Failure& failure) {
            whyNot = failure.what();
            return;
        }
        renderer = adapter->createRenderer();
    }

    void TearDown() override {
        if (!adapter)
            return;
        renderer.reset();
        adapter->close();
        EXPECT_THAT(adapter->takeMessages(), IsEmpty());
    }

    OpenAdapter open;
    std::unique_ptr<Adapter> adapter;
    std::unique_ptr<AnyRenderer> renderer;
    std::string whyNot;
};

Gpu* gpu = nullptr;

} // namespace

int runConformanceSuite(int argc, char** argv, OpenAdapter open) {
    ::testing::InitGoogleMock(&argc, argv);
    gpu = static_cast<Gpu*>(::testing::AddGlobalTestEnvironment(new Gpu(open)));
    return RUN_ALL_TESTS();
}

Result<> AnyRenderer::settle(const Frame& frame) {
    for (int attempt = 0; attempt < examples::settlingLimit; ++attempt) {
        TALUS_TRY(upload(frame));
        if (statistics().pendingUploads == 0)
            return {};
    }
    return Error{ErrorCode::LimitExceeded, "the picture does not settle: uploads never end"};
}

Result<Picture> AnyRenderer::render(const Frame& frame, const Shot& shot) {
    TALUS_TRY(upload(frame));
    return drawAgain(frame.views[shot.view].camera, shot);
}

Result<Picture> AnyRenderer::renderSettled(const Frame& frame, const Shot& shot) {
    TALUS_TRY(settle(frame));
    return drawAgain(frame.views[shot.view].camera, shot);
}

Result<Picture> AnyRenderer::drawAgain(const Camera& camera, const Shot& shot) {
    TALUS_TRY(draw(camera, shot));
    return picture();
}

void Conformance::SetUp() {
    if (!gpu->adapter)
        skipForLackOfGpu(gpu->whyNot);
}

void Conformance::TearDown() {
    if (gpu->adapter) {
        renderer().finish();
        EXPECT_THAT(gpu->adapter->takeMessages(), IsEmpty());
    }
}

AnyRenderer& Conformance::renderer() {
    return *gpu->renderer;
}

std::unique_ptr<AnyRenderer> Conformance::freshRenderer() {
    return gpu->adapter->createRenderer();
}

Picture Conformance::draw(const Terrain& terrain, const View& view, const Shot& shot) {
    Frame filled = frame;
    filled.terrains = {&terrain, 1};
    filled.views = {&view, 1};
    return unwrap(renderer().renderSettled(filled, shot));
}

Picture Conformance::drawFromAbove(const Terrain& terrain, const DVec2& topLeft,
                                   const DVec2& bottomRight, IVec2 size, const Shot& shot) {
    top = {topLeft, bottomRight, terrain.bounds()};
    topSize_ = size;
    frame.origin = top.origin();
    return draw(terrain, {.camera = examples::topCamera(top, size), .cellPixels = 0}, shot);
}

void Conformance::forEachPixel(const std::function<void(IVec2, double, double)>& visit) const {
    forEachPlace(topSize_, [&](IVec2 pixel) {
        const DVec2 at =
            glm::mix(top.topLeft, top.bottomRight, (DVec2(pixel) + 0.5) / DVec2(topSize_));
        if (!HasFatalFailure())
            visit(pixel, at.x, at.y);
    });
}

} // namespace talus::test
