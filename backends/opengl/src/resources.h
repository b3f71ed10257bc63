#pragma once

#include "state.h"

namespace talus::opengl {

/// A buffer that stays mapped, and the fence after its last copy.
class MappedBuffer final : public TransferBuffer {
public:
    MappedBuffer(const Context& gl, Object buffer, void* mapped)
        : gl_(gl), buffer_(std::move(buffer)), mapped_(static_cast<std::byte*>(mapped)) {}
    ~MappedBuffer() override { gl_.glDeleteSync(fence_); }
    MappedBuffer(const MappedBuffer&) = delete;
    MappedBuffer& operator=(const MappedBuffer&) = delete;

    static GLuint of(const Staged& staged) {
        return static_cast<const MappedBuffer&>(staged.buffer).buffer_.get();
    }

    std::byte* data() override { return mapped_; }
    void lend() override;
    bool hasReturned() override;

private:
    const Context& gl_;
    Object buffer_;
    std::byte* mapped_;
    GLsync fence_ = nullptr;
};

/// The textures, buffers and vertex arrays, and the copies that fill them. OpenGL itself orders
/// those against draws, and keeps what is deleted while it is in use.
class Resources final : public Backend {
public:
    explicit Resources(const Context& gl);

    bool areInCurrentContext() const;

    /// Puts back the state that the writes have changed.
    void endUpload() { unpacking_.reset(); }

    GLuint texture(std::uint32_t binding) const { return textures_[binding].object.get(); }
    GLuint buffer(BufferKind kind) const {
        return buffers_[static_cast<std::size_t>(kind)].object.get();
    }
    GLuint vertexArray(Program program) const {
        return vertexArrays_[static_cast<std::size_t>(program)].get();
    }

    BackendLimits limits() const override { return gl_.limits; }
    bool supports(Compression compression) const override {
        return compression == Compression::Bc7 || gl_.hasS3tc;
    }
    Result<std::unique_ptr<TransferBuffer>> createTransferBuffer(Transfer direction,
                                                                 std::size_t size) override;
    Result<> setTexture(std::uint32_t binding, const TextureDesc& desc) override;
    Result<> writeTexture(std::uint32_t binding, const TextureRegion& region,
                          const Staged& texels) override;
    Result<> setBuffer(BufferKind kind, std::size_t size) override;
    Result<> writeBuffer(BufferKind kind, std::size_t offset, const Staged& bytes) override;

private:
    struct Texture {
        TextureDesc desc{};
        Object object{};
    };
    struct Buffer {
        std::size_t size = 0;
        Object object{};
    };

    Result<Object> createBuffer(std::size_t size, GLbitfield flags, const char* name) const;
    void setSampling(GLuint texture, Sampling sampling) const;

    const Context& gl_;
    std::array<Texture, textureCount> textures_;
    std::array<Buffer, bufferCount> buffers_;
    std::string signature_;              ///< A label that no other renderer has.
    std::array<Object, 2> vertexArrays_; ///< By Program.
    std::optional<PixelTransfer> unpacking_;
};

} // namespace talus::opengl
