#include "common/opengl/objects.h"

#include "common/failure.h"
#include "common/picture.h"

#include <array>

namespace talus::examples::gl {
namespace {

/// For a shader or a program, with the functions of its kind.
void requireStatus(GLuint object, GLenum status, PFNGLGETSHADERIVPROC get,
                   PFNGLGETSHADERINFOLOGPROC getLog) {
    GLint succeeded = GL_FALSE;
    get(object, status, &succeeded);
    if (succeeded == GL_FALSE) {
        std::array<char, 4096> log{};
        getLog(object, static_cast<GLsizei>(log.size()), nullptr, log.data());
        throw Failure(std::string("cannot build an OpenGL program:\n") + log.data());
    }
}

Object::Delete oneAtATime(PFNGLDELETEBUFFERSPROC destroy) {
    return [destroy](GLuint name) { destroy(1, &name); };
}

} // namespace

Object::Object(PFNGLCREATEBUFFERSPROC create, PFNGLDELETEBUFFERSPROC destroy)
    : destroy_(oneAtATime(destroy)) {
    create(1, &name_);
}

Object::Object(GLenum target, PFNGLCREATETEXTURESPROC create, PFNGLDELETETEXTURESPROC destroy)
    : destroy_(oneAtATime(destroy)) {
    create(target, 1, &name_);
}

Object createTexture(const Functions& gl, GLenum format, IVec2 size, int samples) {
    requireDrawableSize(size, gl.integer(GL_MAX_TEXTURE_SIZE));
    Object texture(samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, gl.glCreateTextures,
                   gl.glDeleteTextures);
    if (samples > 1) {
        gl.glTextureStorage2DMultisample(texture, samples, format, size.x, size.y, GL_TRUE);
    } else {
        gl.glTextureStorage2D(texture, 1, format, size.x, size.y);
        gl.glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    if (gl.glGetError() == GL_OUT_OF_MEMORY) {
        throw Failure("cannot create an image: out of graphics memory");
    }
    return texture;
}

Object createBuffer(const Functions& gl, std::size_t bytes, const void* content) {
    Object buffer(gl.glCreateBuffers, gl.glDeleteBuffers);
    gl.glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes), content,
                            GL_DYNAMIC_STORAGE_BIT);
    return buffer;
}

Object createProgram(const Functions& gl, const opengl::Renderer& renderer,
                     std::initializer_list<Stage> stages,
                     std::span<const opengl::ShaderFile> files) {
    Object program(gl.glCreateProgram(), gl.glDeleteProgram);
    for (const Stage& stage : stages) {
        const std::string source = orThrow(renderer.expandIncludes(stage.source, files));
        const char* text = source.c_str();
        const Object shader(gl.glCreateShader(stage.kind), gl.glDeleteShader);
        gl.glShaderSource(shader, 1, &text, nullptr);
        gl.glCompileShader(shader);
        requireStatus(shader, GL_COMPILE_STATUS, gl.glGetShaderiv, gl.glGetShaderInfoLog);
        gl.glAttachShader(program, shader);
    }
    gl.glLinkProgram(program);
    requireStatus(program, GL_LINK_STATUS, gl.glGetProgramiv, gl.glGetProgramInfoLog);
    return program;
}

} // namespace talus::examples::gl
