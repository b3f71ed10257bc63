// Maps that the host makes in the ways that OpenGL has.

#include "opengl/opengl_test.h"

namespace talus::test {
namespace {

class GpuMaps : public OpenGlTest {
protected:
    void readHeights(opengl::Renderer& renderer, const opengl::ImageRegion& source,
                     const MapEdit& edit) {
        unwrap(renderer.upload(frame()));
        unwrap(renderer.readBack(source, 0, edit));
        GL(glFinish)();
        EXPECT_EQ(unwrap(renderer.applyReadbacks(terrains)), 1);
    }

    const MapEdit atTheCorner{into::Heights{}, IVec2(0)};
};

TEST_F(GpuMaps, ComeFromAComputeShaderInAnyLevelAndLayer) {
    opengl::Renderer renderer = createRenderer();
    const Object array(GL_TEXTURE_2D_ARRAY, context->glCreateTextures, context->glDeleteTextures);
    GL(glTextureStorage3D)(array, 2, GL_R32F, 16, 16, 3);
    const Object program = createProgram(*context, renderer, {{GL_COMPUTE_SHADER, R"(#version 450
        layout(local_size_x = 8, local_size_y = 8) in;
        layout(binding = 0, r32f) uniform writeonly image2DArray heights;
        void main() {
            ivec3 texel = ivec3(gl_GlobalInvocationID);
            imageStore(heights, texel, vec4(texel.x + 10 * texel.y + 100 * texel.z));
        })"}});
    GL(glUseProgram)(program);
    GL(glBindImageTexture)(0, array, 1, GL_TRUE, 0, GL_WRITE_ONLY, GL_R32F);
    GL(glDispatchCompute)(1, 1, 3);
    readHeights(renderer, {array, {{1, 4}, {5, 3}}, 1, 2}, atTheCorner);
    forEachPlace({5, 3}, [&](IVec2 sample) {
        EXPECT_EQ(terrains[0].heightMap().sample(sample), 241 + sample.x + 10 * sample.y);
    });
}

TEST_F(GpuMaps, ComeFromTheDepthOfAPassInAnyFormat) {
    const auto bumps = [](int x, int) { return 20 * noise(x, 0); };
    meshes.clear();
    view = {.camera = lookDown(16.5f, 33), .cellPixels = 0};
    opengl::Renderer renderer = createRenderer();
    const opengl::Pass pass = unwrap(renderer.createPass({.show = Show::Depth}));
    for (const GLenum format : {GL_DEPTH_COMPONENT16, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT32F}) {
        const Canvas target(*context, {IVec2(33), GL_NONE, format});
        target.begin(view.camera.depth);
        terrains = {Field({33, 33}, bumps).terrain()};
        ASSERT_OK(renderer.upload(frame()));
        ASSERT_OK(renderer.draw(pass));
        terrains = {flatField({3, 3}).terrain()};
        readHeights(renderer, {target.depth(), {{0, 0}, {33, 33}}},
                    {into::Heights{HeightRange{2000, -2000}}});
        for (int x = 1; x < 32; ++x)
            EXPECT_NEAR(terrains[0].heightMap().sample({x, 16}).value_or(NAN), bumps(x, 0), 0.1)
                << format;
    }
}

TEST_F(GpuMaps, MistakesAreNamedBeforeOpenGlHearsOfThem) {
    opengl::Renderer renderer = createRenderer();
    ASSERT_OK(renderer.upload(frame()));
    const auto refuses = [&](const opengl::ImageRegion& source, ErrorCode why, const char* words) {
        EXPECT_THAT(renderer.readBack(source, 0, atTheCorner), FailsWith(why, words));
    };
    constexpr auto invalid = ErrorCode::InvalidArgument;
    const Rect all{{0, 0}, {4, 4}};
    const Object good = createTexture(*context, GL_R32F, all.size);
    refuses({999, all}, invalid, "999 is not the name of a texture");
    for (const int level : {-1, 1, 20, 99})
        refuses({good, all, level}, invalid, "has no level");
    refuses({good, all, 0, 1}, invalid, "4 x 4 texels in 1 layer");
    refuses({good, {{0, -1}, {2, 2}}}, invalid, "outside");
    refuses({good, {{INT_MAX, 0}, {2, 2}}}, invalid, "outside");
    refuses({createTexture(*context, GL_RGBA8, all.size, 4), all}, ErrorCode::Unsupported,
            "multisampled");
    for (const GLenum format : {GL_R16I, GL_RG32UI, GL_COMPRESSED_RED_RGTC1})
        refuses({createTexture(*context, format, all.size), all}, ErrorCode::Unsupported,
                "internal format");
}

} // namespace
} // namespace talus::test
