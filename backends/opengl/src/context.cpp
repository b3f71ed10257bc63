#include "context.h"

#include <algorithm>
#include <charconv>

namespace talus::opengl {
namespace {

constexpr std::size_t longestLabel = 255; // The least that a driver may take.

Result<> checkVersion(const GLubyte* versionString) {
    if (versionString == nullptr)
        return Error{ErrorCode::InvalidArgument, "no OpenGL context is current on this thread"};
    // It starts "major.minor", but that of OpenGL ES starts with its name.
    const std::string text = reinterpret_cast<const char*>(versionString);
    const char* end = text.data() + text.size();
    std::pair<int, int> version;
    if (const char* dot = std::from_chars(text.data(), end, version.first).ptr; dot != end)
        std::from_chars(dot + 1, end, version.second);
    if (version < std::pair(4, 5))
        return Error{ErrorCode::Unsupported,
                     "Talus needs OpenGL 4.5, but the context's version is " + text};
    return {};
}

Result<> checkLimits(const Context& gl) {
    struct Need {
        GLenum limit;
        const char* name;
        std::int64_t least;
    };
#define TALUS_NEED(limit, least)                                                                   \
    Need {                                                                                         \
        limit, #limit, least                                                                       \
    }
    for (const Need& need :
         {TALUS_NEED(GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS, textureCount),
          TALUS_NEED(GL_MAX_TEXTURE_IMAGE_UNITS, textureCount),
          TALUS_NEED(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS,
                     std::int64_t{gl.desc.firstTextureUnit} + textureCount),
          TALUS_NEED(GL_MAX_UNIFORM_BUFFER_BINDINGS, std::int64_t{gl.desc.uniformBinding} + 1),
          TALUS_NEED(GL_MAX_UNIFORM_BLOCK_SIZE, drawUniformBytes)})
        if (const GLint limit = gl.integer(need.limit); limit < need.least)
            return Error{ErrorCode::LimitExceeded, "Talus needs a " + std::string(need.name) +
                                                       " of " + std::to_string(need.least) +
                                                       ", but it is " + std::to_string(limit)};
#undef TALUS_NEED
    return {};
}

/// From any vendor.
bool hasExtension(const Context& gl, std::string_view ending) {
    for (GLint index = gl.integer(GL_NUM_EXTENSIONS) - 1; index >= 0; --index) {
        const std::string_view extension = reinterpret_cast<const char*>(
            gl.glGetStringi(GL_EXTENSIONS, static_cast<GLuint>(index)));
        if (extension.ends_with(ending))
            return true;
    }
    return false;
}

float mostAnisotropy(const Context& gl) {
    float most = 1;
    if (hasExtension(gl, "_texture_filter_anisotropic"))
        gl.glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &most);
    return most;
}

} // namespace

Result<Context> Context::borrow(const RendererDesc& desc) {
    if (!desc.getProcAddress)
        return Error{ErrorCode::InvalidArgument,
                     "an OpenGL renderer needs the host's getProcAddress, but it is empty"};
    if (!(desc.anisotropy >= 1))
        return Error{ErrorCode::InvalidArgument, "the anisotropy must be at least 1"};

    Context gl{.desc = desc};
    const char* missing = nullptr;
    const auto load = [&]<class Pointer>(Pointer& function, const char* name) {
        function = reinterpret_cast<Pointer>(desc.getProcAddress(name));
        missing = function == nullptr ? name : missing;
    };
#define TALUS_LOAD(name) load(gl.name, #name);
    TALUS_GL_FUNCTIONS(TALUS_LOAD)
#undef TALUS_LOAD
    // Some loaders find nothing without a context, and none finds all in an old one.
    TALUS_TRY(checkVersion(gl.glGetString != nullptr ? gl.glGetString(GL_VERSION) : nullptr));
    if (missing != nullptr)
        return Error{ErrorCode::Unsupported, std::string("getProcAddress did not find ") + missing};
    TALUS_TRY(checkLimits(gl));

    gl.limits =
        BackendLimits{gl.integer(GL_MAX_TEXTURE_SIZE), gl.integer(GL_MAX_ARRAY_TEXTURE_LAYERS)}
            .within(desc.limits);
    gl.anisotropy = std::min(desc.anisotropy, mostAnisotropy(gl));
    gl.hasS3tc = hasExtension(gl, "EXT_texture_compression_s3tc") &&
                 (hasExtension(gl, "EXT_texture_sRGB") ||
                  hasExtension(gl, "EXT_texture_compression_s3tc_srgb"));
    if (hasExtension(gl, "ARB_polygon_offset_clamp"))
        load(gl.glPolygonOffsetClamp, "glPolygonOffsetClamp");
    else if (hasExtension(gl, "EXT_polygon_offset_clamp"))
        load(gl.glPolygonOffsetClamp, "glPolygonOffsetClampEXT");
    return gl;
}

GLint Context::integer(GLenum name) const {
    std::array<GLint, 4> values{}; // Some drivers give two for the polygon mode.
    glGetIntegerv(name, values.data());
    return values[0];
}

Result<> Context::checkAllocation(std::string_view name) const {
    const std::string failed = "OpenGL could not allocate the " + std::string(name) + ": ";
    // The host's own errors may come first. There is one flag for each kind, and eight kinds.
    for (int flag = 0; flag < 8; ++flag) {
        switch (glGetError()) {
        case GL_NO_ERROR: return {};
        case GL_OUT_OF_MEMORY: return Error{ErrorCode::OutOfMemory, failed + "out of memory"};
        case GL_CONTEXT_LOST:
            return Error{ErrorCode::DeviceFailure, failed + "the context is lost"};
        default: break;
        }
    }
    return {};
}

Object::Object(const Context& gl, GLenum kind, GLuint name, std::string_view label)
    : gl_(&gl), kind_(kind), name_(name) {
    const std::string full = ("Talus " + std::string(label)).substr(0, longestLabel);
    gl.glObjectLabel(kind, name, -1, full.c_str());
}

Object& Object::operator=(Object&& other) noexcept {
    std::swap(gl_, other.gl_);
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
}

Object::~Object() {
    switch (kind_) {
    case GL_TEXTURE: gl_->glDeleteTextures(1, &name_); break;
    case GL_BUFFER: gl_->glDeleteBuffers(1, &name_); break;
    case GL_VERTEX_ARRAY: gl_->glDeleteVertexArrays(1, &name_); break;
    case GL_SHADER: gl_->glDeleteShader(name_); break;
    case GL_PROGRAM: gl_->glDeleteProgram(name_); break;
    default: break;
    }
}

DebugGroup::DebugGroup(const Context& gl, const char* name) : gl_(gl) {
    if (gl_.desc.debugGroups)
        gl_.glPushDebugGroup(GL_DEBUG_SOURCE_THIRD_PARTY, 0, -1, name);
}

DebugGroup::~DebugGroup() {
    if (gl_.desc.debugGroups)
        gl_.glPopDebugGroup();
}

} // namespace talus::opengl
