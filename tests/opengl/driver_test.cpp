// What a renderer asks of the driver, and what it does with one that falls short.

#include "opengl/opengl_test.h"
#include "support/slices.h"

#include <set>

/// Has the renderer call `...`, with the real function and the arguments, in place of a function.
#define TALUS_REPLACE(name, ...) replace(#name, GL(name), __VA_ARGS__)

namespace talus::test {
namespace {

using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::Each;
using ::testing::Not;

class Driver : public OpenGlTest {
protected:
    template <class Value, class... Arguments, class Body>
    void replace(const char* name, Value(APIENTRY* function)(Arguments...), const Body& body) {
        static std::function<Value(Arguments...)> current; // One for each Body.
        current = [=](Arguments... arguments) { return body(function, arguments...); };
        Value(APIENTRY * standIn)(Arguments...) = [](Arguments... arguments) {
            return current(arguments...);
        };
        standIns[name] = reinterpret_cast<opengl::Function>(standIn);
    }

    /// For a function whose calls are only to be counted.
    template <int Unique>
    static auto counting(int& count) {
        return [&count](auto real, auto... arguments) {
            ++count;
            return real(arguments...);
        };
    }

    Result<opengl::Renderer> createWatched() {
        opengl::RendererDesc watched = desc;
        watched.getProcAddress = [&](const char* name) {
            loaded.insert(name);
            return standIns.contains(name) ? standIns[name] : desc.getProcAddress(name);
        };
        return opengl::Renderer::create(watched);
    }

