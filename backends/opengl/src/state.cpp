#include "state.h"

namespace talus::opengl {
namespace {

// The alignment comes first. All others are 0 for tight rows.
constexpr auto packing = std::to_array<GLenum>(
    {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_PIXELS,
     GL_PACK_SKIP_ROWS, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES, GL_PACK_COMPRESSED_BLOCK_WIDTH,
     GL_PACK_COMPRESSED_BLOCK_HEIGHT, GL_PACK_COMPRESSED_BLOCK_DEPTH,
     GL_PACK_COMPRESSED_BLOCK_SIZE});
constexpr auto unpacking = std::to_array<GLenum>(
    {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_PIXELS,
     GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES,
     GL_UNPACK_COMPRESSED_BLOCK_WIDTH, GL_UNPACK_COMPRESSED_BLOCK_HEIGHT,
     GL_UNPACK_COMPRESSED_BLOCK_DEPTH, GL_UNPACK_COMPRESSED_BLOCK_SIZE});

GLuint queried(const Context& gl, GLenum name) {
    return static_cast<GLuint>(gl.integer(name));
}

DrawState::Range boundUniforms(const Context& gl) {
    GLint buffer = 0;
    GLint64 offset = 0;
    GLint64 size = 0;
    gl.glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, gl.desc.uniformBinding, &buffer);
    gl.glGetInteger64i_v(GL_UNIFORM_BUFFER_START, gl.desc.uniformBinding, &offset);
    gl.glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, gl.desc.uniformBinding, &size);
    return {static_cast<GLuint>(buffer), static_cast<GLintptr>(offset),
            static_cast<GLsizeiptr>(size)};
}

/// Unlike glBindBufferRange, these leave the binding that has no index alone.
void bindUniforms(const Context& gl, const DrawState::Range& range) {
    if (range.size == 0)
        gl.glBindBuffersBase(GL_UNIFORM_BUFFER, gl.desc.uniformBinding, 1, &range.buffer);
    else
        gl.glBindBuffersRange(GL_UNIFORM_BUFFER, gl.desc.uniformBinding, 1, &range.buffer,
                              &range.offset, &range.size);
}

/// glPolygonOffset would set the clamp to 0.
void setPolygonOffset(const Context& gl, const Vec3& terms) {
    if (gl.glPolygonOffsetClamp != nullptr)
        gl.glPolygonOffsetClamp(terms.x, terms.y, terms.z);
    else
        gl.glPolygonOffset(terms.x, terms.y);
}

/// Takes the next value, and tells whether that is news.
template <class Value>
bool update(Value& value, const Value& next) {
    return std::exchange(value, next) != next;
}

/// A program stays in use when it is deleted, or fails to link again, but cannot come back.
bool canBeUsed(const Context& gl, GLuint program) {
    GLint linked = GL_FALSE;
    if (gl.glIsProgram(program) == GL_TRUE)
        gl.glGetProgramiv(program, GL_LINK_STATUS, &linked);
    return linked == GL_TRUE;
}

} // namespace

DrawState DrawState::read(const Context& gl) {
    const auto isOn = [&](GLenum capability) { return gl.glIsEnabled(capability) == GL_TRUE; };
    DrawState state{.program = queried(gl, GL_CURRENT_PROGRAM),
                    .vertexArray = queried(gl, GL_VERTEX_ARRAY_BINDING),
                    .uniforms = boundUniforms(gl),
                    .activeUnit = queried(gl, GL_ACTIVE_TEXTURE),
                    .cull = isOn(GL_CULL_FACE),
                    .cullFace = queried(gl, GL_CULL_FACE_MODE),
                    .frontFace = queried(gl, GL_FRONT_FACE),
                    .polygonMode = queried(gl, GL_POLYGON_MODE),
                    .provokingVertex = queried(gl, GL_PROVOKING_VERTEX),
                    .depthTest = isOn(GL_DEPTH_TEST),
                    .depthWrite = gl.integer(GL_DEPTH_WRITEMASK) != 0,
                    .depthClamp = isOn(GL_DEPTH_CLAMP),
                    .depthFunction = queried(gl, GL_DEPTH_FUNC),
                    .offset = isOn(GL_POLYGON_OFFSET_FILL),
                    .scissor = gl.glIsEnabledi(GL_SCISSOR_TEST, 0) == GL_TRUE,
                    .stencil = isOn(GL_STENCIL_TEST)};
    gl.glGetFloatv(GL_POLYGON_OFFSET_FACTOR, &state.offsetTerms.x);
    gl.glGetFloatv(GL_POLYGON_OFFSET_UNITS, &state.offsetTerms.y);
    if (gl.glPolygonOffsetClamp != nullptr)
        gl.glGetFloatv(GL_POLYGON_OFFSET_CLAMP, &state.offsetTerms.z);
    for (GLuint index = 0; index < textureCount; ++index) {
        gl.glActiveTexture(GL_TEXTURE0 + gl.desc.firstTextureUnit + index);
        state.units[index] = {queried(gl, GL_TEXTURE_BINDING_2D_ARRAY),
                              queried(gl, GL_SAMPLER_BINDING)};
    }
    gl.glActiveTexture(state.activeUnit);
    for (GLuint index = 0; index < state.drawBuffers.size(); ++index) {
        state.drawBuffers[index].blend = gl.glIsEnabledi(GL_BLEND, index) == GL_TRUE;
        gl.glGetBooleani_v(GL_COLOR_WRITEMASK, index, state.drawBuffers[index].mask.data());
    }
    for (std::size_t index = 0; index < disturbances.size(); ++index)
        state.disturbed[index] = isOn(disturbances[index]);
    return state;
}

