// A third party's backend, for a device that is plain memory.

#include "host.h"

#include <talus/backend.h>
#include <talus/pipeline_set.h>

#include <algorithm>
#include <cstring>

namespace host {
namespace {

static_assert(countsUp({TexelFormat::R32Float, TexelFormat::Rgba32Uint, TexelFormat::Rgba16Float,
                        TexelFormat::Rgba8Unorm, TexelFormat::Rgba8Srgb}));
static_assert(countsUp({Sampling::Fetch, Sampling::Linear, Sampling::Tiled}));
static_assert(countsUp({BufferKind::Indices, BufferKind::Instances, BufferKind::Vertices,
                        BufferKind::Uniforms}));
static_assert(countsUp({Transfer::Upload, Transfer::Readback}));
static_assert(countsUp({Program::Patches, Program::Mesh}));
static_assert(countsUp({ChannelType::Unorm8, ChannelType::Srgb8, ChannelType::Unorm16,
                        ChannelType::Float16, ChannelType::Float32, ChannelType::UInt32}));
static_assert(texelBytes(TexelFormat::Rgba16Float) == 8);

class MemoryBuffer final : public TransferBuffer {
public:
    explicit MemoryBuffer(std::size_t size) : bytes_(size) {}

    std::byte* data() override { return bytes_.data(); }
    void lend() override {}
    bool hasReturned() override { return true; }

private:
    std::vector<std::byte> bytes_;
};

/// Keeps its buffers, and refuses whatever this release of it could not do.
class MemoryBackend final : public Backend {
public:
    BackendLimits limits() const override {
        return BackendLimits{.textureSize = 8192, .textureLayers = 64}.within(BackendLimits{});
    }
    std::size_t rowAlignment() const override { return 256; }
    bool supports(Compression compression) const override {
        return compression == Compression::Bc1;
    }

    Result<std::unique_ptr<TransferBuffer>> createTransferBuffer(Transfer direction,
                                                                 std::size_t size) override {
        if (size == 0)
            return Error{ErrorCode::InvalidArgument, nameOf(direction)};
        return {std::make_unique<MemoryBuffer>(size)};
    }

    Result<> setTexture(std::uint32_t binding, const TextureDesc& desc) override {
        if (desc.format > TexelFormat::Rgba8Srgb || desc.sampling > Sampling::Tiled ||
            desc.compression > Compression::Bc1 || desc.size.x > 4096 || desc.layers > 64)
            return Error{ErrorCode::Unsupported, desc.name};
        REQUIRE(desc.hasLayersLike(desc));
        textures_.at(binding) = desc;
        return {};
    }

    Result<> writeTexture(std::uint32_t binding, const TextureRegion& region,
                          const Staged& texels) override {
        const TextureDesc& desc = textures_.at(binding);
        const IVec2 end = region.rect.corner + region.rect.size;
        const IVec2 size = desc.sizeAt(region.mipLevel);
        REQUIRE(region.layer < desc.layers && region.mipLevel < desc.mipLevels && end.x <= size.x &&
                end.y <= size.y);
        const std::size_t used = desc.rowBytes(region.rect.size.x);
        REQUIRE(texels.rowBytes % 256 == 0 && texels.rowBytes >= used);
        REQUIRE(texels.size >= (desc.rowsIn(region.rect.size.y) - 1) * texels.rowBytes + used);
        return {};
    }

    Result<> setBuffer(BufferKind kind, std::size_t size) override {
        if (kind > BufferKind::Uniforms)
            return Error{ErrorCode::Unsupported, nameOf(kind)};
        buffer(kind).resize(size);
        return {};
    }

    Result<> writeBuffer(BufferKind kind, std::size_t offset, const Staged& bytes) override {
        REQUIRE(bytes.offset % stagingAlignment == 0 && offset + bytes.size <= buffer(kind).size());
        std::copy_n(bytes.buffer.data() + bytes.offset, bytes.size, buffer(kind).data() + offset);
        return {};
    }

