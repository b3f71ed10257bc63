#pragma once

#include "common/opengl/functions.h"

#include <utility>

namespace talus::examples::gl {

/// An object of the current context that is deleted along with this one. It converts to its name.
class Object {
public:
    using Delete = std::function<void(GLuint)>;

    Object() = default;
    Object(GLuint name, Delete destroy) : name_(name), destroy_(std::move(destroy)) {}

    /// For example: Object(gl.glCreateSamplers, gl.glDeleteSamplers).
    Object(PFNGLCREATEBUFFERSPROC create, PFNGLDELETEBUFFERSPROC destroy);

    /// For textures and queries, which have a target.
    Object(GLenum target, PFNGLCREATETEXTURESPROC create, PFNGLDELETETEXTURESPROC destroy);

    Object(Object&& other) noexcept { *this = std::move(other); }
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(destroy_, other.destroy_);
        return *this;
    }
    ~Object() {
        if (name_ != 0) {
            destroy_(name_);
        }
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_ = 0;
    Delete destroy_;
};

/// With one level, read with the nearest texel. Throws a Failure if it is too large.
Object createTexture(const Functions& gl, GLenum format, IVec2 size, int samples = 1);

/// One that glNamedBufferSubData can write.
Object createBuffer(const Functions& gl, std::size_t bytes, const void* content = nullptr);

struct Stage {
    GLenum kind = GL_FRAGMENT_SHADER;
    std::string_view source{};
};

/// The sources may include "talus/..." and `files`. Throws a Failure with the compiler's messages.
Object createProgram(const Functions& gl, const opengl::Renderer& renderer,
                     std::initializer_list<Stage> stages,
                     std::span<const opengl::ShaderFile> files = {});

} // namespace talus::examples::gl
