#pragma once

// Grass, rocks and trees on a height map. terrain.h adds them, and scatter.h lists them.

#include <talus/mesh_terrain.h>
#include <talus/packing_check.h>

#include <limits>

namespace talus {

/// Names a foliage layer, as a LayerId names a layer. FoliageId{} names the first that was added.
enum class FoliageId : std::uint32_t {};

/// Names one instance within its foliage layer, on every machine and in every release. It lasts
/// through all changes to the ground and the layer, but for the seed. 0 names none.
enum class InstanceId : std::uint64_t {};

/// Both ends are included.
struct Range {
    float low = -std::numeric_limits<float>::infinity();
    float high = std::numeric_limits<float>::infinity();

    bool operator==(const Range&) const = default;
};

/// What an instance looks like from some distance on.
struct FoliageMesh {
    TriangleMesh mesh;               ///< Its origin stands on the ground, and +Y is up.
    std::vector<MeshLayer> layers{}; ///< By slot. Slots past the end are white.
    float from = 0;                  ///< Metres. The first mesh's is 0, and they rise.

    /// From 0 to 1: how far the normals turn outwards and upwards from the plant's foot, so that
    /// flat cards are lit as one soft clump.
    float rounding = 0;

    bool operator==(const FoliageMesh&) const = default;
};

/// Upright, two-sided cards that cross at the origin and show `color`, whose alpha cuts them out.
/// They are `height` metres tall and have the image's proportions. `count` is from 1 to 16.
TALUS_API Result<FoliageMesh> foliageCards(const Image& color, float height = 1, int count = 3);

/// One kind of plant or stone, and where it stands.
///
/// Nothing is stored for an instance. The seed fixes an even, endless pattern of places on the
/// terrain, and all else only chooses among them: so less density removes instances and moves
/// none. Lengths are the world's metres, however the terrain is scaled, and "up" is the terrain's.
struct FoliageLayer {
    std::string name{};
    std::uint64_t userValue = 0; ///< The host's own.

    /// @name Where it grows
    /// @{

    static constexpr float densityLimit = 1000;
    float density = 0.01f; ///< Instances for each square metre, seen from above.
    Mask densityMap{};     ///< Multiplies the density. tool::PaintFoliage paints it.
    /// Its weight multiplies the density too. Nothing grows once that layer is removed.
    std::optional<LayerId> growsOn{};

    Range slope{0, 90}; ///< Degrees, of the triangle under it.
    Range altitude{};   ///< Above the terrain's origin.

    /// How far it keeps from the edge of a road, in the road's metres. None: it grows on roads.
    std::optional<float> roadClearance = 1.0f;

    /// Layers with one seed have their instances in the same places. None: the terrain gives it
    /// one of its own, which can be read back.
    std::optional<std::uint32_t> seed{};

    /// Which rules turn all this into instances. It is saved, so that a later release with other
    /// rules leaves a saved world's instances where they were.
    std::uint32_t placementVersion = 1;

    /// @}
    /// @name How each stands
    /// @{

    Range scale{1, 1};     ///< Above 0.
    float yawJitter = 360; ///< From 0 to 360 degrees: the span of its turns about its own axis.
    float tiltJitter = 0;  ///< From 0 to 60 degrees: the most that it leans at random.
    float alignment = 0;   ///< From 0, upright, to 1, along the ground's normal.
    float offset = 0;      ///< Lifts it by this times its scale. Below 0, it sinks.

    /// @}
    /// @name How it is drawn
    /// @{

    bool drawn = true;                 ///< False: it is only listed, and needs no mesh.
    std::vector<FoliageMesh> meshes{}; ///< Nearest first. At most `meshLimit`.
    static constexpr std::size_t meshLimit = 8;

    /// It fades out over the last quarter of this. None: as suits its size and density.
    std::optional<float> drawDistance{};
    float minDistance = 0; ///< Nearer instances are not drawn.

    /// The most instances that the density may give within the draw distance.
    static constexpr std::size_t inRangeLimit = std::size_t{1} << 24U;

    bool castsShadows = true;
    float sway = 0;       ///< From 0 to 1: how far wind bends it. Grass has 1, and a tree 0.1.
    float tintJitter = 0; ///< From 0 to 1: how much the colours of instances differ.

    /// @}

    bool operator==(const FoliageLayer&) const = default;
};

/// The draw distance in use, in metres.
TALUS_API float drawDistanceOf(const FoliageLayer& layer);

/// An instance that was placed by hand. It stands on the ground and follows it, whatever the
/// layer's density and limits, and is absent only over a hole.
struct PlacedInstance {
    InstanceId id{};
    DVec2 place{0}; ///< Local metres from the map's centre, along its columns and its rows.
    float yaw = 0;  ///< Degrees from the terrain's own heading.
    float scale = 1;

    bool operator==(const PlacedInstance&) const = default;
};

/// All that has been done to a foliage layer's single instances. Both lists are ordered by id.
struct FoliageEdits {
    std::vector<InstanceId> removed{};
    std::vector<PlacedInstance> placed{};
    std::uint32_t everPlaced = 0; ///< New ids follow from it.

    bool operator==(const FoliageEdits&) const = default;
};

} // namespace talus
