#include "resources.h"

#include <algorithm>

namespace talus::opengl {
namespace {

constexpr GLuint instanceBinding = 0;
constexpr GLuint vertexBinding = 1;

struct Format {
    GLenum internal;
    GLenum channels;
    GLenum type;
};

Format formatOf(TexelFormat format) {
    switch (format) {
    case TexelFormat::R32Float: return {GL_R32F, GL_RED, GL_FLOAT};
    case TexelFormat::Rgba32Uint: return {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT};
    case TexelFormat::Rgba16Float: return {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT};
    case TexelFormat::Rgba8Unorm: return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
    case TexelFormat::Rgba8Srgb: break;
    }
    return {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

GLenum internalFormatOf(const TextureDesc& desc) {
    // Those of EXT_texture_sRGB, which glcorearb.h lacks.
    constexpr GLenum srgbDxt1 = 0x8C4D;
    constexpr GLenum srgbDxt5 = 0x8C4F;
    const bool srgb = desc.format == TexelFormat::Rgba8Srgb;
    switch (desc.compression) {
    case Compression::Bc1: return srgb ? srgbDxt1 : GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
    case Compression::Bc3: return srgb ? srgbDxt5 : GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
    case Compression::Bc7:
        return srgb ? GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM : GL_COMPRESSED_RGBA_BPTC_UNORM;
    case Compression::Uncompressed: break;
    }
    return formatOf(desc.format).internal;
}

Object createVertexArray(const Context& gl, Program program, std::string_view label) {
    GLuint name = 0;
    gl.glCreateVertexArrays(1, &name);
    const auto add = [&](GLuint attribute, GLuint binding, GLenum type, GLuint offset) {
        gl.glEnableVertexArrayAttrib(name, attribute);
        gl.glVertexArrayAttribIFormat(name, attribute, 4, type, offset);
        gl.glVertexArrayAttribBinding(name, attribute, binding);
    };
    add(0, instanceBinding, GL_INT, 0);
    gl.glVertexArrayBindingDivisor(name, instanceBinding, 1);
    if (program == Program::Mesh) {
        add(1, vertexBinding, GL_UNSIGNED_INT, 0);
        add(2, vertexBinding, GL_UNSIGNED_INT, 16);
    }
    return {gl, GL_VERTEX_ARRAY, name, label};
}

} // namespace

void MappedBuffer::lend() {
    gl_.glDeleteSync(std::exchange(fence_, gl_.glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)));
}

bool MappedBuffer::hasReturned() {
    // The flush sees that the fence gets to the GPU even if the host never swaps.
    const GLenum state = fence_ != nullptr
                             ? gl_.glClientWaitSync(fence_, GL_SYNC_FLUSH_COMMANDS_BIT, 0)
                             : GL_ALREADY_SIGNALED;
    if (state != GL_ALREADY_SIGNALED && state != GL_CONDITION_SATISFIED)
        return false;
    gl_.glDeleteSync(std::exchange(fence_, nullptr));
    return true;
}

Resources::Resources(const Context& gl)
    : gl_(gl),
      signature_("meshes of renderer " + std::to_string(reinterpret_cast<std::uintptr_t>(this))),
      vertexArrays_{createVertexArray(gl, Program::Patches, "patches"),
                    createVertexArray(gl, Program::Mesh, signature_)} {}

bool Resources::areInCurrentContext() const {
    // Contexts share no vertex arrays, but give out the same names.
    const GLuint array = vertexArray(Program::Mesh);
    if (gl_.glGetString(GL_VERSION) == nullptr || gl_.glIsVertexArray(array) == GL_FALSE)
        return false;
    std::array<char, 64> label{};
    gl_.glGetObjectLabel(GL_VERTEX_ARRAY, array, label.size(), nullptr, label.data());
    return std::string_view(label.data()).ends_with(signature_);
}

Result<Object> Resources::createBuffer(std::size_t size, GLbitfield flags, const char* name) const {
    GLuint made = 0;
    gl_.glCreateBuffers(1, &made);
    Object object(gl_, GL_BUFFER, made, name);
    gl_.glNamedBufferStorage(made, static_cast<GLsizeiptr>(size), nullptr, flags);
    TALUS_TRY(gl_.checkAllocation(name));
    return object;
}

Result<std::unique_ptr<TransferBuffer>> Resources::createTransferBuffer(Transfer direction,
                                                                        std::size_t size) {
    const GLbitfield access = GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT |
                              (direction == Transfer::Upload ? GL_MAP_WRITE_BIT : GL_MAP_READ_BIT);
    Result<Object> made = createBuffer(size, access | GL_CLIENT_STORAGE_BIT, nameOf(direction));
    TALUS_TRY(made);
    void* mapped = gl_.glMapNamedBufferRange(made->get(), 0, static_cast<GLsizeiptr>(size), access);
    TALUS_TRY(gl_.checkAllocation(nameOf(direction)));
    if (mapped == nullptr)
        return Error{ErrorCode::DeviceFailure,
                     std::string("OpenGL could not map the ") + nameOf(direction)};
    return {std::make_unique<MappedBuffer>(gl_, *std::move(made), mapped)};
}

void Resources::setSampling(GLuint texture, Sampling sampling) const {
    const bool tiled = sampling == Sampling::Tiled;
    const GLint filter = sampling == Sampling::Fetch ? GL_NEAREST : GL_LINEAR;
    gl_.glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, filter);
    gl_.glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER,
                            tiled ? GL_LINEAR_MIPMAP_LINEAR : filter);
    gl_.glTextureParameteri(texture, GL_TEXTURE_WRAP_S, tiled ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    gl_.glTextureParameteri(texture, GL_TEXTURE_WRAP_T, tiled ? GL_REPEAT : GL_CLAMP_TO_EDGE);
    if (tiled && gl_.anisotropy > 1)
        gl_.glTextureParameterf(texture, GL_TEXTURE_MAX_ANISOTROPY, gl_.anisotropy);
}

Result<> Resources::setTexture(std::uint32_t binding, const TextureDesc& desc) {
    const Format format = formatOf(desc.format);
    GLuint made = 0;
    gl_.glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &made);
    Object object(gl_, GL_TEXTURE, made, desc.name);
    gl_.glTextureStorage3D(made, desc.mipLevels, internalFormatOf(desc), desc.size.x, desc.size.y,
                           desc.layers);
    TALUS_TRY(gl_.checkAllocation(desc.name));
    setSampling(made, desc.sampling);

