// Hosts with any version of Vulkan, attachments and projection get one picture. Each pipeline costs
// a compilation, so not every combination of options is drawn, but every pair of them is.

#include "support/cameras.h"
#include "vulkan/any_target.h"
#include "vulkan/least_device.h"

#include <talus/brush.h>

#include <slopes.frag.h>

#include <deque>
#include <set>

namespace talus::test {
namespace {

/// Vulkan 1.1 to 1.3, each with render passes and with dynamic rendering.
constexpr int hostCount = 6;
/// A host has this many targets, and draws to them in turn.
constexpr int framesInFlight = 3;

enum class Lens { Finite, Infinite, Orthographic };
constexpr int frameCount = 3 * framesInFlight; ///< Each target is seen through each lens.

const IVec2 targetSize(48, 32);

TargetOptions optionsOf(int host, int target) {
    constexpr std::array colors{VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_B8G8R8A8_UNORM,
                                VK_FORMAT_R16G16B16A16_SFLOAT};
    constexpr std::array depths{VK_FORMAT_D16_UNORM, VK_FORMAT_D32_SFLOAT,
                                VK_FORMAT_D32_SFLOAT_S8_UINT};
    const int bits = host + 3 * target;
    return {.dynamicRendering = host % 2 == 1,
            .color = colors.at(target),
            .depth = depths.at((host + target) % 3),
            .multisampled = (bits >> 1 & 1) != 0,
            .reversedDepth = (bits >> 2 & 1) != 0,
            .flippedViewport = (bits & 1) != 0};
}

/// The default shader takes by far the longest to compile, so each host has it for one target.
bool isLit(int host, int target) {
    return target == (host + 1) % framesInFlight;
}

std::span<const std::uint32_t> shaderOf(bool lit) {
    return lit ? std::span<const std::uint32_t>() : slopes_frag;
}

Lens lensOf(int frame) {
    return static_cast<Lens>(frame / framesInFlight);
}

View viewThrough(Lens lens, const TargetOptions& options) {
    Mat4 projection = glm::perspectiveRH_ZO(0.9f, 1.5f, 10.0f, 500.0f);
    if (lens == Lens::Infinite) {
        projection[2][2] = -1;
        projection[3][2] = -10;
    } else if (lens == Lens::Orthographic) {
        projection = glm::orthoRH_ZO(-60.0f, 60.0f, -40.0f, 40.0f, -100.0f, 300.0f);
    }
    Mat4 convention(1);
    convention[1][1] = options.flippedViewport ? 1 : -1;
    if (options.reversedDepth) {
        convention[2][2] = -1;
        convention[3][2] = 1;
    }
    return {.camera = {lookAt({-40, 35, 50}, Vec3(0)).view, convention * projection, targetSize,
                       options.reversedDepth ? DepthRange::OneToZero : DepthRange::ZeroToOne},
            .cellPixels = 2};
}

/// The terrain of each frame: its heights, paint and holes all differ from those of the last.
std::vector<Terrain> editedTerrains() {
    Terrain terrain = Field({150, 130}, hills).terrain();
    unwrap(terrain.addLayer({.material = {.tint = {0.1f, 0.3f, 0.05f}}}));
    const LayerId clay = unwrap(
        terrain.addLayer({.material = {.tint = {0.4f, 0.1f, 0.1f}, .roughnessFactor = 0.7f}}));
    std::vector<Terrain> terrains;
    for (int frame = 0; frame < frameCount; ++frame) {
        const DVec3 place(25 * std::cos(2.4 * frame), 0, 25 * std::sin(2.4 * frame));
        unwrap(dab(terrain, {.radius = 16, .falloff = 1}, tool::Raise{6}, place));
        unwrap(dab(terrain, {.radius = 10}, tool::Paint{clay}, -place));
        unwrap(terrain.cutHoles({{45 + 6 * frame, 80}, {4, 5}}));
        terrains.push_back(terrain);
    }
    return terrains;
}

int pixelsDiffering(const Picture& a, const Picture& b) {
    int count = 0;
    forEachPlace(a.size, [&](IVec2 pixel) {
        count += glm::distance(a.colorAt(pixel), b.colorAt(pixel)) < 0.012f ? 0 : 1;
    });
    return count;
}

class Targets : public VulkanTest, public ::testing::WithParamInterface<int> {
protected:
    /// By a renderer that waits for each frame, with the plainest target and no infinite lens.
    Picture expected(int number, Lens lens, bool lit, bool multisampled = false) {
        Picture& picture = known[{number, lens, lit, multisampled}];
        if (picture.color.empty())
            picture =
                draw(terrains().at(number),
                     viewThrough(lens == Lens::Infinite ? Lens::Finite : lens, {}),
                     {.fragmentShader = shaderOf(lit),
                      .samples = multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT});
        return picture;
    }

