#include "readback.h"

#include "resources.h"

namespace talus::opengl {
namespace {

/// One level of a host's texture.
struct Level {
    const Context& gl;
    const ImageRegion& source;

    GLint operator[](GLenum name) const {
        GLint value = 0;
        gl.glGetTextureLevelParameteriv(source.texture, source.mipLevel, name, &value);
        return value;
    }
};

Result<> checkRegion(const Level& level) {
    const ImageRegion& source = level.source;
    if (level.gl.glIsTexture(source.texture) == GL_FALSE)
        return Error{ErrorCode::InvalidArgument,
                     std::to_string(source.texture) + " is not the name of a texture"};
    if (source.mipLevel < 0 || source.mipLevel > 30 ||
        level.gl.integer(GL_MAX_TEXTURE_SIZE) >> source.mipLevel == 0 ||
        level[GL_TEXTURE_WIDTH] == 0)
        return Error{ErrorCode::InvalidArgument,
                     "the texture to read back has no level " + std::to_string(source.mipLevel)};
    if (level[GL_TEXTURE_SAMPLES] > 0)
        return Error{ErrorCode::Unsupported, "a multisampled texture cannot be read back"};

    const auto fits = [](int first, int count, int size) {
        return first >= 0 && std::int64_t{first} + count <= size;
    };
    const GLint width = level[GL_TEXTURE_WIDTH];
    const GLint height = level[GL_TEXTURE_HEIGHT];
    const GLint layers = level[GL_TEXTURE_DEPTH];
    if (!fits(source.rect.corner.x, source.rect.size.x, width) ||
        !fits(source.rect.corner.y, source.rect.size.y, height) || !fits(source.layer, 1, layers))
        return Error{ErrorCode::InvalidArgument,
                     "the region to read back lies outside the texture, which has " +
                         std::to_string(width) + " x " + std::to_string(height) + " texels in " +
                         std::to_string(layers) + (layers == 1 ? " layer" : " layers")};
    return {};
}

/// A form that loses nothing of a texture's texels. The driver converts to it.
struct PixelForm {
    TexelLayout layout;
    GLenum channels;
    GLenum type;
};

std::optional<PixelForm> pixelFormOf(const Level& level) {
    const bool isDepth = level[GL_TEXTURE_DEPTH_SIZE] > 0;
    const GLint bits = level[isDepth ? GL_TEXTURE_DEPTH_SIZE : GL_TEXTURE_RED_SIZE];
    const int count = level[GL_TEXTURE_BLUE_SIZE] > 0    ? 4
                      : level[GL_TEXTURE_GREEN_SIZE] > 0 ? 2
                                                         : 1;
    const auto form = [&](ChannelType type, GLenum asType) {
        const GLenum color = count == 4 ? GL_RGBA : count == 2 ? GL_RG : GL_RED;
        return PixelForm{{type, count}, isDepth ? GL_DEPTH_COMPONENT : color, asType};
    };
    const GLint internal = level[GL_TEXTURE_INTERNAL_FORMAT];
    // sRGB texels come as they are stored.
    if (internal == GL_SRGB8 || internal == GL_SRGB8_ALPHA8 || internal == GL_SRGB ||
        internal == GL_SRGB_ALPHA)
        return form(ChannelType::Srgb8, GL_UNSIGNED_BYTE);
    if (internal == GL_R32UI)
        return PixelForm{{ChannelType::UInt32, 1}, GL_RED_INTEGER, GL_UNSIGNED_INT};
    if (level[GL_TEXTURE_COMPRESSED] == GL_TRUE)
        return std::nullopt;

    switch (level[isDepth ? GL_TEXTURE_DEPTH_TYPE : GL_TEXTURE_RED_TYPE]) {
    case GL_UNSIGNED_NORMALIZED:
        return bits <= 8    ? form(ChannelType::Unorm8, GL_UNSIGNED_BYTE)
               : bits <= 16 ? form(ChannelType::Unorm16, GL_UNSIGNED_SHORT)
                            : form(ChannelType::UInt32, GL_UNSIGNED_INT);
    case GL_FLOAT:
        return bits <= 16 ? form(ChannelType::Float16, GL_HALF_FLOAT)
                          : form(ChannelType::Float32, GL_FLOAT);
    default: return std::nullopt;
    }
}

} // namespace

Result<> startReadback(const Context& gl, Planner& planner, const ImageRegion& source,
                       std::size_t terrain, const MapEdit& edit) {
    const Level level{gl, source};
    TALUS_TRY(checkRegion(level));
    const std::optional<PixelForm> form = pixelFormOf(level);
    if (!form)
        return Error{ErrorCode::Unsupported, "a texture of internal format " +
                                                 std::to_string(level[GL_TEXTURE_INTERNAL_FORMAT]) +
                                                 " cannot be read back; see ImageRegion::texture"};

    const IVec2 size = source.rect.size;
    if (static_cast<double>(size.x) * size.y * static_cast<double>(form->layout.bytes()) >
        INT32_MAX)
        return Error{ErrorCode::LimitExceeded, "OpenGL reads back less than 2 GiB at a time"};
    return planner.readBack(terrain, edit, form->layout, size, [&](const Staged& room) {
        const DebugGroup group(gl, "Talus readback");
        const PixelTransfer packing(gl, Transfer::Readback);
        packing.use(MappedBuffer::of(room));
        gl.glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
        const Rect& rect = source.rect;
        gl.glGetTextureSubImage(source.texture, source.mipLevel, rect.corner.x, rect.corner.y,
                                source.layer, rect.size.x, rect.size.y, 1, form->channels,
                                form->type, static_cast<GLsizei>(room.size),
                                asPointer(room.offset));
    });
}

} // namespace talus::opengl
