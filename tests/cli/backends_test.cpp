// `talus render --backend opengl` is held to Vulkan's pictures, which render_test.cpp checks.

#include "cli/render_test.h"
#include "common/failure.h"
#include "common/opengl/context.h"
#include "support/pictures.h"

#include <glm/common.hpp>

#include <cmath>

namespace talus::test {
namespace {

/// A peak on a plain, which casts a long shadow.
double peak(double x, double z) {
    return 12 * std::exp(-(x * x + z * z) / 18) + x / 8;
}

int differingPixels(const Rendering& a, const Rendering& b) {
    return static_cast<int>(std::ranges::count_if(allPixels(), [&](IVec2 pixel) {
        const Vec4 difference = glm::abs(a.image.pixel(pixel) - b.image.pixel(pixel));
        return std::max({difference.r, difference.g, difference.b, difference.a}) > 2.5 * oneStep;
    }));
}

int differingDepths(const Rendering& a, const Rendering& b) {
    return static_cast<int>(std::ranges::count_if(allPixels(), [&](IVec2 pixel) {
        return a.depthAt(pixel) != b.depthAt(pixel) &&
               !(std::abs(a.depthAt(pixel) - b.depthAt(pixel)) < 0.01f);
    }));
}

class Backends : public Render {
protected:
    Backends() {
        writeHeights("peak.r32", 33, peak);
        writeFile("peak.toml", "[[terrain]]\nheightmap = 'peak.r32'\n"
                               "[[terrain.layer]]\ntint = [0.1, 0.4, 0.05]\n"
                               "[[terrain.layer]]\ntint = [0.5, 0.4, 0.3]\nslope = [40, 90]\n");
    }

    void SetUp() override {
        requireGpu();
        try {
            const examples::gl::Context context;
        } catch (const examples::Failure& failure) {
            skipForLackOfGpu(failure.what());
        }
    }

    /// Returns OpenGL's. Two drivers may settle a pixel on an edge differently.
    Rendering expectAgreement(const std::string& arguments) const {
        const Rendering vulkan = render(arguments + " --backend vulkan");
        Rendering opengl = render(arguments + " --backend opengl");
        EXPECT_LE(differingPixels(vulkan, opengl), width * height / 200);
        EXPECT_LE(differingDepths(vulkan, opengl), width * height / 200);
        for (const char* count : {"draw_calls", "patches", "triangles", "gpu_bytes"}) {
            EXPECT_EQ(numberAt(opengl.json, count), numberAt(vulkan.json, count)) << count;
        }
        return opengl;
    }
};

TEST_F(Backends, AgreeOnLightShadowsAndSky) {
    const std::string view = "peak.toml --eye 6,16,26 --target 0,5,0 --sun 300,20";
    const Rendering shadowed = expectAgreement(view);
    EXPECT_GT(differingPixels(shadowed, render(view + " --no-shadows --backend opengl")), 50);
}

TEST_F(Backends, AgreeOnAlbedoAndHeightsFromAbove) {
    const Rendering map = expectAgreement("peak.toml --top -20,-8,12,12 --show albedo");
    EXPECT_NEAR(map.depthAt({60, 36}), peak(10.25, 10.25), 0.01);
    EXPECT_EQ(map.depthAt({0, 0}), INFINITY);
}

TEST_F(Backends, OpenGlNeedsNoVulkanDriver) {
    EXPECT_TRUE(
        succeeds(talus("render ramp.toml -o a.png --size 8x8 --show albedo --backend opengl", {},
                       withoutDriver())));
}

TEST_F(Backends, OpenGlRefusesASizePastItsLimit) {
    EXPECT_TRUE(
        fails(talus("render ramp.toml -o a.png --size 1000000x1 --backend opengl"), 1, "limit"));
}

TEST_F(Backends, AnOpenGlErrorFailsTheWorkOnlyWhenValidationIsAskedFor) {
    const auto enableNothing = [](const examples::gl::Context& gl) { gl.glEnable(GL_NONE); };
    EXPECT_THROW(examples::gl::withContext(true, enableNothing), examples::Failure);
    EXPECT_NO_THROW(examples::gl::withContext(false, enableNothing));
}

TEST_F(Cli, RenderSaysThatThereIsNoOpenGlDriver) {
    const Outcome outcome = talus("render ramp.toml -o a.png --backend opengl", {},
                                  {"__EGL_VENDOR_LIBRARY_FILENAMES=absent.json"});
    EXPECT_TRUE(fails(outcome, 1, "install libegl1"));
    EXPECT_FALSE(std::filesystem::exists(folder() / "a.png"));
}

} // namespace
} // namespace talus::test
