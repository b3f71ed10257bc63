#include "programs.h"

#include "glsl.h"

namespace talus::opengl {
namespace {

/// Winding is state here, and needs no program of its own.
Shading withoutWinding(Shading shading) {
    shading.clockwise = false;
    return shading;
}

/// For a shader or a program, with the functions of its kind.
Result<> checkStatus(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                     PFNGLGETSHADERINFOLOGPROC getLog, const std::string& failed) {
    GLint value = GL_FALSE;
    get(object, status, &value);
    if (value == GL_TRUE)
        return {};
    get(object, GL_INFO_LOG_LENGTH, &value);
    std::string log(static_cast<std::size_t>(value), '\0');
    GLsizei length = 0;
    getLog(object, value, &length, log.data());
    log.resize(static_cast<std::size_t>(length));
    return Error{ErrorCode::InvalidArgument, failed + ":\n" + log};
}

} // namespace

Result<std::shared_ptr<Programs>> Programs::create(std::shared_ptr<const Context> gl,
                                                   const PassDesc& desc) {
    auto pass = std::make_shared<Programs>();
    pass->gl_ = std::move(gl);
    pass->desc_ = desc;
    const auto expand = [&](std::string_view source, std::string& text) -> Result<> {
        Result<std::string> expanded = expandGlsl(source, {}, pass->gl_->desc);
        if (!expanded)
            return Error{expanded.error().code,
                         "the pass \"" + desc.name + "\": " + expanded.error().message};
        text = *std::move(expanded);
        return {};
    };
    TALUS_TRY(expand(ownShader("terrain.vert"), pass->vertexShaders_[0]));
    TALUS_TRY(expand(ownShader("mesh.vert"), pass->vertexShaders_[1]));
    if (desc.fragmentShader.empty()) {
        const char* name = desc.show == Show::Depth ? "depth.frag" : "terrain.frag";
        TALUS_TRY(expand(ownShader(name), pass->fragmentShader_));
    } else {
        TALUS_TRY(expand(desc.fragmentShader, pass->fragmentShader_));
        pass->desc_.show = Show::Lit; // It may ask for anything, so nothing can be left out.
    }
    return pass;
}

DrawState Programs::stateFrom(const DrawState& host, DepthRange depth) const {
    DrawState state = host;
    state.disturbed = {};
    state.cullFace = GL_BACK;
    state.polygonMode = GL_FILL;
    state.provokingVertex = GL_LAST_VERTEX_CONVENTION;
    state.depthTest = true;
    state.depthWrite = desc_.depthWrite;
    state.depthClamp = desc_.depthClamp;
    state.depthFunction = depth == DepthRange::OneToZero ? GL_GEQUAL : GL_LEQUAL;
    state.offset = desc_.depthBias.has_value();
    if (desc_.depthBias)
        state.offsetTerms = {desc_.depthBias->slope, desc_.depthBias->constant, 0};
    state.scissor = desc_.useScissor && host.scissor;
    state.stencil = desc_.useStencil && host.stencil;

    // A draw buffer that a shader does not write would get undefined values.
    const std::size_t written = !desc_.fragmentShader.empty() ? state.drawBuffers.size()
                                : desc_.show == Show::Depth   ? 0
                                                              : 1;
    for (std::size_t index = 0; index < state.drawBuffers.size(); ++index) {
        if (index >= written)
            state.drawBuffers[index] = {};
        else if (!desc_.useBlending)
            state.drawBuffers[index] = {.mask = {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE}};
    }
    return state;
}

Result<> Programs::prepare(std::vector<Shading> shadings) {
    for (Shading& shading : shadings)
        shading = withoutWinding(shading);
    // No hooks: a context belongs to one thread.
    return programs_.prepare(shadings, {}, [&](const Shading& it) { return link(it); });
}

Result<GLuint> Programs::get(Shading shading) {
    const Result<const Object*> program =
        programs_.get(withoutWinding(shading), [&](const Shading& it) { return link(it); });
    TALUS_TRY(program);
    return (*program)->get();
}

Result<Object> Programs::link(const Shading& shading) const {
    const Context& gl = *gl_;
    const bool isMesh = shading.program == Program::Mesh;
    Object program(gl, GL_PROGRAM, gl.glCreateProgram(),
                   desc_.name + (isMesh ? " mesh program" : " patch program"));
    const std::string pass = "the pass \"" + desc_.name + "\": ";
    const auto attach = [&](GLenum stage, const std::string& source, const char* name) -> Result<> {
        const Object shader(gl, GL_SHADER, gl.glCreateShader(stage), name);
        const std::string text = withMacro(source, "TALUS_VARIANT", shading.variant);
        const char* start = text.c_str();
        gl.glShaderSource(shader.get(), 1, &start, nullptr);
        gl.glCompileShader(shader.get());
        gl.glAttachShader(program.get(), shader.get());
        return checkStatus(shader.get(), GL_COMPILE_STATUS, gl.glGetShaderiv, gl.glGetShaderInfoLog,
                           pass + "its " + name + " does not compile");
    };
    TALUS_TRY(attach(GL_VERTEX_SHADER, vertexShaders_[isMesh ? 1 : 0], "vertex shader"));
    if (shading.needsFragments)
        TALUS_TRY(attach(GL_FRAGMENT_SHADER, fragmentShader_, "fragment shader"));
    gl.glLinkProgram(program.get());
    TALUS_TRY(checkStatus(program.get(), GL_LINK_STATUS, gl.glGetProgramiv, gl.glGetProgramInfoLog,
                          pass + "its shaders do not link"));
    return program;
}

} // namespace talus::opengl