    std::map<std::string, opengl::Function> standIns;
    std::set<std::string> loaded;
};

TEST_F(Driver, IsNeverWaitedForAndGetsTheDrawsThatTheStatisticsTell) {
    int allocations = 0;
    int copies = 0;
    ViewStatistics heard;
    TALUS_REPLACE(glNamedBufferStorage, counting<0>(allocations));
    TALUS_REPLACE(glTextureStorage3D, counting<1>(allocations));
    TALUS_REPLACE(glMapNamedBufferRange, counting<2>(allocations));
    TALUS_REPLACE(glClientWaitSync,
                  [](auto real, GLsync fence, GLbitfield flags, GLuint64 timeout) {
                      EXPECT_EQ(timeout, 0);
                      return real(fence, flags, timeout);
                  });
    TALUS_REPLACE(glTextureSubImage3D, [&](auto real, auto... arguments) {
        EXPECT_NE(context->integer(GL_PIXEL_UNPACK_BUFFER_BINDING), 0);
        ++copies;
        real(arguments...);
    });
    TALUS_REPLACE(glDrawElementsInstancedBaseVertexBaseInstance,
                  [&](auto real, GLenum mode, GLsizei count, GLenum type, const void* first,
                      GLsizei instances, auto... bases) {
                      ++heard.drawCalls;
                      heard.triangles += std::int64_t{count} / 3 * instances;
                      real(mode, count, type, first, instances, bases...);
                  });
    opengl::Renderer renderer = unwrap(createWatched());
    EXPECT_THAT(loaded, Contains("glFenceSync"));
    EXPECT_THAT(loaded,
                Each(Not(ContainsRegex(
                    "^gl(Finish|ReadPixels|GetQuery|Unmap|(Get)?(Named)?Buffer(Sub)?Data)"))));

    const opengl::Pass pass = unwrap(renderer.createPass({.show = Show::Depth}));
    for (int number = 0; number < 12; ++number) {
        allocations = copies = 0;
        heard = {};
        ASSERT_OK(
            terrains[0].writeHeights({{90, 110}, {1, 1}}, std::array{static_cast<float>(number)}));
        ASSERT_OK(renderer.upload(frame()));
        ASSERT_OK(renderer.draw(pass));
        GL(glFinish)(); // As a swap would, sooner or later.
        EXPECT_GT(copies, 0);
        EXPECT_TRUE(number < 4 || allocations == 0) << number;
        EXPECT_GT(heard.drawCalls, 1);
        EXPECT_EQ(heard.drawCalls, renderer.statistics().views[0].drawCalls);
        EXPECT_EQ(heard.triangles, renderer.statistics().views[0].triangles);
    }
}

TEST_F(Driver, CopiesAMapToAPixelBufferThatIsReadOnlyOnceItsFenceHasPassed) {
    bool isBusy = true;
    int copies = 0;
    TALUS_REPLACE(glClientWaitSync, [&](auto real, auto... arguments) -> GLenum {
        return isBusy ? GL_TIMEOUT_EXPIRED : real(arguments...);
    });
    TALUS_REPLACE(glGetTextureSubImage, [&](auto real, auto... arguments) {
        EXPECT_NE(context->integer(GL_PIXEL_PACK_BUFFER_BINDING), 0);
        ++copies;
        real(arguments...);
    });
    opengl::Renderer renderer = unwrap(createWatched());
    const Object texture = createTexture(*context, GL_R32F, {1, 1});
    for (int number = 0; number < 5; ++number) {
        const auto height = static_cast<float>(100 + number);
        GL(glClearTexImage)(texture, 0, GL_RED, GL_FLOAT, &height);
        ASSERT_OK(renderer.upload(frame()));
        ASSERT_OK(
            renderer.readBack({texture, {{0, 0}, {1, 1}}}, 0, {into::Heights{}, IVec2(number, 0)}));
        GL(glFinish)();
        EXPECT_EQ(unwrap(renderer.applyReadbacks(terrains)), 0);
    }
    isBusy = false;
    EXPECT_EQ(copies, 5);
    EXPECT_EQ(unwrap(renderer.applyReadbacks(terrains)), 5);
    for (int number = 0; number < 5; ++number)
        EXPECT_EQ(terrains[0].heightMap().sample({number, 0}), 100 + number);
}

TEST_F(Driver, LinksNothingForAPreparedPassWhateverComes) {
    int links = 0;
    TALUS_REPLACE(glLinkProgram, counting<0>(links));
    opengl::Renderer renderer = unwrap(createWatched());
    const opengl::Pass pass = unwrap(renderer.createPass({.show = Show::Depth}));
    ASSERT_OK(renderer.prepare(pass));
    EXPECT_GT(std::exchange(links, 0), 0);
    unwrap(terrains[0].cutHoles({{90, 110}, {9, 9}}));
    ASSERT_OK(renderer.upload(frame()));
    ASSERT_OK(renderer.draw(pass));
    EXPECT_EQ(links, 0);
    const Picture prepared = picture();
    canvas->begin(view.camera.depth);
    EXPECT_EQ(prepared.depth, draw({.show = Show::Depth}).depth);
}

TEST_F(Driver, MayRunOutOfMemoryAtAnyAllocation) {
    const Picture expected = draw();
    int untilFailure = 0;
    TALUS_REPLACE(glGetError, [&](auto real) -> GLenum {
        return --untilFailure < 0 ? GL_OUT_OF_MEMORY : real();
    });
    for (int call = 0;; ++call) {
        untilFailure = call;
        opengl::Renderer renderer = unwrap(createWatched());
        const Result<> uploaded = renderer.upload(frame());
        if (uploaded) {
            EXPECT_GT(call, 12);
            break;
        }
        EXPECT_THAT(uploaded, FailsWith(ErrorCode::OutOfMemory, "out of memory"));
        untilFailure = INT_MAX;
        canvas->begin(view.camera.depth);
        ASSERT_OK(renderer.upload(frame()));
        ASSERT_OK(renderer.draw(unwrap(renderer.createPass({.show = Show::Albedo}))));
        ASSERT_EQ(difference(picture(), expected), 0) << call;
    }
}

TEST_F(Driver, MustHaveTheRenderersContextCurrent) {
    opengl::Renderer renderer = createRenderer();
    const opengl::Pass pass = unwrap(renderer.createPass({.show = Show::Depth}));
    ASSERT_OK(renderer.upload(frame()));
    const auto expectRefusals = [&] {
        const auto isRefused = FailsWith(ErrorCode::InvalidArgument, "context is not current");
        EXPECT_THAT(renderer.upload(frame()), isRefused);
        EXPECT_THAT(renderer.prepare(pass), isRefused);
        EXPECT_THAT(renderer.draw(pass), isRefused);
        EXPECT_THAT(renderer.readBack({}, 0, {into::Heights{}}), isRefused);
        EXPECT_THAT(renderer.applyReadbacks(terrains), isRefused);
        EXPECT_THAT(renderer.bindTextures(), isRefused);
    };
    context->release();
    EXPECT_THAT(opengl::Renderer::create(desc),
                FailsWith(ErrorCode::InvalidArgument, "no OpenGL context is current"));
    expectRefusals();
    {
        const examples::gl::Context other;
        expectRefusals();
        const opengl::Renderer withTheSameNames = createRenderer();
        std::array<GLuint, 200> arrays{};
        other.glCreateVertexArrays(arrays.size(), arrays.data());
        expectRefusals();
    }
    context->makeCurrent();
    EXPECT_OK(renderer.draw(pass));
}

TEST_F(Driver, MustHaveVersion45AndEveryFunction) {
    EXPECT_THAT(opengl::Renderer::create({}),
                FailsWith(ErrorCode::InvalidArgument, "getProcAddress"));
    const char* version = nullptr;
    TALUS_REPLACE(glGetString,
                  [&](auto, GLenum) { return reinterpret_cast<const GLubyte*>(version); });
    standIns["glCreateBuffers"] = nullptr;
    for (const char* old : {"4.4 (Core Profile)", "3.3.0 NVIDIA 390.157", "OpenGL ES 3.2"}) {
        version = old;
        EXPECT_THAT(
            createWatched(),
            FailsWith(ErrorCode::Unsupported,
                      std::string("needs OpenGL 4.5, but the context's version is ") + old));
    }
    version = "4.6.0";
    EXPECT_THAT(createWatched(), FailsWith(ErrorCode::Unsupported, "did not find glCreateBuffers"));
}

TEST_F(Driver, GetsBc7AlwaysAndS3tcOnlyIfItHasTheExtension) {
    bool hidden = false;
    bool offered = false;
    TALUS_REPLACE(glGetStringi, [&](auto real, GLenum name, GLuint index) {
        const GLubyte* text = real(name, index);
        const bool isS3tc = reinterpret_cast<const char*>(text) ==
                            std::string_view("GL_EXT_texture_compression_s3tc");
        offered = offered || isS3tc;
        return isS3tc && hidden ? reinterpret_cast<const GLubyte*>("") : text;
    });
    const auto bytesPerTexel = [&](Compression compression) {
        unwrap(terrains[0].setLayerMaterial(
            0, {.packedColor = randomSlice({SliceKind::Color, compression, {64, 64}})}));
        opengl::Renderer renderer = unwrap(createWatched());
        unwrap(renderer.upload(frame()));
        return renderer.memory().layerMaps / (64 * 64 * 4 / 3);
    };
    const std::size_t usual = bytesPerTexel(Compression::Bc3);
    EXPECT_EQ(usual, offered ? 1 : 4);
    hidden = true;
    EXPECT_EQ(bytesPerTexel(Compression::Bc3), 4);
    EXPECT_EQ(bytesPerTexel(Compression::Bc7), 1);
}

TEST_F(Driver, HasEachLimitNamedThatIsTooLow) {
    std::pair<GLenum, GLint> low;
    TALUS_REPLACE(glGetIntegerv, [&](auto real, GLenum name, GLint* value) {
        real(name, value);
        *value = name == low.first ? low.second : *value;
    });
    const auto expectNamed = [&](GLenum limit, GLint value, const char* words) {
        low = {limit, value};
        Result<opengl::Renderer> renderer = createWatched();
        EXPECT_THAT(renderer ? renderer->upload(frame()) : renderer.error(),
                    FailsWith(ErrorCode::LimitExceeded, words));
    };
    expectNamed(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, 7,
                "GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS of 8, but it is 7");
    expectNamed(GL_MAX_TEXTURE_IMAGE_UNITS, 7, "GL_MAX_TEXTURE_IMAGE_UNITS of 8");
    expectNamed(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, 15,
                "GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS of 16");
    expectNamed(GL_MAX_UNIFORM_BUFFER_BINDINGS, 8, "GL_MAX_UNIFORM_BUFFER_BINDINGS of 9");
    expectNamed(GL_MAX_UNIFORM_BLOCK_SIZE, 64, "GL_MAX_UNIFORM_BLOCK_SIZE");
    expectNamed(GL_MAX_TEXTURE_SIZE, 256, "256");
    ASSERT_OK(terrains[0].setLayerColor(1, speckled(1)));
    expectNamed(GL_MAX_ARRAY_TEXTURE_LAYERS, 1, "array layers");
}

TEST_F(Driver, HasALostContextAndAFailedMapNamed) {
    bool isLost = true;
    TALUS_REPLACE(glGetError,
                  [&](auto real) -> GLenum { return isLost ? GL_CONTEXT_LOST : real(); });
    EXPECT_THAT(unwrap(createWatched()).upload(frame()),
                FailsWith(ErrorCode::DeviceFailure, "the context is lost"));
    isLost = false;
    TALUS_REPLACE(glMapNamedBufferRange, [](auto...) -> void* { return nullptr; });
    EXPECT_THAT(unwrap(createWatched()).upload(frame()),
                FailsWith(ErrorCode::DeviceFailure, "could not map"));
}

TEST_F(Driver, MayHoldErrorsOfTheHostsWithoutEnd) {
    TALUS_REPLACE(glGetError, [](auto) -> GLenum { return GL_INVALID_ENUM; });
    EXPECT_OK(unwrap(createWatched()).upload(frame()));
}

TEST_F(Driver, IsNotAskedForAnAnisotropyBelowOneOrAReadbackOf2GiB) {
    TALUS_REPLACE(glGetTextureLevelParameteriv,
                  [](auto real, GLuint texture, GLint level, GLenum name, GLint* value) {
                      real(texture, level, name, value);
                      if (name == GL_TEXTURE_WIDTH || name == GL_TEXTURE_HEIGHT)
                          *value = 16384;
                  });
    opengl::Renderer renderer = unwrap(createWatched());
    ASSERT_OK(renderer.upload(frame()));
    const Object texture = createTexture(*context, GL_RGBA32F, {1, 1});
    EXPECT_THAT(renderer.readBack({texture, {{0, 0}, {16384, 8192}}}, 0, {into::Heights{}}),
                FailsWith(ErrorCode::LimitExceeded, "less than 2 GiB"));

    desc.anisotropy = 0;
    EXPECT_THAT(createWatched(),
                FailsWith(ErrorCode::InvalidArgument, "anisotropy must be at least 1"));
}

TEST_F(Driver, BiasesDepthWithoutTheExtensionForClamping) {
    const opengl::PassDesc biased{.show = Show::Depth, .depthBias = {{.slope = 2}}};
    const Picture expected = draw(biased);
    TALUS_REPLACE(glGetStringi, [](auto real, GLenum name, GLuint index) {
        const GLubyte* text = real(name, index);
        const std::string_view extension = reinterpret_cast<const char*>(text);
        return extension.ends_with("polygon_offset_clamp") ? reinterpret_cast<const GLubyte*>("")
                                                           : text;
    });
    opengl::Renderer renderer = unwrap(createWatched());
    EXPECT_THAT(loaded, Each(Not(ContainsRegex("PolygonOffsetClamp"))));
    canvas->begin(view.camera.depth);
    ASSERT_OK(renderer.upload(frame()));
    ASSERT_OK(renderer.draw(unwrap(renderer.createPass(biased))));
    EXPECT_EQ(picture().depth, expected.depth);
}

TEST_F(Driver, GetsBackAnArrayLayerOfPagesWhenThePageBudgetNeedsItsRoom) {
    // An array layer holds 225 pages. These have 257 of heights, and the next terrain's follow.
    const View nearby = std::exchange(view, {.camera = lookDown(512, 32), .cellPixels = 0});
    view.depthOnly = true;
    terrains = {flatField({1025, 769}).terrain({.transform = {.position = {0, -50, 0}}})};
    opengl::RendererDesc bounded = desc;
    bounded.settings.pageBudget = std::size_t{21} << 20U;
    opengl::Renderer renderer = unwrap(opengl::Renderer::create(bounded));
    ASSERT_OK(renderer.upload(frame()));
    terrains.push_back(Field({130, 130}, hills).terrain());
    ASSERT_OK(renderer.upload(frame()));
    EXPECT_EQ(renderer.memory().heights, 8U << 20U);

    view = nearby;
    unwrap(terrains[1].setColorMap(evenImage(Vec3(200))));
    unwrap(terrains[1].setLayer(1, {.material = {.tint = {1, 0, 0}}, .slope = Rule{20, 90}}));
    ASSERT_OK(renderer.upload(frame()));
    EXPECT_EQ(renderer.memory().heights, 4U << 20U);
    ASSERT_OK(renderer.draw(unwrap(renderer.createPass({.show = Show::Depth}))));
    const Picture shrunk = picture();
    canvas->begin(view.camera.depth);
    EXPECT_EQ(shrunk.depth, draw({.show = Show::Depth}).depth);
}

/// Heights whose finest pages are all on the GPU. The view's middle is over sample (256, 384).
class MissingParentPage : public Driver {
protected:
    opengl::Renderer loadAll() {
        view = {.camera = lookDown(900, 32), .cellPixels = 0};
        view.depthOnly = true;
        terrains = {Field({1025, 769}, hills).terrain({.transform = {.position = {256, 0, 0}}})};
        meshes.clear();
        opengl::Renderer renderer = createRenderer();
        unwrap(renderer.upload(frame()));
        view.camera = lookDown(16.5f, 33);
        return renderer;
    }