void DrawState::changeTo(const Context& gl, const DrawState& next) {
    const auto turn = [&](GLenum capability, bool& on, bool nextOn) {
        if (update(on, nextOn))
            (on ? gl.glEnable : gl.glDisable)(capability);
    };
    const auto turnAt = [&](GLenum capability, GLuint index, bool& on, bool nextOn) {
        if (update(on, nextOn))
            (on ? gl.glEnablei : gl.glDisablei)(capability, index);
    };

    if (update(program, next.program))
        gl.glUseProgram(canBeUsed(gl, program) ? program : 0);
    if (update(vertexArray, next.vertexArray))
        gl.glBindVertexArray(vertexArray);
    if (update(uniforms, next.uniforms))
        bindUniforms(gl, uniforms);
    for (GLuint index = 0; index < textureCount; ++index) {
        if (!update(units[index], next.units[index]))
            continue;
        // glBindTextureUnit would unbind the unit's other targets along with this one.
        const GLuint unit = gl.desc.firstTextureUnit + index;
        activeUnit = GL_TEXTURE0 + unit;
        gl.glActiveTexture(activeUnit);
        gl.glBindTexture(GL_TEXTURE_2D_ARRAY, units[index].texture);
        gl.glBindSampler(unit, units[index].sampler);
    }
    if (update(activeUnit, next.activeUnit))
        gl.glActiveTexture(activeUnit);

    turn(GL_CULL_FACE, cull, next.cull);
    turn(GL_DEPTH_TEST, depthTest, next.depthTest);
    turn(GL_DEPTH_CLAMP, depthClamp, next.depthClamp);
    turn(GL_POLYGON_OFFSET_FILL, offset, next.offset);
    turn(GL_STENCIL_TEST, stencil, next.stencil);
    turnAt(GL_SCISSOR_TEST, 0, scissor, next.scissor);
    for (std::size_t index = 0; index < disturbances.size(); ++index)
        turn(disturbances[index], disturbed[index], next.disturbed[index]);

    if (update(cullFace, next.cullFace))
        gl.glCullFace(cullFace);
    if (update(frontFace, next.frontFace))
        gl.glFrontFace(frontFace);
    if (update(polygonMode, next.polygonMode))
        gl.glPolygonMode(GL_FRONT_AND_BACK, polygonMode);
    if (update(provokingVertex, next.provokingVertex))
        gl.glProvokingVertex(provokingVertex);
    if (update(depthWrite, next.depthWrite))
        gl.glDepthMask(depthWrite ? GL_TRUE : GL_FALSE);
    if (update(depthFunction, next.depthFunction))
        gl.glDepthFunc(depthFunction);
    if (update(offsetTerms, next.offsetTerms))
        setPolygonOffset(gl, offsetTerms);
    for (GLuint index = 0; index < drawBuffers.size(); ++index) {
        auto& [blend, mask] = drawBuffers[index];
        turnAt(GL_BLEND, index, blend, next.drawBuffers[index].blend);
        if (update(mask, next.drawBuffers[index].mask))
            gl.glColorMaski(index, mask[0], mask[1], mask[2], mask[3]);
    }
}

PixelTransfer::PixelTransfer(const Context& gl, Transfer direction)
    : gl_(gl),
      target_(direction == Transfer::Upload ? GL_PIXEL_UNPACK_BUFFER : GL_PIXEL_PACK_BUFFER),
      parameters_(direction == Transfer::Upload ? unpacking : packing),
      hostBuffer_(queried(gl, direction == Transfer::Upload ? GL_PIXEL_UNPACK_BUFFER_BINDING
                                                            : GL_PIXEL_PACK_BUFFER_BINDING)) {
    for (std::size_t index = 0; index < parameters_.size(); ++index) {
        hostValues_[index] = gl.integer(parameters_[index]);
        gl.glPixelStorei(parameters_[index], index == 0 ? 1 : 0);
    }
}

PixelTransfer::~PixelTransfer() {
    use(hostBuffer_);
    for (std::size_t index = 0; index < parameters_.size(); ++index)
        gl_.glPixelStorei(parameters_[index], hostValues_[index]);
}

} // namespace talus::opengl
