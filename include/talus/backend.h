#pragma once

// The seam between the core and a graphics API. Only the authors of backends need this header.
//
// A backend written for 1.x works with any later 1.y, under the rules in talus.h and these:
//
// - textureCount, bufferCount, drawUniformBytes and stagingAlignment may rise. Size and bind by
//   them, and make each texture and sampler from its TextureDesc, never from its binding.
// - The shaders, the bits of Shading::variant and the bytes in textures and buffers change from
//   release to release. Compile the shaders that come with each, and interpret nothing.
// - New virtual functions have defaults and new names. New fields default to what is done today.
// - A new Program, format, Sampling, BufferKind or call is used only on a backend that opts in,
//   through a new field of its limits() or a new virtual function. Others draw all that they did.

#include <talus/frame.h>
#include <talus/map_edit.h>
#include <talus/packing_check.h>

#include <vector>

namespace talus {

enum class TexelFormat { R32Float, Rgba32Uint, Rgba16Float, Rgba8Unorm, Rgba8Srgb };

constexpr std::size_t texelBytes(TexelFormat format) {
    return format == TexelFormat::Rgba32Uint ? 16 : format == TexelFormat::Rgba16Float ? 8 : 4;
}

enum class Sampling {
    Fetch,  ///< Never filtered.
    Linear, ///< Bilinear, clamped to the edge.
    Tiled,  ///< Trilinear and repeating; anisotropic where the host allows it.
};

/// Shaders see this many textures, each a 2D array with its sampler, at bindings from 0.
inline constexpr std::uint32_t textureCount = 8;

struct TextureDesc {
    const char* name = ""; ///< For debuggers and messages.
    TexelFormat format = TexelFormat::Rgba8Unorm;
    Sampling sampling = Sampling::Fetch;
    IVec2 size{1}; ///< Texels, at mip level 0.
    int layers = 1;
    int mipLevels = 1;
    /// Only with the Rgba8 formats, and for a size of whole blocks.
    Compression compression = Compression::Uncompressed;

    IVec2 sizeAt(int mipLevel) const {
        const auto halved = [&](int side) { return side >> mipLevel > 0 ? side >> mipLevel : 1; };
        return {halved(size.x), halved(size.y)};
    }

    /// A row is one of blocks, if the texture is compressed.
    int rowsIn(int height) const { return (height - 1) / blockSide(compression) + 1; }
    std::size_t rowBytes(int width) const {
        return static_cast<std::size_t>(rowsIn(width)) * (compression == Compression::Uncompressed
                                                              ? texelBytes(format)
                                                              : blockBytes(compression));
    }

    /// Whether nothing but the count of layers differs, among the textures of one binding.
    bool hasLayersLike(const TextureDesc& other) const {
        return size == other.size && compression == other.compression;
    }
};

struct TextureRegion {
    Rect rect{}; ///< In texels. It splits no block, but where the mip level ends.
    int layer = 0;
    int mipLevel = 0;
};

/// There is one buffer of each kind.
enum class BufferKind {
    Indices,   ///< 32 bits each.
    Instances, ///< Four 32-bit signed integers each: attribute 0, stepped by instance.
    Vertices,  ///< Two times four 32-bit unsigned integers each: attributes 1 and 2.
    Uniforms,  ///< Blocks of drawUniformBytes.
};
inline constexpr std::uint32_t bufferCount = 4;

/// For debuggers and messages.
constexpr const char* nameOf(BufferKind kind) {
    constexpr std::array names{"indices", "instances", "vertices", "uniforms"};
    return names[static_cast<std::size_t>(kind)];
}

/// The size of a draw's uniform block, and a multiple of every API's alignment.
inline constexpr std::uint32_t drawUniformBytes = 1024;

enum class Transfer { Upload, Readback };

constexpr const char* nameOf(Transfer direction) {
    return direction == Transfer::Upload ? "staging buffer" : "readback buffer";
}

/// Memory that both the CPU and the GPU can reach. The planner owns these, and uses them again.
class TransferBuffer {
public:
    virtual ~TransferBuffer() = default;

    /// As many bytes as it was made with, for as long as it lives.
    virtual std::byte* data() = 0;

    /// The copies that use it have all been started. The CPU keeps off it until it has returned.
    virtual void lend() = 0;

    /// Whether the GPU has finished those copies, and the CPU sees what they wrote. It never waits.
    virtual bool hasReturned() = 0;

protected:
    TransferBuffer() = default;
    TransferBuffer(const TransferBuffer&) = default;
    TransferBuffer& operator=(const TransferBuffer&) = default;
};

inline constexpr std::size_t stagingAlignment = 512; ///< Bytes.

/// Bytes in one of the backend's own transfer buffers. It lasts for the call that it is passed to.
struct Staged {
    TransferBuffer& buffer;
    std::size_t offset = 0; ///< A multiple of stagingAlignment.
    std::size_t size = 0;
    std::size_t rowBytes = 0; ///< From one row to the next; see Backend::rowAlignment.
};

/// Creates resources and copies into them. A planner writes only within Planner::upload, and
/// no two writes of one upload overlap. Writes must wait for earlier frames' draws and be seen by
/// this frame's. A call that fails must change nothing.
class Backend {
public:
    virtual ~Backend() = default;

    virtual BackendLimits limits() const = 0;

    /// Rows of texels in transfer buffers are padded to a multiple of this, for an API that needs
    /// it.
    virtual std::size_t rowAlignment() const { return 1; }

    /// Whether textures may have this block compression, with and without sRGB. The planner decodes
    /// the slices for which they may not.
    virtual bool supports(Compression /*compression*/) const { return false; }