    /// It must draw what one with only the coarsest page does. A new colour map takes the one
    /// upload that every budget allows.
    void expectNoSpikes(opengl::Renderer& renderer) {
        unwrap(terrains[0].setColorMap(evenImage(Vec3(200))));
        Frame hurried = frame();
        hurried.uploadBudget = 0;
        const auto depthOf = [&](opengl::Renderer& one) {
            canvas->begin(view.camera.depth);
            unwrap(one.upload(hurried));
            unwrap(one.draw(unwrap(one.createPass({.show = Show::Depth}))));
            return picture().depth;
        };
        opengl::Renderer withOnlyTheCoarsest = createRenderer();
        EXPECT_TRUE(depthOf(renderer) == depthOf(withOnlyTheCoarsest));
    }
};

TEST_F(MissingParentPage, ThatTheBudgetHasTakenLeavesNoSpikes) {
    desc.settings.pageBudget = std::size_t{21} << 20U;
    opengl::Renderer renderer = loadAll();
    // The page of level 3 moves to the second array layer, and those under it stay in the first.
    const Camera nearby = std::exchange(view.camera, lookDown(900, 32));
    ASSERT_OK(terrains[0].writeHeights({{264, 392}, {1, 1}}, std::array{30.0f}));
    ASSERT_OK(renderer.upload(frame()));

    view.camera = nearby;
    expectNoSpikes(renderer);
    EXPECT_EQ(renderer.memory().heights, 4U << 20U);
}

TEST_F(MissingParentPage, ThatWasEditedOutOfViewLeavesNoSpikes) {
    opengl::Renderer renderer = loadAll();
    ASSERT_OK(terrains[0].setTransform({.position = {-400, 0, 0}}));
    ASSERT_OK(terrains[0].writeHeights({{8, 8}, {1, 1}}, std::array{30.0f}));
    ASSERT_OK(renderer.upload(frame()));

    ASSERT_OK(terrains[0].setTransform({.position = {256, 0, 0}}));
    expectNoSpikes(renderer);
}

} // namespace
} // namespace talus::test
