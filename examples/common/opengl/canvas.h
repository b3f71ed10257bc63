#pragma once

#include "common/opengl/objects.h"
#include "common/picture.h"

namespace talus::examples::gl {

struct CanvasDesc {
    IVec2 size{0};
    GLenum colorFormat = GL_RGBA16F;            ///< Or GL_NONE.
    GLenum depthFormat = GL_DEPTH_COMPONENT32F; ///< Or GL_NONE.
    int samples = 1;

    bool operator==(const CanvasDesc&) const = default;
};

/// A framebuffer and its textures.
class Canvas {
public:
    Canvas(const Functions& gl, const CanvasDesc& desc);

    /// Binds it, sets the viewport and the clip control, and clears it to zeros and the far depth.
    void begin(DepthRange depth = DepthRange::OneToZero, GLenum clipOrigin = GL_LOWER_LEFT) const;

    /// Resolves the samples of the colour.
    void end() const;

    const CanvasDesc& desc() const { return desc_; }
    GLuint framebuffer() const { return framebuffer_; }
    GLuint color() const { return resolved_ ? resolved_->color() : color_; } ///< With one sample.
    GLuint depth() const { return depth_; }

    /// One of the two, with OpenGL's first row first.
    template <class Texel>
    std::vector<Texel> download(GLuint texture, GLenum format, GLenum type) const {
        std::vector<Texel> texels(pixelCount(desc_.size));
        download(texture, format, type, std::as_writable_bytes(std::span(texels)));
        return texels;
    }

private:
    void download(GLuint texture, GLenum format, GLenum type, std::span<std::byte> bytes) const;

    const Functions& gl_;
    CanvasDesc desc_;
    Object color_;
    Object depth_;
    Object framebuffer_;
    std::unique_ptr<Canvas> resolved_;
};

} // namespace talus::examples::gl