    virtual Result<std::unique_ptr<TransferBuffer>> createTransferBuffer(Transfer direction,
                                                                         std::size_t size) = 0;

    /// Creates or replaces a texture, filled with zeros: a filter may pass on a NaN even at a
    /// weight of 0. A compressed one has no NaNs, and need not be filled. If only the layer count
    /// differs, the layers that both have keep their texels.
    virtual Result<> setTexture(std::uint32_t binding, const TextureDesc& desc) = 0;

    virtual Result<> writeTexture(std::uint32_t binding, const TextureRegion& region,
                                  const Staged& texels) = 0;

    /// Creates a buffer of `size` bytes, or makes it larger. It keeps its bytes.
    virtual Result<> setBuffer(BufferKind kind, std::size_t size) = 0;

    virtual Result<> writeBuffer(BufferKind kind, std::size_t offset, const Staged& bytes) = 0;

protected:
    Backend() = default;
    Backend(const Backend&) = default;
    Backend& operator=(const Backend&) = default;
};

enum class Program {
    Patches, ///< terrain.vert. It reads no vertex buffer.
    Mesh,    ///< mesh.vert.
};

/// All that a pipeline has to know of a draw. The fragment shader is the host's, or else
/// depth.frag for Show::Depth and terrain.frag for the rest.
struct Shading {
    Program program = Program::Patches;
    std::uint32_t variant = 0; ///< The value of specialisation constant 0, in both stages.
    /// How front faces run in normalised device coordinates, taking +Y as up.
    bool clockwise = false;
    bool twoSided = false; ///< Otherwise back faces are culled.
    /// False if depth.frag would discard nothing, so that it can be left out.
    bool needsFragments = true;

    bool operator==(const Shading&) const = default;
};

/// The index of the best of `compiled` to draw in place of `wanted`, if any gives the same picture.
TALUS_API std::optional<std::size_t> findShading(std::span<const Shading> compiled,
                                                 const Shading& wanted);

/// One indexed, instanced draw of a triangle list, with the depth test on.
struct Draw {
    Shading shading{};
    std::uint32_t uniformOffset = 0; ///< Bytes into the Uniforms buffer.
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    std::int32_t firstVertex = 0; ///< Added to each index.
    std::uint32_t firstInstance = 0;
    std::uint32_t instanceCount = 0;
};

struct DrawList {
    std::span<const Draw> draws{}; ///< Lasts until the planner is next called.
    DepthRange depth = DepthRange::ZeroToOne;
};

enum class ChannelType { Unorm8, Srgb8, Unorm16, Float16, Float32, UInt32 };

/// A texel of an image of the host's, as a backend copies it.
struct TexelLayout {
    ChannelType type = ChannelType::Unorm8;
    int channels = 1;       ///< So many of red, green, blue and alpha.
    bool blueFirst = false; ///< Red and blue have changed places.

    constexpr std::size_t bytes() const {
        const bool narrow = type == ChannelType::Unorm8 || type == ChannelType::Srgb8;
        const bool wide = type == ChannelType::Float32 || type == ChannelType::UInt32;
        return static_cast<std::size_t>(channels) * (narrow ? 1 : wide ? 4 : 2);
    }
};

/// Starts the GPU on copying an image to `room`.
using StartCopy = std::function<void(const Staged& room)>;

/// The part of a renderer that is the same for every API: it selects patches, decides which tiles
/// are resident, and says what to copy and draw. Use it from one thread at a time.
class Planner {
public:
    /// `backend` must outlive the planner, whose end is that of the transfer buffers.
    TALUS_API Planner(Backend& backend, const RendererSettings& settings, const Hooks& hooks);
    TALUS_API ~Planner();
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    /// Brings the backend's resources up to date. If a terrain's new state cannot be held, the
    /// error is returned and the frame can still be drawn, with that terrain as it last was.
    TALUS_API Result<> upload(const Frame& frame);

    /// An error if there has been no upload, or the last left nothing that can be drawn.
    TALUS_API Result<> checkUploaded() const;

    /// Checks an edit of a terrain of the last frame, from an image of `size`. If it is sound, has
    /// that image copied, and keeps the edit for applyReadbacks.
    TALUS_API Result<> readBack(std::size_t terrain, const MapEdit& edit, const TexelLayout& layout,
                                IVec2 size, const StartCopy& startCopy);

    /// Makes the edits whose buffers have returned, in order, and gives their count. Each goes to
    /// the terrain at its index if that is the one that it was meant for or a copy, changed or not,
    /// and otherwise to the first that is. If there is none, or it refuses, that edit is dropped,
    /// the rest are made, and the first such error is returned.
    TALUS_API Result<std::size_t> applyReadbacks(std::span<Terrain> terrains);

    /// The draws for a view of the last frame.
    TALUS_API Result<DrawList> draws(std::size_t view, Show show, Faces faces = Faces::Front);

    /// What to compile ahead of time: shadings that fit the terrains of the last frame, if there
    /// was one, and general ones among which findShading finds a match for any draw.
    TALUS_API std::vector<Shading> shadings(Show show, Faces faces = Faces::Front) const;

    /// For a view and a terrain of the last frame.
    TALUS_API Result<ShaderLod> shaderLod(std::size_t view, std::size_t terrain) const;

    /// Lasts until the next upload.
    TALUS_API const FrameStatistics& statistics() const;

    /// `allocated` is the sum of the rest, which a backend that knows better replaces.
    TALUS_API MemoryUse memory() const;

private:
    class Implementation;
    std::unique_ptr<Implementation> implementation_;
};

} // namespace talus