    void expectOnePicture(const examples::Device& host, vulkan::RendererDesc desc) {
        desc.framesInFlight = framesInFlight;
        vulkan::Renderer renderer = unwrap(vulkan::Renderer::create(desc));
        std::deque<AnyTarget> targets;
        std::deque<examples::Commands> recordings;
        std::vector<vulkan::Pass> passes;
        for (int slot = 0; slot < framesInFlight; ++slot) {
            targets.emplace_back(host, optionsOf(GetParam(), slot), targetSize);
            passes.push_back(
                unwrap(renderer.createPass({.target = targets.back().target(),
                                            .fragmentShader = shaderOf(isLit(GetParam(), slot))})));
            recordings.emplace_back(host);
        }

        for (int number = 0; number < frameCount + framesInFlight; ++number) {
            const int slot = number % framesInFlight;
            const TargetOptions options = optionsOf(GetParam(), slot);
            // The GPU starts each frame as late as it may, after two more have been recorded.
            if (const int late = number - framesInFlight; late >= 0) {
                recordings[slot].submitAndWait();
                EXPECT_LE(pixelsDiffering(targets[slot].read(),
                                          expected(late, lensOf(late), isLit(GetParam(), slot),
                                                   options.multisampled)),
                          3)
                    << "in frame " << late;
            }
            if (number >= frameCount)
                continue;
            const View view = viewThrough(lensOf(number), options);
            VkCommandBuffer commands = recordings[slot].begin();
            ASSERT_OK(renderer.upload(commands, {.number = static_cast<std::uint64_t>(number),
                                                 .terrains = {&terrains().at(number), 1},
                                                 .views = {&view, 1}}));
            targets[slot].begin(commands);
            EXPECT_OK(renderer.draw(commands, passes[slot]));
            targets[slot].end(commands);
        }
    }

    static const std::vector<Terrain>& terrains() {
        static const std::vector<Terrain> all = editedTerrains();
        return all;
    }

    static inline std::map<std::tuple<int, Lens, bool, bool>, Picture> known;
};

TEST_P(Targets, GiveOnePictureWithEditsInFlightAndAgainOnTheLeastDevice) {
    const examples::Device host({.validation = &validation(),
                                 .dynamicRendering = optionsOf(GetParam(), 0).dynamicRendering,
                                 .apiVersion = VK_MAKE_API_VERSION(0, 1, 1 + GetParam() / 2, 0)});
    vulkan::RendererDesc desc = host.rendererDesc();
    expectOnePicture(host, desc);

    SCOPED_TRACE("on the least device");
    const LeastDevice least(desc);
    expectOnePicture(host, desc);
    EXPECT_GT(least.flushedBytes(), 0);
}

INSTANTIATE_TEST_SUITE_P(Vulkan, Targets, ::testing::Range(0, hostCount), [](const auto& host) {
    return "1_" + std::to_string(1 + host.param / 2) +
           (host.param % 2 == 1 ? "_DynamicRendering" : "_RenderPass");
});

TEST_F(Targets, WouldShowAFrameThatMissedItsEdits) {
    for (const bool lit : {true, false})
        for (int number = 1; number < frameCount; ++number)
            EXPECT_GT(pixelsDiffering(expected(number, lensOf(number), lit),
                                      expected(number - 1, lensOf(number), lit)),
                      20);
}

TEST_F(Targets, WithMoreSamplesShareOutTheEdgesAndKeepTheSumOfTheLight) {
    const Vec3 mean = meanOf(expected(0, Lens::Finite, true));
    const Picture smooth = expected(0, Lens::Finite, true, true);
    EXPECT_THAT(meanOf(smooth), IsNear(mean, 0.02 * glm::length(mean)));
    EXPECT_GT(std::ranges::count(smooth.color, 0.5f, &Vec4::a), 5);
}

TEST(TargetOptions, MeetInEveryPair) {
    constexpr std::array<std::size_t, 7> choices{hostCount, 3, 3, 2, 2, 2, 2};
    std::map<std::pair<int, int>, std::set<std::pair<int, int>>> met;
    forEachPlace({hostCount, framesInFlight}, [&](IVec2 row) {
        const TargetOptions options = optionsOf(row.x, row.y);
        const std::array<int, 7> values{row.x,
                                        options.color,
                                        options.depth,
                                        options.multisampled,
                                        options.reversedDepth,
                                        options.flippedViewport,
                                        isLit(row.x, row.y)};
        for (int a = 0; a < 7; ++a)
            for (int b = 0; b < a; ++b)
                met[{a, b}].emplace(values[a], values[b]);
    });
    for (const auto& [pair, values] : met)
        EXPECT_EQ(values.size(), choices[pair.first] * choices[pair.second])
            << "options " << pair.first << " and " << pair.second;
}

} // namespace
} // namespace talus::test
