#pragma once

#include <talus/opengl.h>

// The prototypes only give the pointers their types. Nothing is linked.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

// clang-format off
#define TALUS_HOST_GL_FUNCTIONS(X) \
    X(glAttachShader) X(glBeginQuery) X(glBindBufferBase) X(glBindFramebuffer) \
    X(glBindImageTexture) X(glBindTextureUnit) X(glBindVertexArray) X(glBlitNamedFramebuffer) \
    X(glCheckNamedFramebufferStatus) X(glClearNamedFramebufferfv) X(glClipControl) \
    X(glCompileShader) X(glCreateBuffers) X(glCreateFramebuffers) X(glCreateProgram) \
    X(glCreateQueries) X(glCreateSamplers) X(glCreateShader) X(glCreateTextures) \
    X(glCreateVertexArrays) X(glDebugMessageCallback) X(glDebugMessageControl) X(glDeleteBuffers) \
    X(glDeleteFramebuffers) X(glDeleteProgram) X(glDeleteQueries) X(glDeleteSamplers) \
    X(glDeleteShader) X(glDeleteTextures) X(glDeleteVertexArrays) X(glDisable) \
    X(glDispatchCompute) X(glDrawArrays) X(glEnable) X(glEndQuery) X(glFinish) X(glGetError) \
    X(glGetIntegerv) X(glGetNamedBufferSubData) X(glGetProgramInfoLog) X(glGetProgramiv) \
    X(glGetQueryObjectui64v) X(glGetShaderInfoLog) X(glGetShaderiv) X(glGetString) \
    X(glGetTextureImage) X(glLinkProgram) X(glMemoryBarrier) X(glNamedBufferStorage) \
    X(glNamedBufferSubData) X(glNamedFramebufferDrawBuffers) X(glNamedFramebufferTexture) \
    X(glPixelStorei) \
    X(glShaderSource) X(glTextureParameteri) X(glTextureStorage2D) \
    X(glTextureStorage2DMultisample) X(glTextureSubImage2D) X(glUseProgram) X(glViewport)
// clang-format on

namespace talus::examples::gl {

/// The OpenGL functions that the examples and the tests call.
struct Functions {
    /// Throws a Failure if one is missing.
    void load(const std::function<opengl::Function(const char*)>& getProcAddress);

    GLint integer(GLenum name) const;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declaration
#define TALUS_DECLARE(name) decltype(&::name) name = nullptr;
    TALUS_HOST_GL_FUNCTIONS(TALUS_DECLARE)
#undef TALUS_DECLARE
};

} // namespace talus::examples::gl
