#pragma once

#include <talus/backend.h>
#include <talus/opengl.h>

// The prototypes only give the pointers their types. Nothing is linked.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

// clang-format off
#define TALUS_GL_FUNCTIONS(X) \
    X(glActiveTexture) X(glAttachShader) X(glBindBuffer) X(glBindBuffersBase) \
    X(glBindBuffersRange) X(glBindSampler) X(glBindTexture) X(glBindTextureUnit) \
    X(glBindVertexArray) X(glClearTexImage) X(glClientWaitSync) X(glColorMaski) X(glCompileShader) \
    X(glCompressedTextureSubImage3D) \
    X(glCopyImageSubData) X(glCopyNamedBufferSubData) X(glCreateBuffers) X(glCreateProgram) \
    X(glCreateShader) X(glCreateTextures) X(glCreateVertexArrays) X(glCullFace) X(glDeleteBuffers) \
    X(glDeleteProgram) X(glDeleteShader) X(glDeleteSync) X(glDeleteTextures) \
    X(glDeleteVertexArrays) X(glDepthFunc) X(glDepthMask) X(glDisable) X(glDisablei) \
    X(glDrawElementsInstancedBaseVertexBaseInstance) X(glEnable) X(glEnableVertexArrayAttrib) \
    X(glEnablei) X(glFenceSync) X(glFrontFace) X(glGetBooleani_v) X(glGetError) X(glGetFloatv) \
    X(glGetInteger64i_v) X(glGetIntegeri_v) X(glGetIntegerv) X(glGetObjectLabel) \
    X(glGetProgramInfoLog) \
    X(glGetProgramiv) X(glGetShaderInfoLog) X(glGetShaderiv) X(glGetString) X(glGetStringi) \
    X(glGetTextureLevelParameteriv) X(glGetTextureSubImage) X(glIsEnabled) X(glIsEnabledi) \
    X(glIsProgram) X(glIsTexture) X(glIsVertexArray) X(glLinkProgram) X(glMapNamedBufferRange) \
    X(glMemoryBarrier) X(glNamedBufferStorage) X(glObjectLabel) X(glPixelStorei) X(glPolygonMode) \
    X(glPolygonOffset) X(glPopDebugGroup) X(glProvokingVertex) X(glPushDebugGroup) \
    X(glShaderSource) \
    X(glTextureParameterf) X(glTextureParameteri) X(glTextureStorage3D) X(glTextureSubImage3D) \
    X(glUseProgram) X(glVertexArrayAttribBinding) X(glVertexArrayAttribIFormat) \
    X(glVertexArrayBindingDivisor) X(glVertexArrayElementBuffer) X(glVertexArrayVertexBuffer)
// clang-format on

namespace talus::opengl {

/// The host's context, and the functions that we call in it.
struct Context {
    static Result<Context> borrow(const RendererDesc& desc);

    GLint integer(GLenum name) const;

    /// After a call that allocates the thing of that name.
    Result<> checkAllocation(std::string_view name) const;

    RendererDesc desc{};
    BackendLimits limits{};
    float anisotropy = 1; ///< What the host wants, and the driver has.
    bool hasS3tc = false; ///< BC1 and BC3, also in sRGB. BC7 is part of OpenGL 4.5.

// NOLINTNEXTLINE(bugprone-macro-parentheses): it is a declarator.
#define TALUS_DECLARE(name) decltype(&::name) name = nullptr;
    TALUS_GL_FUNCTIONS(TALUS_DECLARE) // NOLINT(readability-identifier-naming): OpenGL's names.
#undef TALUS_DECLARE

    /// Null unless the driver has it, from OpenGL 4.6 or an extension.
    PFNGLPOLYGONOFFSETCLAMPPROC glPolygonOffsetClamp = nullptr;
};

/// Deletes a texture, a buffer, a vertex array, a shader or a program. The Context must outlive it.
class Object {
public:
    Object() = default;
    /// `kind` is as for glObjectLabel, which is given `label`.
    Object(const Context& gl, GLenum kind, GLuint name, std::string_view label);
    Object(Object&& other) noexcept { *this = std::move(other); }
    Object& operator=(Object&& other) noexcept;
    ~Object();

    GLuint get() const { return name_; }

private:
    const Context* gl_ = nullptr;
    GLenum kind_ = GL_NONE;
    GLuint name_ = 0;
};

/// Groups the calls that are made while it lasts, if the host has asked for that.
class DebugGroup {
public:
    DebugGroup(const Context& gl, const char* name);
    ~DebugGroup();
    DebugGroup(const DebugGroup&) = delete;
    DebugGroup& operator=(const DebugGroup&) = delete;

private:
    const Context& gl_;
};

/// An offset into a bound buffer, as OpenGL takes it.
inline void* asPointer(std::size_t offset) {
    return reinterpret_cast<void*>(offset); // NOLINT(performance-no-int-to-ptr)
}

} // namespace talus::opengl
