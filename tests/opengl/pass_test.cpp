// The host's conventions, the state that it lends to a pass, and its shaders.

#include "opengl/opengl_test.h"

namespace talus::test {
namespace {

using ::testing::ContainsRegex;

constexpr auto invalid = ErrorCode::InvalidArgument;

using Passes = OpenGlTest;

TEST_F(Passes, GiveOnePictureWithEitherClipDepthAndEitherOrigin) {
    const Picture expected = draw();
    EXPECT_GT(meanOf(expected).r, 0.2f);
    const Mat4 zeroToOne = view.camera.projection;
    struct Convention {
        DepthRange range;
        float scale; ///< With the offset, from a depth of 0 to 1.
        float offset;
    };
    for (const auto& [range, scale, offset] : {Convention{DepthRange::ZeroToOne, 1, 0},
                                               {DepthRange::OneToZero, -1, 1},
                                               {DepthRange::MinusOneToOne, 2, -1}})
        for (const GLenum origin : {GL_LOWER_LEFT, GL_UPPER_LEFT}) {
            Mat4 convention(1);
            convention[1][1] = origin == GL_LOWER_LEFT ? 1 : -1; // So that the rows stay in place.
            convention[2][2] = scale;
            convention[3][2] = offset;
            view.camera.projection = convention * zeroToOne;
            view.camera.depth = range;
            canvas->begin(range, origin);
            const Picture drawn = draw();
            EXPECT_LT(difference(drawn, expected), 1e-3);
            for (std::size_t i = 0; i < drawn.depth.size(); ++i)
                ASSERT_NEAR(scale < 0 ? 1 - drawn.depth[i] : drawn.depth[i], expected.depth[i],
                            1e-5);
        }
}

TEST_F(Passes, UseTheHostsScissorStencilAndBlendingWhenTheyAsk) {
    const Picture plain = draw();
    useCanvasWithStencil();
    const auto expectPicture = [&](opengl::PassDesc pass,
                                   const std::function<Vec4(IVec2, Vec4)>& changed) {
        canvas->begin(view.camera.depth);
        GL(glEnable)(GL_SCISSOR_TEST);
        GL(glColorMask)(GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
        pass.show = Show::Albedo;
        const Picture drawn = draw(pass);
        GL(glDisable)(GL_SCISSOR_TEST);
        GL(glColorMask)(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        forEachPlace(drawn.size, [&](IVec2 pixel) {
            ASSERT_THAT(drawn.colorAt(pixel), IsNear(changed(pixel, plain.colorAt(pixel)), 1e-6));
        });
    };
    const auto clearStencil = [&](GLint value) {
        GL(glClearNamedFramebufferiv)(canvas->framebuffer(), GL_STENCIL, 0, &value);
    };
    clearStencil(0);
    GL(glEnable)(GL_SCISSOR_TEST);
    GL(glScissor)(0, 0, 48, 10);
    clearStencil(5);
    GL(glDisable)(GL_SCISSOR_TEST);

    GL(glScissor)(0, 0, 20, 32);
    GL(glEnable)(GL_STENCIL_TEST);
    GL(glStencilFunc)(GL_EQUAL, 5, 255);
    GL(glEnable)(GL_BLEND);
    GL(glBlendColor)(0.25, 0.25, 0.25, 0.25);
    GL(glBlendFunc)(GL_CONSTANT_COLOR, GL_ZERO);
    expectPicture({.useScissor = true},
                  [](IVec2 pixel, Vec4 color) { return pixel.x < 20 ? color : Vec4(0); });
    expectPicture({.useStencil = true},
                  [](IVec2 pixel, Vec4 color) { return pixel.y < 10 ? color : Vec4(0); });
    expectPicture({.useBlending = true},
                  [](IVec2, Vec4 color) { return color * Vec4(0.25, 0, 0.25, 0.25); });
}

TEST_F(Passes, WriteASecondDrawBufferOnlyWithTheHostsShader) {
    const Object facts = createTexture(*context, GL_RGBA32F, view.camera.viewport);
    GL(glNamedFramebufferTexture)(canvas->framebuffer(), GL_COLOR_ATTACHMENT1, facts, 0);
    GL(glNamedFramebufferDrawBuffers)(
        canvas->framebuffer(), 2,
        std::array<GLenum, 2>{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1}.data());
    const Vec4 given(2, 3, 4, 5);
    GL(glClearNamedFramebufferfv)(canvas->framebuffer(), GL_COLOR, 1, &given.x);
    const auto readFacts = [&] { return canvas->download<Vec4>(facts, GL_RGBA, GL_FLOAT); };
    const Picture albedo = draw();
    EXPECT_THAT(readFacts(), ::testing::Each(given));

    const Object block = createBuffer(*context, sizeof given, &given);
    GL(glBindBufferBase)(GL_UNIFORM_BUFFER, 0, block);
    const Picture tinted = draw({.fragmentShader = R"(#version 450
        #include "talus/fragment.glsl"
        layout(binding = 0) uniform Host { vec4 tint; };
        layout(location = 0) out vec4 color;
        layout(location = 1) out vec4 facts;
        void main() {
            color = tint * vec4(talusFragmentMaterial().color, 1);
            facts = vec4(talusFragmentIsMesh());
        })"});
    const std::vector<Vec4> isMesh = readFacts();
    for (std::size_t i = 0; i < albedo.color.size(); ++i) {
        ASSERT_THAT(tinted.color[i], IsNear(given * albedo.color[i], 1e-4));
        ASSERT_EQ(isMesh[i] == Vec4(1), glm::distance(albedo.color[i], Vec4(1, 0.5, 0, 1)) < 0.01f);
    }
}

TEST_F(Passes, NameTheHostsMistakes) {
    opengl::Renderer renderer = createRenderer();
    const opengl::Pass pass = unwrap(renderer.createPass());
    EXPECT_THAT(renderer.createPass({.name = "sun", .fragmentShader = "sun.frag"}),
                FailsWith(invalid, "\"sun\": a shader has no #version"));
    EXPECT_THAT(renderer.draw(pass), FailsWith(invalid, "until a frame has been uploaded"));
    EXPECT_THAT(renderer.bindTextures(), FailsWith(invalid, "until a frame has been uploaded"));
    view.camera.depth = DepthRange::MinusOneToOne;
    ASSERT_OK(renderer.upload(frame()));
    EXPECT_THAT(renderer.draw({}), FailsWith(invalid, "createPass"));
    EXPECT_THAT(renderer.draw(unwrap(createRenderer().createPass())),
                FailsWith(invalid, "another renderer"));
    EXPECT_THAT(renderer.draw(pass, 1), FailsWith(invalid, "no view 1"));
    EXPECT_THAT(renderer.draw(pass), FailsWith(invalid, "GL_ZERO_TO_ONE"));
}

class Includes : public OpenGlTest {
protected:
    /// What the compiler says of a fragment shader, if it refuses it.
    std::string complaints(std::string_view source,
                           std::span<const opengl::ShaderFile> files = {}) {
        try {
            createProgram(*context, createRenderer(), {{GL_FRAGMENT_SHADER, source}}, files);
        } catch (const examples::Failure& failure) {
            validation.take();
            return failure.what();
        }
        return {};
    }
};

TEST_F(Includes, FindTheHostsFilesBesideEachOtherAndOursFromThem) {
    const opengl::ShaderFile files[] = {
        {"lib/a.glsl", "\xEF\xBB\xBF#include \"b.glsl\"\r\n  #  include <../top.glsl> // "
                       "Above.\r\nfloat a() { return b() + top(); }"},
        {"lib/b.glsl",
         "#include \"talus/terrain.glsl\"\nfloat b() { return float(talusTerrainCount()); }"},
        {"b.glsl", "#error the wrong one"},
        {"top.glsl", "#include \"talus/terrain.glsl\"\nfloat top() { return 1.0; }"}};
    EXPECT_EQ(complaints(R"(// A comment may come first.
        #version 450
        #extension GL_GOOGLE_include_directive : require
        // #include "absent.glsl"
        /*
        #include "absent.glsl"
        */
        #include "lib/a.glsl"
        out vec4 color;
        void main() { color = vec4(a()); })",
                         files),
              "");
}

TEST_F(Includes, NameAFileThatIsMissing) {
    EXPECT_THAT(createRenderer().expandIncludes("#version 450\n#include \"talus/sky.glsl\""),
                FailsWith(invalid, "\"talus/sky.glsl\", which was not given"));
}

TEST_F(Includes, MayBeMissingInABranchThatIsNotTaken) {
    const std::string rest = "\n#include \"vulkan.glsl\"\n#endif\nvoid main() {}";
    EXPECT_EQ(complaints("#version 450\n#ifdef VULKAN" + rest), "");
    EXPECT_THAT(complaints("#version 450\n#ifndef VULKAN" + rest), ContainsRegex("vulkan.*glsl"));
}

TEST_F(Includes, KeepTheLineNumbersOfMessages) {
    EXPECT_THAT(
        complaints("#version 450\n#if 0\n#include \"talus/terrain.glsl\"\n#endif\nint a = absent;"),
        ContainsRegex("[0-9][:(]5[()]"));
    EXPECT_THAT(
        complaints("#version 450\n#include \"talus/terrain.glsl\" /* a\nb */\nint a = absent;"),
        ContainsRegex("[0-9][:(]4[()].*absent"));
    // Drivers write a place as "0:4(9)" or as "0(4)".
    EXPECT_THAT(
        complaints(
            "#version 450\n#include \"talus/terrain.glsl\"\n\nint a = absent;\nvoid main() {}"),
        ContainsRegex("[0-9][:(]4[()]"));
    const opengl::ShaderFile files[] = {{"own.glsl", "\n\n\n\n\n\nint a = absent;"}};
    EXPECT_THAT(complaints("#version 450\n#include \"own.glsl\"\nvoid main() {}", files),
                ContainsRegex("[0-9][:(]7[()]"));
}

} // namespace
} // namespace talus::test