    /// Gives the count of triangles.
    std::uint64_t run(const Draw& draw) {
        REQUIRE(draw.uniformOffset + drawUniformBytes <= buffer(BufferKind::Uniforms).size());
        REQUIRE(4 * (draw.firstIndex + draw.indexCount) <= buffer(BufferKind::Indices).size());
        REQUIRE(16 * (draw.firstInstance + draw.instanceCount) <=
                buffer(BufferKind::Instances).size());
        REQUIRE(32 * static_cast<std::size_t>(draw.firstVertex) <=
                buffer(BufferKind::Vertices).size());
        return std::uint64_t{draw.indexCount} / 3 * draw.instanceCount;
    }

private:
    std::vector<std::byte>& buffer(BufferKind kind) {
        return buffers_.at(static_cast<std::size_t>(kind));
    }

    std::array<TextureDesc, textureCount> textures_;
    std::array<std::vector<std::byte>, bufferCount> buffers_;
};

/// A pipeline here is just what it was compiled for.
Result<Shading> compile(const Shading& shading) {
    REQUIRE(shading.program <= Program::Mesh);
    return Shading{.program = shading.program,
                   .variant = shading.variant,
                   .clockwise = shading.clockwise,
                   .twoSided = shading.twoSided,
                   .needsFragments = shading.needsFragments};
}

std::uint64_t drawView(Planner& planner, MemoryBackend& backend) {
    const std::vector<Shading> shadings = planner.shadings(Show::Lit, Faces::Front);
    PipelineSet<Shading> pipelines;
    take(pipelines.prepare(shadings, Hooks{}, compile));

    const DrawList list = take(planner.draws(0, Show::Lit, Faces::Front));
    REQUIRE(list.depth == DepthRange::ZeroToOne);
    std::uint64_t triangles = 0;
    for (const Draw& draw : list.draws) {
        const Shading* pipeline = take(pipelines.get(draw.shading, compile));
        REQUIRE(*pipeline == shadings.at(findShading(shadings, draw.shading).value()));
        triangles += backend.run(draw);
    }
    return triangles;
}

void readStatistics(const Planner& planner, std::uint64_t triangles) {
    const FrameStatistics& frame = planner.statistics();
    REQUIRE(frame.selectSeconds >= 0 && frame.uploadedBytes > 0 && frame.residentPages > 0);
    REQUIRE(frame.pendingUploads == 0 && frame.coarsening == 1);
    REQUIRE(frame.generatedFoliage == 0 && frame.residentFoliage == 0);

    const ViewStatistics view = frame.views[0];
    REQUIRE(view.triangles == triangles && view.patches > 0 && view.drawCalls >= 2);
    REQUIRE(view.foliageInstances + view.foliageTriangles + view.foliageDrawCalls == 0);

    const MemoryUse memory = planner.memory();
    REQUIRE(memory.heights > 0 && memory.allocated >= memory.resident() + memory.transfers);
    REQUIRE(memory.resident() >= memory.heights + memory.normals + memory.weights + memory.colors +
                                     memory.layerMaps + memory.geometry + memory.foliage +
                                     memory.tables);

    const ShaderLod lod = take(planner.shaderLod(0, 0));
    REQUIRE(lod.words != ShaderLod{}.words);
}

void readBackAHeight(Planner& planner, Terrain& terrain) {
    constexpr TexelLayout layout{.type = ChannelType::Float32, .channels = 1, .blueFirst = false};
    const StartCopy copy = [&](const Staged& room) {
        const float height = 42;
        std::memcpy(room.buffer.data() + room.offset, &height, layout.bytes());
    };
    take(planner.readBack(0, {into::Heights{}, IVec2(3, 3)}, layout, IVec2(1), copy));
    REQUIRE(take(planner.applyReadbacks({&terrain, 1})) == 1);
    REQUIRE(terrain.heightMap().sample({3, 3}) == 42);
}

} // namespace

void useOwnBackend() {
    Terrain terrain = grassyRamp();
    take(terrain.setLayerColor(0, evenImage(99, 3)));
    const MeshTerrain mesh = take(MeshTerrain::create(triangle()));
    const View view = viewFromAbove();

    MemoryBackend backend;
    Planner planner(backend, rendererSettings(), Hooks{});
    REQUIRE(!planner.checkUploaded());
    take(planner.upload(frameOf(terrain, mesh, view)));
    take(planner.checkUploaded());
    const std::uint64_t triangles = drawView(planner, backend);
    REQUIRE(triangles > 2 * 32 * 16);
    readStatistics(planner, triangles);
    readBackAHeight(planner, terrain);
}

} // namespace host
