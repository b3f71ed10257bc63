#pragma once

// The parts of the context's state that Talus depends on. Each is read, changed and put back.

#include "context.h"

#include <array>

namespace talus::opengl {

/// All that decides what a draw does, but for the framebuffer, the viewport and the clip control.
struct DrawState {
    /// Those that would spoil the picture. A shader that writes no clip distance needs them off
    /// too, and llvmpipe gives filled polygons the offsets of lines and points.
    static constexpr auto disturbances = std::to_array<GLenum>(
        {GL_RASTERIZER_DISCARD, GL_PRIMITIVE_RESTART, GL_POLYGON_SMOOTH, GL_POLYGON_OFFSET_LINE,
         GL_POLYGON_OFFSET_POINT, GL_COLOR_LOGIC_OP, GL_SAMPLE_ALPHA_TO_COVERAGE,
         GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_CLIP_DISTANCE0,
         GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3, GL_CLIP_DISTANCE4,
         GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7});

    struct DrawBuffer {
        bool blend = false;
        std::array<GLboolean, 4> mask{};
    };
    struct Unit {
        GLuint texture = 0; ///< The 2D array.
        GLuint sampler = 0;
        bool operator==(const Unit&) const = default;
    };
    struct Range {
        GLuint buffer = 0;
        GLintptr offset = 0;
        GLsizeiptr size = 0; ///< 0: all of it.
        bool operator==(const Range&) const = default;
    };

    static DrawState read(const Context& gl);

    /// For the context whose state this is. It calls only for what differs.
    void changeTo(const Context& gl, const DrawState& next);

    GLuint program = 0;
    GLuint vertexArray = 0;
    Range uniforms;
    GLenum activeUnit = GL_TEXTURE0;
    std::array<Unit, textureCount> units;

    bool cull = false;
    GLenum cullFace = GL_BACK;
    GLenum frontFace = GL_CCW;
    GLenum polygonMode = GL_FILL;
    GLenum provokingVertex = GL_LAST_VERTEX_CONVENTION; ///< It changes how a driver rounds.
    bool depthTest = false;
    bool depthWrite = false;
    bool depthClamp = false;
    GLenum depthFunction = GL_LESS;
    bool offset = false;
    Vec3 offsetTerms{0}; ///< The slope, the units and the clamp.
    bool scissor = false;
    bool stencil = false;
    std::array<DrawBuffer, 8> drawBuffers;
    std::array<bool, disturbances.size()> disturbed{};
};

/// While it lasts, pixels have no padding, and go to or come from the buffer that `use` binds.
class PixelTransfer {
public:
    PixelTransfer(const Context& gl, Transfer direction);
    ~PixelTransfer();
    PixelTransfer(const PixelTransfer&) = delete;
    PixelTransfer& operator=(const PixelTransfer&) = delete;

    void use(GLuint buffer) const { gl_.glBindBuffer(target_, buffer); }

private:
    using Parameters = std::array<GLenum, 11>;

    const Context& gl_;
    GLenum target_;
    const Parameters& parameters_;
    GLuint hostBuffer_;
    std::array<GLint, 11> hostValues_{};
};

} // namespace talus::opengl
