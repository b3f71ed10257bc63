#include "gpu/gpu_test.h"

#include "common/failure.h"

#include <cstdlib>

namespace talus::test {
namespace {

using ::testing::IsEmpty;

/// Closes the device while the tests can still hear of what was never destroyed.
struct Gpu : ::testing::Environment {
    void SetUp() override {
        try {
            device.emplace(examples::DeviceDesc{.validation = &validation});
            vulkan::RendererDesc desc = device->rendererDesc();
            desc.computeAccess = true;
            desc.anisotropy = 1;
            desc.limits = BackendLimits{}; // No more than Vulkan promises.
            offscreen.emplace(*device, desc);
        } catch (const examples::Failure& failure) {
            whyNot = failure.what();
        }
    }

    void TearDown() override {
        offscreen.reset();
        device.reset();
        EXPECT_THAT(validation.take(), IsEmpty());
    }

    examples::ValidationLog validation;
    std::optional<examples::Device> device;
    std::optional<examples::Offscreen> offscreen;
    std::string whyNot;
};

Gpu& gpu = *static_cast<Gpu*>(::testing::AddGlobalTestEnvironment(new Gpu));

} // namespace

void GpuTest::SetUp() {
    if (gpu.offscreen)
        return;
    const char* required = std::getenv("TALUS_REQUIRE_GPU");
    ASSERT_FALSE(required != nullptr && std::string_view(required) == "1") << gpu.whyNot;
    GTEST_SKIP() << gpu.whyNot;
}

void GpuTest::TearDown() {
    EXPECT_THAT(gpu.validation.take(), IsEmpty());
}

const examples::Device& GpuTest::device() {
    return *gpu.device;
}

examples::ValidationLog& GpuTest::validation() {
    return gpu.validation;
}

examples::Offscreen& GpuTest::offscreen() {
    return *gpu.offscreen;
}

Picture GpuTest::draw(const Terrain& terrain, const View& view, Shot shot) {
    Frame filled = frame;
    filled.terrains = {&terrain, 1};
    filled.views = {&view, 1};
    shot.readColor = true;
    shot.readDepth = shot.samples == VK_SAMPLE_COUNT_1_BIT;
    return unwrap(offscreen().renderSettled(filled, shot));
}

Picture GpuTest::drawFromAbove(const Terrain& terrain, const DVec2& topLeft,
                               const DVec2& bottomRight, IVec2 size, const Shot& shot) {
    top = {topLeft, bottomRight, terrain.bounds()};
    topSize_ = size;
    frame.origin = top.origin();
    return draw(terrain, {.camera = examples::topCamera(top, size), .cellPixels = 0}, shot);
}

void GpuTest::forEachPixel(const std::function<void(IVec2, double, double)>& visit) const {
    forEachPlace(topSize_, [&](IVec2 pixel) {
        const DVec2 at =
            glm::mix(top.topLeft, top.bottomRight, (DVec2(pixel) + 0.5) / DVec2(topSize_));
        if (!HasFatalFailure())
            visit(pixel, at.x, at.y);
    });
}

float difference(const Picture& a, const Picture& b) {
    float largest = 0;
    for (std::size_t i = 0; i < a.color.size(); ++i) {
        for (int channel = 0; channel < 4; ++channel) {
            const float gap = std::abs(a.color[i][channel] - b.color.at(i)[channel]);
            largest = std::isnan(gap) ? INFINITY : std::max(largest, gap);
        }
    }
    return largest;
}

Vec3 meanOf(const Picture& picture) {
    DVec3 sum(0);
    for (const Vec4& color : picture.color)
        sum += DVec3(color);
    return sum / static_cast<double>(picture.color.size());
}

double srgbToLinear(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

} // namespace talus::test
