#pragma once

#include <talus/mesh_terrain.h>
#include <talus/packing_check.h>
#include <talus/terrain.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace talus {

/// The light of the default shader. Colours are linear, and the defaults suit a target that is
/// shown as it is, with no tone mapping.
struct Lighting {
    /// Towards the sun, in the host's space. By default 35 degrees up, from the map's top left.
    std::optional<Vec3> sunDirection{};
    Vec3 sunColor{1.7f, 1.56f, 1.35f};     ///< The look of white ground that faces the sun.
    Vec3 skyColor{0.24f, 0.33f, 0.50f};    ///< The look of white ground in shade, facing up.
    Vec3 groundColor{0.10f, 0.09f, 0.07f}; ///< The same, facing down.

    Vec3 hazeColor{0.56f, 0.68f, 0.86f};
    float hazeDensity = 2e-5f; ///< Per metre, at `hazeBase`. 0: no haze.
    double hazeBase = 0;       ///< A world height.
    float hazeHeight = 2500;   ///< Metres over which the density falls by a factor of e.
};

/// What bends foliage.
struct Wind {
    Vec3 velocity{0};   ///< Metres a second, in the host's space. A breeze has 5.
    double seconds = 0; ///< The game's clock. It moves the gusts.
};

/// How much work a pixel may take. It can change from frame to frame.
enum class Quality {
    Lowest, ///< The far colour and the ground's normal: no layer map is read.
    Low,    ///< Adds colour maps, with height blending and triplanar sides.
    Medium, ///< Adds normal maps and distance tiling.
    High,   ///< Adds roughness, metallic and occlusion maps, no-tile and displacement.
};

/// What a pass writes. All of it is linear.
enum class Show {
    Lit,
    Albedo,    ///< The unlit colour.
    Normal,    ///< The world shading normal * 0.5 + 0.5.
    Lod,       ///< A colour for each level, shaded by the sun.
    Wireframe, ///< The triangles' edges over that.
    /// In red and green, how far the ground has moved on screen since the last frame: normalised
    /// device coordinates now, less those then. Jitter and morphing do not count.
    Motion,
    Depth, ///< Nothing else. Of layer maps it reads only what displaces vertices or cuts faces out.
};

/// Which side of the ground a pass draws. A two-sided layer has a front on both.
enum class Faces {
    Front,
    Back, ///< As if they were the fronts.
    Both, ///< So a shadow map also gets what the sun only sees from below, as at the map's edge.
};

/// For any budget.
inline constexpr std::size_t unlimited = SIZE_MAX;

/// All that a renderer is to draw in one frame. It reads the spans only while it uploads.
struct Frame {
    /// Rises from frame to frame. It tells the renderer when memory may be reused.
    std::uint64_t number = 0;

    /// View matrices and every position in a shader are relative to this point. Keep it near the
    /// camera; it may move in every frame.
    DVec3 origin{0};

    /// A terrain's GPU data lasts for as long as each frame lists it, or a changed copy of it.
    std::span<const Terrain> terrains{};

    /// Likewise. Those that share a mesh are drawn together, instanced.
    std::span<const MeshTerrain> meshTerrains{};

    /// A view is known by its index: to passes, and from one frame to the next.
    std::span<const View> views{};

    Lighting lighting{};
    Quality quality = Quality::High;

    /// Where a layer's repeats are too small to make out, use its mean colour and read no maps.
    bool farColor = true;

    /// Bytes of tiles and layer maps to send in this frame, most urgent first; coarser data stands
    /// in for the rest. Always sent: tables, patches, each map's coarsest tile, and one step of
    /// progress.
    std::size_t uploadBudget = std::size_t{8} << 20U;

    /// Multiplies the draw distance and the minimum distance of every foliage layer, as a quality
    /// setting. At 0 and below, no foliage is drawn.
    float foliageDistanceScale = 1;

    /// About the most foliage instances to generate in this frame, nearest first. One cell of them,
    /// some thousand, is always granted.
    std::size_t foliageBudget = 20000;

    Wind wind{};
};

/// What one view draws in one pass.
struct ViewStatistics {
    std::uint64_t triangles = 0;
    std::uint32_t patches = 0;
    std::uint32_t drawCalls = 0;

    /// Foliage is no part of the above. These count what is left after culling, which goes by small
    /// groups of instances.
    std::uint64_t foliageInstances = 0;
    std::uint64_t foliageTriangles = 0;
    std::uint32_t foliageDrawCalls = 0;
};

/// About the last frame that was uploaded.
struct FrameStatistics {
    std::span<const ViewStatistics> views{}; ///< Lasts until the next upload.
    double selectSeconds = 0;                ///< On the CPU, for all views.
    std::size_t uploadedBytes = 0;
    std::size_t residentPages = 0; ///< Tiles of heights, normals, weights and colour.
    /// Pages, maps and cells of foliage that are still to come. 0: the picture has settled.
    std::size_t pendingUploads = 0;
    std::size_t generatedFoliage = 0; ///< Instances, in this frame.
    std::size_t residentFoliage = 0;
    /// Above 1 while the page budget keeps the ground as coarse as for pixels so many times as
    /// wide.
    float coarsening = 1;
};

/// Bytes of a renderer's textures and buffers, by what they hold.
struct MemoryUse {
    std::size_t heights = 0;
    std::size_t normals = 0;
    std::size_t weights = 0;
    std::size_t colors = 0; ///< The terrains' colour maps.
    std::size_t layerMaps = 0;
    std::size_t geometry = 0;  ///< Indices, vertices and instances.
    std::size_t foliage = 0;   ///< Its instances. Its meshes and maps count above.
    std::size_t tables = 0;    ///< Records, page tables, holes and uniforms.
    std::size_t transfers = 0; ///< For uploads and readbacks. The CPU can reach it.

    /// All that has been taken from the driver: the above, what frames in flight still use of their
    /// predecessors, and room to spare.
    std::size_t allocated = 0;

    /// What shaders read.
    std::size_t resident() const {
        return heights + normals + weights + colors + layerMaps + geometry + foliage + tables;
    }
};

/// How one view draws one terrain, for talusDrawnHeight: the bytes of a TalusLod in a std140 block.
/// Its size may grow: put it last in the block, and size the buffer with sizeof.
struct ShaderLod {
    std::array<std::uint32_t, 76> words{};
};

/// The largest textures that a renderer may make. The defaults are what Vulkan guarantees.
struct BackendLimits {
    int textureSize = 4096;  ///< Texels a side. At least 1024.
    int textureLayers = 256; ///< In one array.

    /// The lower of each.
    BackendLimits within(const std::optional<BackendLimits>& other) const {
        const BackendLimits cap = other.value_or(*this);
        return {cap.textureSize < textureSize ? cap.textureSize : textureSize,
                cap.textureLayers < textureLayers ? cap.textureLayers : textureLayers};
    }
};

/// What is fixed for a renderer's life, on any backend.
struct RendererSettings {
    /// Larger layer maps are scaled down to this many texels a side. Packed ones skip mip levels.
    int layerMapSize = 2048;

    /// The most bytes for the heights, normals, weights and colours of MemoryUse. Views that call
    /// for more get coarser ground. Below `smallestPageBudget` some terrains do not fit at all.
    std::size_t pageBudget = unlimited;
    static constexpr std::size_t smallestPageBudget = std::size_t{20} << 20U;
};

} // namespace talus
