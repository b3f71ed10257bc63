#include "common/failure.h"
#include "common/opengl/context.h"
#include "common/opengl/shadow_maps.h"
#include "conformance/adapters/adapters.h"

#include <algorithm>
#include <map>

namespace talus::test {
namespace {

using examples::orThrow;
using examples::gl::Context;
using examples::gl::Object;

constexpr opengl::ShaderFile shaderFiles[] = {
#include <conformance_shaders.inc>
};

std::string_view textOf(std::string_view name) {
    return std::ranges::find(shaderFiles, name, &opengl::ShaderFile::name)->text;
}

opengl::Renderer rendererIn(const Context& gl) {
    opengl::RendererDesc desc = gl.rendererDesc();
    desc.anisotropy = 1;
    desc.limits = BackendLimits{};
    return orThrow(opengl::Renderer::create(desc));
}

struct Format {
    GLenum internal;
    GLenum channels;
    GLenum type;
};

Format formatOf(const TexelLayout& layout) {
    const auto choose = [&](GLenum one, GLenum two, GLenum four) {
        return layout.channels == 1 ? one : layout.channels == 2 ? two : four;
    };
    const GLenum channels = choose(GL_RED, GL_RG, layout.blueFirst ? GL_BGRA : GL_RGBA);
    switch (layout.type) {
    case ChannelType::Srgb8: return {GL_SRGB8_ALPHA8, channels, GL_UNSIGNED_BYTE};
    case ChannelType::Unorm8: return {choose(GL_R8, GL_RG8, GL_RGBA8), channels, GL_UNSIGNED_BYTE};
    case ChannelType::Unorm16:
        return {choose(GL_R16, GL_RG16, GL_RGBA16), channels, GL_UNSIGNED_SHORT};
    case ChannelType::Float16:
        return {choose(GL_R16F, GL_RG16F, GL_RGBA16F), channels, GL_HALF_FLOAT};
    case ChannelType::Float32: return {choose(GL_R32F, GL_RG32F, GL_RGBA32F), channels, GL_FLOAT};
    default: return {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT};
    }
}

class OpenGlRenderer final : public AnyRenderer {
public:
    explicit OpenGlRenderer(const Context& gl) : gl_(gl) {}

    Result<> upload(const Frame& frame) override { return renderer_.upload(frame); }

    Result<> draw(const Camera& camera, const Shot& shot) override {
        if (shot.cascades != nullptr) {
            if (!shadows_)
                shadows_.emplace(gl_, renderer_, shadowMapSize);
            TALUS_TRY(shadows_->draw(*shot.cascades, 1));
            shadows_->bind();
        }
        if (!canvas_ || canvas_->desc().size != camera.viewport)
            canvas_.emplace(gl_, examples::gl::CanvasDesc{camera.viewport, GL_RGBA32F});
        canvas_->begin(camera.depth);
        return renderer_.draw(passFor(shot), shot.view);
    }

    examples::Picture picture() override {
        return {canvas_->desc().size, canvas_->download<Vec4>(canvas_->color(), GL_RGBA, GL_FLOAT),
                canvas_->download<float>(canvas_->depth(), GL_DEPTH_COMPONENT, GL_FLOAT)};
    }

    void finish() override { gl_.glFinish(); }

    void probe(std::span<std::byte> probes, std::uint32_t groups, std::size_t terrain) override {
        if (prober_ == 0)
            prober_ = createProgram(gl_, renderer_, {{GL_COMPUTE_SHADER, textOf("probe.comp")}});
        const ShaderLod lod = orThrow(renderer_.shaderLod(0, terrain));
        const Object storage = createBuffer(gl_, probes.size(), probes.data());
        const Object uniforms = createBuffer(gl_, sizeof lod, &lod);
        gl_.glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, storage);
        gl_.glBindBufferBase(GL_UNIFORM_BUFFER, 1, uniforms);
        orThrow(renderer_.bindTextures());
        gl_.glUseProgram(prober_);
        gl_.glDispatchCompute(groups, 1, 1);
        gl_.glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        gl_.glGetNamedBufferSubData(storage, 0, std::ssize(probes), probes.data());
    }

    Result<> readBack(const HostImage& image, const Rect& rect, std::size_t terrain,
                      const MapEdit& edit) override {
        const Format format = formatOf(image.layout);
        const Object texture = createTexture(gl_, format.internal, image.size);
        gl_.glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
        gl_.glTextureSubImage2D(texture, 0, 0, 0, image.size.x, image.size.y, format.channels,
                                format.type, image.texels.data());
        return renderer_.readBack({texture, rect}, terrain, edit);
    }

    Result<std::size_t> applyReadbacks(std::span<Terrain> terrains) override {
        return renderer_.applyReadbacks(terrains);
    }

    const FrameStatistics& statistics() const override { return renderer_.statistics(); }

private:
    const opengl::Pass& passFor(const Shot& shot) {
        if (const auto known = passes_.find(shot.key()); known != passes_.end())
            return known->second;
        opengl::PassDesc desc{.show = shot.show, .faces = shot.faces};
        if (shot.slopeBias != 0)
            desc.depthBias = {.slope = shot.slopeBias};
        if (shot.shader != HostShader::None) {
            const char* name = shot.shader == HostShader::Finish ? "finish.frag" : "sunlight.frag";
            desc.fragmentShader = orThrow(renderer_.expandIncludes(textOf(name), shaderFiles));
        }
        return passes_[shot.key()] = orThrow(renderer_.createPass(desc));
    }

    const Context& gl_;
    std::optional<examples::gl::Canvas> canvas_;
    opengl::Renderer renderer_ = rendererIn(gl_);
    std::optional<examples::gl::ShadowMaps> shadows_;
    std::map<Shot::Key, opengl::Pass> passes_;
    Object prober_;
};

class OpenGlAdapter final : public Adapter {
public:
    std::unique_ptr<AnyRenderer> createRenderer() override {
        return std::make_unique<OpenGlRenderer>(*context_);
    }
    std::vector<std::string> takeMessages() override { return validation_.take(); }
    void close() override { context_.reset(); }

private:
    examples::ValidationLog validation_;
    std::optional<Context> context_{std::in_place,
                                    examples::gl::ContextDesc{.validation = &validation_}};
};

} // namespace

std::unique_ptr<Adapter> openOpenGl() {
    return std::make_unique<OpenGlAdapter>();
}

} // namespace talus::test
