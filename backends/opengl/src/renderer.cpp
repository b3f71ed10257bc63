#include "glsl.h"
#include "programs.h"
#include "readback.h"
#include "resources.h"

namespace talus::opengl {

class Renderer::Implementation {
public:
    Implementation(std::shared_ptr<const Context> borrowed, const Hooks& hooks)
        : gl(std::move(borrowed)), resources(*gl), planner(resources, gl->desc.settings, hooks) {}

    Result<> checkContext() const;
    Result<> checkPass(const Programs* pass) const;
    Result<> draw(Programs& pass, const DrawList& list, DrawState& current) const;

    std::shared_ptr<const Context> gl; ///< Passes may outlast the renderer.
    Resources resources;
    Planner planner;
};

Result<> Renderer::Implementation::checkContext() const {
    if (!resources.areInCurrentContext())
        return Error{ErrorCode::InvalidArgument,
                     "the renderer's OpenGL context is not current on this thread, or is lost"};
    return {};
}

Result<> Renderer::Implementation::checkPass(const Programs* pass) const {
    if (pass == nullptr)
        return Error{ErrorCode::InvalidArgument, "the pass is empty: get one from createPass"};
    if (&pass->context() != gl.get())
        return Error{ErrorCode::InvalidArgument,
                     "the pass \"" + pass->desc().name + "\" was made by another renderer"};
    return checkContext();
}

Result<> Renderer::Implementation::draw(Programs& pass, const DrawList& list,
                                        DrawState& current) const {
    DrawState state = pass.stateFrom(current, list.depth);
    for (std::uint32_t binding = 0; binding < textureCount; ++binding)
        state.units[binding] = {resources.texture(binding)};
    for (const Draw& draw : list.draws) {
        const Result<GLuint> program = pass.get(draw.shading);
        TALUS_TRY(program);
        state.program = *program;
        state.vertexArray = resources.vertexArray(draw.shading.program);
        state.uniforms = {resources.buffer(BufferKind::Uniforms),
                          static_cast<GLintptr>(draw.uniformOffset), drawUniformBytes};
        state.cull = !draw.shading.twoSided;
        // Whichever the clip origin: OpenGL turns the winding's rule along with the picture.
        state.frontFace = draw.shading.clockwise ? GL_CW : GL_CCW;
        current.changeTo(*gl, state);
        gl->glDrawElementsInstancedBaseVertexBaseInstance(
            GL_TRIANGLES, static_cast<GLsizei>(draw.indexCount), GL_UNSIGNED_INT,
            asPointer(draw.firstIndex * sizeof(std::uint32_t)),
            static_cast<GLsizei>(draw.instanceCount), draw.firstVertex, draw.firstInstance);
    }
    return {};
}

Result<Renderer> Renderer::create(const RendererDesc& desc, const Hooks& hooks) {
    Result<Context> gl = Context::borrow(desc);
    TALUS_TRY(gl);
    return Renderer(
        std::make_unique<Implementation>(std::make_shared<const Context>(*std::move(gl)), hooks));
}

Renderer::Renderer(std::unique_ptr<Implementation> implementation)
    : implementation_(std::move(implementation)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<Pass> Renderer::createPass(const PassDesc& desc) const {
    Result<std::shared_ptr<Programs>> programs = Programs::create(implementation_->gl, desc);
    TALUS_TRY(programs);
    Pass pass;
    pass.programs_ = *std::move(programs);
    return pass;
}

Result<> Renderer::prepare(const Pass& pass) {
    TALUS_TRY(implementation_->checkPass(pass.programs_.get()));
    const PassDesc& desc = pass.programs_->desc();
    return pass.programs_->prepare(implementation_->planner.shadings(desc.show, desc.faces));
}

Result<> Renderer::upload(const Frame& frame) {
    Implementation& self = *implementation_;
    TALUS_TRY(self.checkContext());
    const DebugGroup group(*self.gl, "Talus upload");
    Result<> planned = self.planner.upload(frame);
    self.resources.endUpload();
    return planned;
}

Result<> Renderer::draw(const Pass& pass, std::size_t view) {
    Implementation& self = *implementation_;
    const Context& gl = *self.gl;
    TALUS_TRY(self.checkPass(pass.programs_.get()));
    const PassDesc& desc = pass.programs_->desc();
    const Result<DrawList> list = self.planner.draws(view, desc.show, desc.faces);
    TALUS_TRY(list);
    if (list->depth == DepthRange::MinusOneToOne &&
        gl.integer(GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE)
        return Error{ErrorCode::InvalidArgument,
                     "the camera's depth is -1..1, but glClipControl has set GL_ZERO_TO_ONE"};
    if (list->draws.empty())
        return {};

    const DebugGroup group(gl, desc.name.c_str());
    const DrawState host = DrawState::read(gl);
    DrawState current = host;
    Result<> drawn = self.draw(*pass.programs_, *list, current);
    current.changeTo(gl, host);
    return drawn;
}

Result<> Renderer::readBack(const ImageRegion& source, std::size_t terrain, const MapEdit& edit) {
    Implementation& self = *implementation_;
    TALUS_TRY(self.checkContext());
    return startReadback(*self.gl, self.planner, source, terrain, edit);
}

Result<std::size_t> Renderer::applyReadbacks(std::span<Terrain> terrains) {
    TALUS_TRY(implementation_->checkContext());
    return implementation_->planner.applyReadbacks(terrains);
}

const FrameStatistics& Renderer::statistics() const {
    return implementation_->planner.statistics();
}

MemoryUse Renderer::memory() const {
    return implementation_->planner.memory();
}

Result<std::string> Renderer::expandIncludes(std::string_view source,
                                             std::span<const ShaderFile> ownFiles) const {
    return expandGlsl(source, ownFiles, implementation_->gl->desc);
}

Result<> Renderer::bindTextures() const {
    TALUS_TRY(implementation_->checkContext());
    TALUS_TRY(implementation_->planner.checkUploaded());
    const Context& gl = *implementation_->gl;
    for (std::uint32_t binding = 0; binding < textureCount; ++binding) {
        const GLuint unit = gl.desc.firstTextureUnit + binding;
        gl.glBindTextureUnit(unit, implementation_->resources.texture(binding));
        gl.glBindSampler(unit, 0);
    }
    return {};
}

Result<ShaderLod> Renderer::shaderLod(std::size_t view, std::size_t terrain) const {
    return implementation_->planner.shaderLod(view, terrain);
}

} // namespace talus::opengl
