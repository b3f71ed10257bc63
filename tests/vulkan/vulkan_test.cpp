#include "vulkan/vulkan_test.h"

#include "common/failure.h"

namespace talus::test {
namespace {

using ::testing::IsEmpty;

/// Closes the device while the tests can still hear of what was never destroyed.
struct Gpu : ::testing::Environment {
    void SetUp() override {
        try {
            device.emplace(examples::DeviceDesc{.validation = &validation});
            vulkan::RendererDesc desc = device->rendererDesc();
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

void VulkanTest::SetUp() {
    if (!gpu.offscreen)
        skipForLackOfGpu(gpu.whyNot);
}

void VulkanTest::TearDown() {
    EXPECT_THAT(gpu.validation.take(), IsEmpty());
}

const examples::Device& VulkanTest::device() {
    return *gpu.device;
}

examples::ValidationLog& VulkanTest::validation() {
    return gpu.validation;
}

examples::Offscreen& VulkanTest::offscreen() {
    return *gpu.offscreen;
}

Picture VulkanTest::draw(const Terrain& terrain, const View& view, Shot shot) {
    Frame filled = frame;
    filled.terrains = {&terrain, 1};
    filled.views = {&view, 1};
    shot.readColor = true;
    shot.readDepth = shot.samples == VK_SAMPLE_COUNT_1_BIT;
    return unwrap(offscreen().renderSettled(filled, shot));
}

} // namespace talus::test
