#include "render/uploader.h"

#include "base/errors.h"

#include <bit>

namespace talus {

std::array<TextureDesc, textureCount> Uploader::describeTextures() {
    using enum TexelFormat;
    std::array<TextureDesc, textureCount> textures;
    textures[gpu::talusTablesBinding] = {"tables", Rgba32Uint, Sampling::Fetch};
    textures[gpu::talusHeightsBinding] = {"height pages", R32Float, Sampling::Fetch};
    textures[gpu::talusNormalsBinding] = {"normal pages", Rgba16Float, Sampling::Linear};
    textures[gpu::talusWeightsBinding] = {"weight pages", Rgba8Unorm, Sampling::Linear};
    textures[gpu::talusColorMapBinding] = {"colour pages", Rgba8Srgb, Sampling::Linear};
    textures[gpu::talusLayerColorsBinding] = {"colour maps", Rgba8Srgb, Sampling::Tiled};
    textures[gpu::talusLayerNormalsBinding] = {"normal maps", Rgba8Unorm, Sampling::Tiled};
    textures[gpu::talusLayerFinishesBinding] = {"roughness, metallic and occlusion maps",
                                                Rgba8Unorm, Sampling::Tiled};
    for (TextureDesc& texture : textures)
        texture.layers = 0;
    return textures;
}

void Uploader::beginFrame(std::size_t budget) {
    budget_ = budget;
    spent_ = 0;
    uploaded_ = 0;
    textureWrites_.fill({});
    bufferWrites_.fill({});
}

Result<> Uploader::fillEmptyBindings() {
    for (int binding = 0; binding < static_cast<int>(textureCount); ++binding)
        if (desc(binding).layers == 0)
            TALUS_TRY(reserve(binding, IVec2(1), 1));
    return {};
}

Result<> Uploader::reserve(int binding, IVec2 size, int layers, Compression compression,
                           int mostLayers) {
    TextureDesc wanted = desc(binding);
    wanted.size = size;
    wanted.compression = compression;
    const bool keepsTexels = wanted.hasLayersLike(desc(binding));
    if (keepsTexels && layers <= wanted.layers)
        return {};
    const BackendLimits limit = limits();
    const int side = std::max(size.x, size.y);
    if (side > limit.textureSize)
        return overLimit("the ", wanted.name, " need a texture of ", size,
                         ", past the device's limit of ", limit.textureSize, " texels a side");
    if (layers > limit.textureLayers)
        return overLimit("the ", wanted.name, " need ", layers,
                         " array layers, past the device's limit of ", limit.textureLayers);

    // Growing by a quarter keeps both the copying and the waste small. A host that compresses its
    // maps has counted on their bytes, so those get no room to spare.
    const bool spares = keepsTexels && compression == Compression::Uncompressed;
    const int grown = spares ? wanted.layers + wanted.layers / 4 : 0;
    wanted.layers = std::clamp(std::min(grown, mostLayers), layers, limit.textureLayers);
    if (wanted.sampling == Sampling::Tiled)
        wanted.mipLevels = static_cast<int>(std::bit_width(static_cast<unsigned>(side)));
    TALUS_TRY(backend_.setTexture(static_cast<std::uint32_t>(binding), wanted));
    textures_[static_cast<std::size_t>(binding)] = wanted;
    return {};
}

Result<> Uploader::dropLayers(int binding, int kept) {
    TextureDesc wanted = desc(binding);
    wanted.layers = kept;
    TALUS_TRY(backend_.setTexture(static_cast<std::uint32_t>(binding), wanted));
    textures_[static_cast<std::size_t>(binding)] = wanted;
    return {};
}

Result<> Uploader::write(int binding, const TextureRegion& region,
                         std::span<const std::byte> texels) {
    const auto rows = static_cast<std::size_t>(desc(binding).rowsIn(region.rect.size.y));
    assert(texels.size() == rows * desc(binding).rowBytes(region.rect.size.x));
    Result<>& written = textureWrites_[static_cast<std::size_t>(binding)];
    TALUS_TRY(written);
    const Result<Staged> staged = transfers_.stageRows(texels, rows);
    written = staged ? backend_.writeTexture(static_cast<std::uint32_t>(binding), region, *staged)
                     : staged.error();
    uploaded_ += written ? texels.size() : 0;
    return written;
}

Result<> Uploader::write(BufferKind kind, std::size_t offset, std::span<const std::byte> bytes) {
    if (bytes.empty())
        return {};
    std::size_t& size = bufferBytes_[static_cast<std::size_t>(kind)];
    if (const std::size_t end = offset + bytes.size(); end > size) {
        const std::size_t grown = std::bit_ceil(std::max<std::size_t>(end, 16384));
        TALUS_TRY(backend_.setBuffer(kind, grown));
        size = grown;
    }
    Result<>& written = bufferWrites_[static_cast<std::size_t>(kind)];
    TALUS_TRY(written);
    const Result<Staged> staged = transfers_.stage(bytes);
    written = staged ? backend_.writeBuffer(kind, offset, *staged) : staged.error();
    uploaded_ += written ? bytes.size() : 0;
    return written;
}

std::size_t Uploader::affordable(std::size_t bytes) const {
    const std::size_t count = (budget_ - std::min(spent_, budget_)) / bytes;
    return spent_ == 0 ? std::max<std::size_t>(count, 1) : count;
}

MemoryUse Uploader::memory() const {
    using namespace gpu;
    const auto texture = [&](int binding) {
        const TextureDesc& it = desc(binding);
        std::size_t bytes = 0;
        for (int mip = 0; mip < it.mipLevels; ++mip)
            bytes += it.rowBytes(it.sizeAt(mip).x) *
                     static_cast<std::size_t>(it.rowsIn(it.sizeAt(mip).y));
        return bytes * static_cast<std::size_t>(it.layers);
    };
    const auto buffer = [&](BufferKind kind) {
        return bufferBytes_[static_cast<std::size_t>(kind)];
    };
    MemoryUse use{.heights = texture(talusHeightsBinding),
                  .normals = texture(talusNormalsBinding),
                  .weights = texture(talusWeightsBinding),
                  .colors = texture(talusColorMapBinding),
                  .layerMaps = texture(talusLayerColorsBinding) +
                               texture(talusLayerNormalsBinding) +
                               texture(talusLayerFinishesBinding),
                  .geometry = buffer(BufferKind::Indices) + buffer(BufferKind::Instances) +
                              buffer(BufferKind::Vertices),
                  .tables = texture(talusTablesBinding) + buffer(BufferKind::Uniforms),
                  .transfers = transfers_.bytes()};
    use.allocated = use.resident() + use.transfers;
    return use;
}

} // namespace talus