    Texture& old = textures_[binding];
    const bool keeps = old.object.get() != 0 && old.desc.hasLayersLike(desc);
    for (int mip = 0; mip < desc.mipLevels; ++mip) {
        if (desc.compression == Compression::Uncompressed)
            gl_.glClearTexImage(made, mip, format.channels, format.type, nullptr);
        if (keeps)
            gl_.glCopyImageSubData(old.object.get(), GL_TEXTURE_2D_ARRAY, mip, 0, 0, 0, made,
                                   GL_TEXTURE_2D_ARRAY, mip, 0, 0, 0, desc.sizeAt(mip).x,
                                   desc.sizeAt(mip).y, std::min(old.desc.layers, desc.layers));
    }
    old = {desc, std::move(object)};
    return {};
}

Result<> Resources::writeTexture(std::uint32_t binding, const TextureRegion& region,
                                 const Staged& texels) {
    if (!unpacking_)
        unpacking_.emplace(gl_, Transfer::Upload);
    unpacking_->use(MappedBuffer::of(texels));
    const TextureDesc& desc = textures_[binding].desc;
    const auto& [corner, size] = region.rect;
    if (desc.compression != Compression::Uncompressed) {
        gl_.glCompressedTextureSubImage3D(
            texture(binding), region.mipLevel, corner.x, corner.y, region.layer, size.x, size.y, 1,
            internalFormatOf(desc), static_cast<GLsizei>(texels.size), asPointer(texels.offset));
        return {};
    }
    const Format format = formatOf(desc.format);
    gl_.glTextureSubImage3D(texture(binding), region.mipLevel, corner.x, corner.y, region.layer,
                            size.x, size.y, 1, format.channels, format.type,
                            asPointer(texels.offset));
    return {};
}

Result<> Resources::setBuffer(BufferKind kind, std::size_t size) {
    Result<Object> made = createBuffer(size, 0, nameOf(kind));
    TALUS_TRY(made);
    Buffer& old = buffers_[static_cast<std::size_t>(kind)];
    if (old.size > 0)
        gl_.glCopyNamedBufferSubData(old.object.get(), made->get(), 0, 0,
                                     static_cast<GLsizeiptr>(old.size));
    old = {size, *std::move(made)};

    for (const Object& array : vertexArrays_) {
        gl_.glVertexArrayElementBuffer(array.get(), buffer(BufferKind::Indices));
        gl_.glVertexArrayVertexBuffer(array.get(), instanceBinding, buffer(BufferKind::Instances),
                                      0, 16);
        gl_.glVertexArrayVertexBuffer(array.get(), vertexBinding, buffer(BufferKind::Vertices), 0,
                                      32);
    }
    return {};
}

Result<> Resources::writeBuffer(BufferKind kind, std::size_t offset, const Staged& bytes) {
    gl_.glCopyNamedBufferSubData(MappedBuffer::of(bytes), buffer(kind),
                                 static_cast<GLintptr>(bytes.offset), static_cast<GLintptr>(offset),
                                 static_cast<GLsizeiptr>(bytes.size));
    return {};
}

} // namespace talus::opengl
