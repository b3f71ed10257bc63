#pragma once

#include "render/records.h"
#include "render/transfers.h"

#include <array>

namespace talus {

/// The planner's way to the backend. It knows the textures, and counts bytes against the budget.
class Uploader {
public:
    explicit Uploader(Backend& backend) : backend_(backend), transfers_(backend) {}

    BackendLimits limits() const { return backend_.limits(); }
    bool supports(Compression compression) const {
        return compression == Compression::Uncompressed || backend_.supports(compression);
    }

    Transfers& transfers() { return transfers_; }

    void beginFrame(std::size_t budget);

    /// Gives each binding that has no texture yet a single texel, as every one must be bound.
    Result<> fillEmptyBindings();

    const TextureDesc& desc(int binding) const {
        return textures_[static_cast<std::size_t>(binding)];
    }
    const char* nameOf(int binding) const { return desc(binding).name; }
    std::size_t texelBytesOf(int binding) const { return texelBytes(desc(binding).format); }

    /// Makes a texture this size, with at least `layers` layers, and mipmaps if it is tiled. Its
    /// texels are kept unless the size or the compression changes.
    Result<> reserve(int binding, IVec2 size, int layers,
                     Compression compression = Compression::Uncompressed,
                     int mostLayers = std::numeric_limits<int>::max());
    /// Keeps the first so many.
    Result<> dropLayers(int binding, int kept);
    int layersOf(int binding) const { return desc(binding).layers; }

    /// Once a write has failed, its texture or buffer takes no more in that frame: the room of what
    /// was half written is free again, and no two writes may overlap.
    Result<> write(int binding, const TextureRegion& region, std::span<const std::byte> texels);

    /// Grows the buffer if it must.
    Result<> write(BufferKind kind, std::size_t offset, std::span<const std::byte> bytes);

    /// How many things of this size the budget still pays for. The frame's first is always granted.
    std::size_t affordable(std::size_t bytes) const;
    void spend(std::size_t bytes) { spent_ += bytes; }
    bool hasSpent() const { return spent_ > 0; }

    std::size_t uploadedBytes() const { return uploaded_; }
    MemoryUse memory() const;

private:
    static std::array<TextureDesc, textureCount> describeTextures();

    Backend& backend_;
    Transfers transfers_;
    std::array<TextureDesc, textureCount> textures_ = describeTextures(); ///< No layers: not made.
    std::array<std::size_t, bufferCount> bufferBytes_{};
    std::array<Result<>, textureCount> textureWrites_;
    std::array<Result<>, bufferCount> bufferWrites_;
    std::size_t budget_ = 0;
    std::size_t spent_ = 0;
    std::size_t uploaded_ = 0;
};

} // namespace talus
