#pragma once

#include "mapped_buffer.h"

#include <array>

namespace talus::vulkan {

/// The textures and buffers, and the copies and barriers that fill them. Between uploads every
/// texture is in the layout for reading by shaders.
class Resources final : public Backend {
public:
    struct Texture {
        TextureDesc desc{};
        Allocated<VkImage> image{};
        Owned<VkImageView> view{};
        bool writable = false; ///< In the layout for transfers.
    };

    Resources(const Device& device, const Allocator& allocator, FrameClock& clock);

    void beginUpload(VkCommandBuffer commands);
    void endUpload();

    const std::array<Texture, textureCount>& textures() const { return textures_; }
    VkBuffer buffer(BufferKind kind) const {
        return buffers_[static_cast<std::size_t>(kind)].allocated.handle;
    }

    /// Changes whenever a texture or a buffer is replaced.
    std::uint64_t generation() const { return generation_; }

    BackendLimits limits() const override;
    bool supports(Compression /*compression*/) const override {
        return device_.desc.features.textureCompressionBC == VK_TRUE;
    }
    Result<std::unique_ptr<TransferBuffer>> createTransferBuffer(Transfer direction,
                                                                 std::size_t size) override;
    Result<> setTexture(std::uint32_t binding, const TextureDesc& desc) override;
    Result<> writeTexture(std::uint32_t binding, const TextureRegion& region,
                          const Staged& texels) override;
    Result<> setBuffer(BufferKind kind, std::size_t size) override;
    Result<> writeBuffer(BufferKind kind, std::size_t offset, const Staged& bytes) override;

private:
    struct Buffer {
        Allocated<VkBuffer> allocated{};
        VkDeviceSize size = 0;
    };

    /// How something was or will be used, for one side of a barrier.
    struct Use {
        VkPipelineStageFlags stages;
        VkAccessFlags access;
        VkImageLayout layout;
    };
    static const Use unused;
    static const Use copiedTo;
    static const Use copiedFrom;

    Result<Texture> createTexture(const TextureDesc& desc) const;
    void copyLayers(const Texture& from, const Texture& to) const;
    void barrier(const Texture& texture, const Use& before, const Use& after) const;
    void makeBuffersWritable();
    void bufferBarrier(const Use& before, const Use& after) const;

    const Device& device_;
    const Allocator& allocator_;
    FrameClock& clock_;
    Use sampled_;
    Use drawnFrom_;
    std::array<Texture, textureCount> textures_;
    std::array<Buffer, bufferCount> buffers_;
    VkCommandBuffer commands_ = VK_NULL_HANDLE;
    bool buffersWritable_ = false;
    std::uint64_t generation_ = 0;
};

} // namespace talus::vulkan
