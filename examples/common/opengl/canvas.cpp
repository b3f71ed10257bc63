#include "common/opengl/canvas.h"

#include "common/failure.h"

#include <limits>

namespace talus::examples::gl {

Canvas::Canvas(const Functions& gl, const CanvasDesc& desc)
    : gl_(gl), desc_(desc), framebuffer_(gl.glCreateFramebuffers, gl.glDeleteFramebuffers) {
    const auto attach = [&](GLenum attachment, GLenum format, Object& texture) {
        if (format != GL_NONE) {
            texture = createTexture(gl, format, desc.size, desc.samples);
            gl.glNamedFramebufferTexture(framebuffer_, attachment, texture, 0);
        }
    };
    attach(GL_COLOR_ATTACHMENT0, desc.colorFormat, color_);
    attach(GL_DEPTH_ATTACHMENT, desc.depthFormat, depth_);
    if (gl.glCheckNamedFramebufferStatus(framebuffer_, GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw Failure("the OpenGL driver cannot draw to a framebuffer of this size and format");
    }
    if (desc.samples > 1 && desc.colorFormat != GL_NONE) {
        resolved_ = std::make_unique<Canvas>(gl, CanvasDesc{desc.size, desc.colorFormat, GL_NONE});
    }
}

void Canvas::begin(DepthRange depth, GLenum clipOrigin) const {
    gl_.glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.glViewport(0, 0, desc_.size.x, desc_.size.y);
    gl_.glClipControl(clipOrigin,
                      depth == DepthRange::MinusOneToOne ? GL_NEGATIVE_ONE_TO_ONE : GL_ZERO_TO_ONE);
    const Vec4 nothing(0);
    const float farthest = depth == DepthRange::OneToZero ? 0.0f : 1.0f;
    gl_.glClearNamedFramebufferfv(framebuffer_, GL_COLOR, 0, &nothing.x);
    gl_.glClearNamedFramebufferfv(framebuffer_, GL_DEPTH, 0, &farthest);
}

void Canvas::end() const {
    if (resolved_) {
        const IVec2 size = desc_.size;
        gl_.glBlitNamedFramebuffer(framebuffer_, resolved_->framebuffer(), 0, 0, size.x, size.y, 0,
                                   0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
}

void Canvas::download(GLuint texture, GLenum format, GLenum type,
                      std::span<std::byte> bytes) const {
    if (bytes.size() > std::size_t{std::numeric_limits<GLsizei>::max()}) {
        throw Failure("the picture is too large for OpenGL to read back");
    }
    gl_.glGetTextureImage(texture, 0, format, type, static_cast<GLsizei>(bytes.size()),
                          bytes.data());
}

} // namespace talus::examples::gl
