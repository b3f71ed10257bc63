// The host's state neither spoils Talus's work, nor is changed by it.

#include "opengl/opengl_test.h"
#include "support/slices.h"

namespace talus::test {
namespace {

/// What changes a draw when it is on.
constexpr auto capabilities = std::to_array<GLenum>(
    {GL_BLEND, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7, GL_COLOR_LOGIC_OP, GL_CULL_FACE,
     GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL, GL_POLYGON_OFFSET_LINE, GL_POLYGON_OFFSET_POINT,
     GL_POLYGON_SMOOTH, GL_PRIMITIVE_RESTART, GL_PRIMITIVE_RESTART_FIXED_INDEX,
     GL_RASTERIZER_DISCARD, GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE,
     GL_SAMPLE_MASK, GL_SCISSOR_TEST, GL_STENCIL_TEST});

constexpr auto pixelStores =
    std::to_array<std::pair<GLenum, GLint>>({{GL_PACK_ALIGNMENT, 8},
                                             {GL_PACK_ROW_LENGTH, 901},
                                             {GL_PACK_IMAGE_HEIGHT, 77},
                                             {GL_PACK_SKIP_PIXELS, 3},
                                             {GL_PACK_SKIP_ROWS, 2},
                                             {GL_PACK_SKIP_IMAGES, 1},
                                             {GL_PACK_SWAP_BYTES, 1},
                                             {GL_PACK_LSB_FIRST, 1},
                                             {GL_UNPACK_ALIGNMENT, 8},
                                             {GL_UNPACK_ROW_LENGTH, 903},
                                             {GL_UNPACK_IMAGE_HEIGHT, 79},
                                             {GL_UNPACK_SKIP_PIXELS, 5},
                                             {GL_UNPACK_SKIP_ROWS, 4},
                                             {GL_UNPACK_SKIP_IMAGES, 2},
                                             {GL_UNPACK_COMPRESSED_BLOCK_WIDTH, 12},
                                             {GL_UNPACK_COMPRESSED_BLOCK_SIZE, 16},
                                             {GL_UNPACK_SWAP_BYTES, 1},
                                             {GL_UNPACK_LSB_FIRST, 1}});

/// Each target, and the name of its binding.
constexpr auto bufferTargets = std::to_array<std::pair<GLenum, GLenum>>(
    {{GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
     {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
     {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
     {GL_DRAW_INDIRECT_BUFFER, GL_DRAW_INDIRECT_BUFFER_BINDING},
     {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
     {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
     {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
     {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING}});

constexpr auto otherValues = std::to_array<GLenum>({GL_ACTIVE_TEXTURE,
                                                    GL_BLEND_DST_RGB,
                                                    GL_BLEND_SRC_RGB,
                                                    GL_CLAMP_READ_COLOR,
                                                    GL_CLIP_DEPTH_MODE,
                                                    GL_CLIP_ORIGIN,
                                                    GL_CULL_FACE_MODE,
                                                    GL_CURRENT_PROGRAM,
                                                    GL_DEBUG_GROUP_STACK_DEPTH,
                                                    GL_DEPTH_FUNC,
                                                    GL_DEPTH_RANGE,
                                                    GL_DEPTH_TEST,
                                                    GL_DEPTH_WRITEMASK,
                                                    GL_DITHER,
                                                    GL_DRAW_FRAMEBUFFER_BINDING,
                                                    GL_FRAMEBUFFER_SRGB,
                                                    GL_FRONT_FACE,
                                                    GL_MULTISAMPLE,
                                                    GL_POLYGON_MODE,
                                                    GL_POLYGON_OFFSET_FACTOR,
                                                    GL_POLYGON_OFFSET_UNITS,
                                                    GL_PRIMITIVE_RESTART_INDEX,
                                                    GL_PROVOKING_VERTEX,
                                                    GL_READ_FRAMEBUFFER_BINDING,
                                                    GL_SCISSOR_BOX,
                                                    GL_STENCIL_FUNC,
                                                    GL_VERTEX_ARRAY_BINDING,
                                                    GL_VIEWPORT});

constexpr GLuint unitCount = 24;

class State : public OpenGlTest {
protected:
    /// By name, and by index or unit.
    using Snapshot = std::map<std::pair<GLenum, int>, std::array<double, 4>>;

    Snapshot snapshot() const {
        Snapshot all;
        const auto note = [&](GLenum name, int unit = -1) {
            GL(glGetDoublev)(name, all[{name, unit}].data());
        };
        for (const GLenum name : capabilities)
            all[{name, -1}] = {static_cast<double>(GL(glIsEnabled)(name))};
        for (const GLenum name : otherValues)
            note(name);
        for (const auto& [name, value] : pixelStores)
            note(name);
        for (const auto& [target, name] : bufferTargets)
            note(name);
        for (int index = 0; index < 8; ++index) {
            GL(glGetDoublei_v)(GL_COLOR_WRITEMASK, index, all[{GL_COLOR_WRITEMASK, index}].data());
            for (const GLenum name : {GL_BLEND, GL_SCISSOR_TEST})
                all[{name, index}] = {static_cast<double>(GL(glIsEnabledi)(name, index))};
        }
        const GLint active = context->integer(GL_ACTIVE_TEXTURE);
        for (GLuint unit = 0; unit < unitCount; ++unit) {
            const auto index = static_cast<int>(unit);
            GL(glActiveTexture)(GL_TEXTURE0 + unit);
            for (const GLenum name :
                 {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_SAMPLER_BINDING})
                note(name, index);
            for (const GLenum name :
                 {GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}) {
                GLint64 value = 0;
                GL(glGetInteger64i_v)(name, unit, &value);
                all[{name, index}] = {static_cast<double>(value)};
            }
        }
        GL(glActiveTexture)(active);
        return all;
    }

    void setOddModes() const {
        for (const GLenum capability : capabilities)
            GL(glEnable)(capability);
        for (const auto& [name, value] : pixelStores)
            GL(glPixelStorei)(name, value);
        GL(glBlendFunc)(GL_ZERO, GL_ONE);
        GL(glDisablei)(GL_BLEND, 3);
        GL(glClampColor)(GL_CLAMP_READ_COLOR, GL_TRUE);
        GL(glColorMask)(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
        GL(glColorMaski)(2, GL_TRUE, GL_FALSE, GL_TRUE, GL_FALSE);
        GL(glCullFace)(GL_FRONT_AND_BACK);
        GL(glDepthFunc)(GL_NEVER);
        GL(glDepthMask)(GL_FALSE);
        GL(glFrontFace)(GL_CW);
        GL(glLogicOp)(GL_CLEAR);
        GL(glPolygonMode)(GL_FRONT_AND_BACK, GL_LINE);
        GL(glPolygonOffset)(7, 900);
        GL(glPrimitiveRestartIndex)(1);
        GL(glProvokingVertex)(GL_FIRST_VERTEX_CONVENTION);
        GL(glSampleCoverage)(0, GL_FALSE);
        GL(glSampleMaski)(0, 0);
        GL(glScissor)(1, 2, 3, 4);
        GL(glStencilFunc)(GL_NEVER, 0, 255);
    }

    /// They stay bound for as long as the result lasts.
    std::array<Object, 6> bindOddObjects(const opengl::Renderer& renderer) const {
        std::array objects{
            Object(context->glCreateVertexArrays, context->glDeleteVertexArrays),
            createBuffer(*context, 1024),
            createTexture(*context, GL_RGBA8, {1, 1}),
            Object(GL_TEXTURE_2D_ARRAY, context->glCreateTextures, context->glDeleteTextures),
            Object(context->glCreateSamplers, context->glDeleteSamplers),
            createProgram(
                *context, renderer,
                {{GL_VERTEX_SHADER, "#version 450\nvoid main() { gl_Position = vec4(0); }"}})};
        const auto& [vertexArray, buffer, texture, array, sampler, program] = objects;
        GL(glBindVertexArray)(vertexArray);
        GL(glUseProgram)(program);
        GL(glSamplerParameteri)(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        for (GLuint unit = 0; unit < unitCount; ++unit) {
            GL(glBindTextureUnit)(unit, texture);
            if (unit % 3 != 0)
                GL(glBindTextureUnit)(unit, array);
            GL(glBindSampler)(unit, sampler);
            GL(glBindBufferRange)(GL_UNIFORM_BUFFER, unit, buffer, 256, 64);
        }
        for (const auto& [target, name] : bufferTargets)
            GL(glBindBuffer)(target, buffer);
        GL(glActiveTexture)(GL_TEXTURE3);
        return objects;
    }

    /// Holds each of a frame's calls to leaving the state alone.
    void playFrame(opengl::Renderer& renderer, const opengl::PassDesc& passDesc, GLuint heights) {
        const Snapshot before = snapshot();
        const opengl::Pass pass = unwrap(renderer.createPass(passDesc));
        ASSERT_OK(renderer.upload(frame()));
        EXPECT_EQ(snapshot(), before) << "after the upload";
        ASSERT_OK(renderer.draw(pass));
        EXPECT_EQ(snapshot(), before) << "after the draw";
        ASSERT_OK(renderer.readBack({heights, {{0, 0}, {3, 2}}}, 0, {into::Heights{}, IVec2(0)}));
        GL(glFinish)();
        EXPECT_EQ(unwrap(renderer.applyReadbacks(terrains)), 1);
        EXPECT_EQ(snapshot(), before) << "after the readback";
    }

    Object createHeights() const {
        Object texture = createTexture(*context, GL_R32F, {3, 2});
        GL(glTextureSubImage2D)(texture, 0, 0, 0, 3, 2, GL_RED, GL_FLOAT, someHeights.data());
        return texture;
    }

    static constexpr std::array<float, 6> someHeights{-1.5, 2, 3, 4, 5, 6.25};
};

TEST_F(State, HoweverOddGivesTheRightPictureAndMapAndIsFoundAsItWasLeft) {
    useCanvasWithStencil(4); // So that the state of samples and of the stencil counts.
    const auto colors = [&] {
        canvas->end();
        return canvas->download<Vec4>(canvas->color(), GL_RGBA, GL_FLOAT);
    };
    unwrap(terrains[0].cutHoles({{90, 110}, {9, 9}}));
    ASSERT_OK(terrains[0].setLayerMaterial(
        0, {.packedColor = randomSlice({SliceKind::Color, Compression::Bc7, {64, 64}})}));
    const std::vector<Terrain> start = terrains;
    const Object heights = createHeights();
    canvas->begin(view.camera.depth);
    opengl::Renderer undisturbed = createRenderer();
    playFrame(undisturbed, {.show = Show::Albedo}, heights);
    const std::vector<Vec4> expected = colors();
    EXPECT_GT(std::ranges::count(expected, 1.0f, &Vec4::a), 800);

    terrains = start;
    canvas->begin(view.camera.depth);
    {
        setOddModes();
        const auto objects = bindOddObjects(undisturbed);
        opengl::Renderer renderer = createRenderer();
        playFrame(renderer, {.show = Show::Albedo}, heights);
        for (int i = 0; i < 6; ++i)
            EXPECT_EQ(terrains[0].heightMap().sample({i % 3, i / 3}), someHeights.at(i));
        playFrame(renderer, {.show = Show::Depth, .depthWrite = false, .depthBias = {{1, 2}}},
                  heights);
    }
    for (const GLenum capability : capabilities)
        GL(glDisable)(capability);
    for (const auto& [name, value] : pixelStores)
        GL(glPixelStorei)(name, value == 8 ? 4 : 0);
    GL(glColorMask)(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    GL(glClampColor)(GL_CLAMP_READ_COLOR, GL_FALSE);
    EXPECT_EQ(colors(), expected);
}

TEST_F(State, KeepsItsClampOfThePolygonOffsetWhichAPassDoesNotUse) {
    const opengl::PassDesc biased{.show = Show::Depth, .depthBias = {{.slope = 2}}};
    const Picture expected = draw(biased);
    canvas->begin(view.camera.depth);
    constexpr float hostClamp = 1e-7f;
    GL(glPolygonOffsetClamp)(2, 0, hostClamp);
    EXPECT_EQ(draw(biased).depth, expected.depth);
    draw({.show = Show::Depth, .depthBias = {{.slope = 3}}});
    float clamp = 0;
    GL(glGetFloatv)(GL_POLYGON_OFFSET_CLAMP, &clamp);
    EXPECT_EQ(clamp, hostClamp);
}

TEST_F(State, HasNoProgramInPlaceOfOneThatFailedToLinkAgain) {
    const Object program = examples::gl::createProgram(
        *context, createRenderer(), {{GL_VERTEX_SHADER, "#version 450\nvoid main() {}"}});
    GL(glUseProgram)(program);
    const GLuint notCompiled = GL(glCreateShader)(GL_FRAGMENT_SHADER);
    GL(glAttachShader)(program, notCompiled);
    GL(glLinkProgram)(program);
    validation.take(); // The host's own mistake.
    draw({.show = Show::Depth});
    EXPECT_EQ(context->integer(GL_CURRENT_PROGRAM), 0);
}

TEST_F(State, IsFoundAsItWasLeftWithOtherUnitsDebugGroupsAndAShaderThatFails) {
    const Picture expected = draw();
    canvas->begin(view.camera.depth);
    desc.firstTextureUnit = 1;
    desc.uniformBinding = 2;
    desc.debugGroups = true;
    opengl::Renderer renderer = createRenderer();
    const Object whole = createBuffer(*context, 64);
    GL(glBindBufferBase)(GL_UNIFORM_BUFFER, 2, whole);
    playFrame(renderer, {.show = Show::Albedo}, createHeights());
    EXPECT_EQ(difference(picture(), expected), 0);

    const Snapshot before = snapshot();
    EXPECT_THAT(
        renderer.draw(unwrap(
            renderer.createPass({.name = "bad", .fragmentShader = "#version 450\nnonsense"}))),
        FailsWith(ErrorCode::InvalidArgument, "\"bad\": its fragment shader does not compile"));
    EXPECT_EQ(snapshot(), before);
    validation.take(); // The compiler's.
}

} // namespace
} // namespace talus::test
