#include "cli/studio.h"
#include "common/failure.h"
#include "common/opengl/context.h"
#include "common/opengl/offscreen.h"
#include "common/opengl/shadow_maps.h"

#include <algorithm>

namespace talus::examples {
namespace {

/// The same files that are compiled to SPIR-V for Vulkan.
constexpr opengl::ShaderFile shaderFiles[] = {
#include <program_shaders.inc>
};

std::string_view shader(std::string_view name) {
    return std::ranges::find(shaderFiles, name, &opengl::ShaderFile::name)->text;
}

class OpenGlStudio final : public Studio {
public:
    OpenGlStudio(const gl::Context& context, const StudioDesc& desc)
        : gl_(context),
          offscreen_(context, withSettings(context.rendererDesc(), desc.settings), desc.hooks) {}

    Picture expose(Frame frame, const Exposure& exposure) override {
        size_ = frame.views.front().camera.viewport;
        gl::Shot shot{.show = exposure.show,
                      .samples = exposure.samples,
                      .readDepth = exposure.readDepth,
                      .betweenUploads = exposure.betweenUploads};
        if (!exposure.shadows) {
            return orThrow(offscreen_.renderSettled(frame, shot));
        }
        opengl::Renderer& renderer = offscreen_.renderer();
        gl::ShadowMaps maps(gl_, renderer);
        const Cascades cascades = fitCascades(*exposure.shadows);
        const std::vector<View> views = cascades.viewsAfter(exposure.shadows->view);
        frame.views = views;
        shot.fragmentShader = orThrow(renderer.expandIncludes(shader("sunlit.frag"), shaderFiles));
        shot.beforePass = [&] { orThrow(maps.draw(cascades, 1)); };
        shot.beforeTerrain = [&] { maps.bind(); };
        return orThrow(offscreen_.renderSettled(frame, shot));
    }

    Image develop(const CompositorConstants& constants) override {
        const gl::Canvas canvas(gl_,
                                {.size = size_, .colorFormat = GL_RGBA8, .depthFormat = GL_NONE});
        const gl::Object compositor =
            gl::createProgram(gl_, offscreen_.renderer(),
                              {{GL_VERTEX_SHADER, shader("compositor.vert")},
                               {GL_FRAGMENT_SHADER, shader("compositor.frag")}},
                              shaderFiles);
        const gl::Object block = gl::createBuffer(gl_, sizeof(constants), &constants);
        const gl::Object noVertices(gl_.glCreateVertexArrays, gl_.glDeleteVertexArrays);
        canvas.begin();
        gl_.glDisable(GL_DITHER); // The compositor has its own.
        gl_.glUseProgram(compositor);
        gl_.glBindVertexArray(noVertices);
        gl_.glBindBufferBase(GL_UNIFORM_BUFFER, 0, block);
        gl_.glBindTextureUnit(0, offscreen_.color());
        gl_.glDrawArrays(GL_TRIANGLES, 0, 3);

        const auto pixels =
            canvas.download<std::uint32_t>(canvas.color(), GL_RGBA, GL_UNSIGNED_BYTE);
        return orThrow(Image::create({.size = size_, .channels = 4}, as_bytes(std::span(pixels))));
    }

    Picture exposeDepth(const Camera& camera) override {
        return orThrow(offscreen_.drawAgain(camera, {.show = Show::Depth, .readDepth = true}));
    }

    std::string deviceName() const override { return gl_.deviceName(); }
    const FrameStatistics& statistics() const override { return offscreen_.statistics(); }
    MemoryUse memory() override { return offscreen_.renderer().memory(); }

private:
    const gl::Context& gl_;
    gl::Offscreen offscreen_;
    IVec2 size_{0};
};

} // namespace

void withOpenGlStudio(const StudioDesc& desc, const std::function<void(Studio&)>& work) {
    gl::withContext(desc.validate, [&](const gl::Context& context) {
        OpenGlStudio studio(context, desc);
        work(studio);
    });
}

} // namespace talus::examples
