#pragma once

#include <talus/mask.h>
#include <talus/packed.h>
#include <talus/packing_check.h>

#include <cstdint>
#include <limits>
#include <optional>
#include <string>

namespace talus {

/// Which way a normal map's green points. Red points along +u.
enum class NormalConvention {
    OpenGL,  ///< Up the image, along -v.
    DirectX, ///< Down the image, along +v.
};

/// What a layer is made of, as a metallic-roughness material. Maps may have any size and depth, and
/// each may be empty.
struct Material {
    /// sRGB, or linear if it holds floats. Without a height map, alpha is the height, unless it is
    /// opaque everywhere.
    Image color{};
    Vec3 tint{1}; ///< Linear. Multiplies the colour.

    Image normal{};
    NormalConvention normalConvention = NormalConvention::OpenGL;
    float normalStrength = 1;

    Image roughness{}; ///< Green, or the only channel.
    float roughnessFactor = 1;

    Image metallic{}; ///< Blue, or the only channel.
    float metallicFactor = 0;

    Image occlusion{}; ///< Red.
    float occlusionStrength = 1;

    Image height{};           ///< Red. Where layers meet, the higher one shows.
    float heightStrength = 1; ///< How much the height counts in that.

    /// Metres that white moves the drawn ground along its normal; black moves it as far inwards.
    /// It fades with distance, and queries do not see it.
    float displacement = 0;

    /// Maps that are ready for the GPU. Each takes the place of images, which must then be empty.
    PackedSlice packedColor{};  ///< For `color` and `height`.
    PackedSlice packedNormal{}; ///< For `normal`.
    PackedSlice packedFinish{}; ///< For `occlusion`, `roughness` and `metallic`.

    bool operator==(const Material&) const = default;
};

/// The direction in which an image is projected. With (x, y, z) the local position in metres, in
/// Space::RightHandedYUp and times the terrain's absolute scale:
enum class Axis {
    NegativeY, ///< (u, v) = (x, z), from above.
    PositiveY, ///< (-x, z)
    NegativeZ, ///< (x, -y)
    PositiveZ, ///< (-x, -y)
    NegativeX, ///< (-z, -y)
    PositiveX, ///< (z, -y)
};

/// How a map is read between its texels, and beyond its edges.
enum class Filter { Linear, Nearest };
enum class Wrap { Repeat, Mirror, Clamp };

/// How a material is laid over the ground: uv' = Rot(rotation) * (scale * uv + offset), where
/// (0, 0) is the image's top-left corner and (1, 1) its bottom-right.
struct Tiling {
    Axis axis = Axis::NegativeY;
    DVec2 scale{1}; ///< Repeats per metre.
    DVec2 offset{0};
    double rotation = 0; ///< Degrees, from +u towards +v.

    /// Replaces `scale`: so many repeats across the whole terrain, from its top-left corner.
    std::optional<DVec2> repeats{};

    bool triplanar = true;      ///< Side projections fade in from 30 to 65 degrees of slope.
    bool distanceTiling = true; ///< A coarser repeat is mixed in far away.
    bool noTile = false;        ///< Shifts the image from place to place, to hide repetition.

    Filter filter = Filter::Linear;
    Wrap wrap = Wrap::Repeat; ///< Distance tiling and no-tile apply only to Repeat.

    bool operator==(const Tiling&) const = default;
};

/// Is 1 from `low` to `high`, and falls smoothly to 0 outside. An end that is left out is open.
struct Rule {
    float low = -std::numeric_limits<float>::infinity();
    float high = std::numeric_limits<float>::infinity();
    /// How far outside it reaches 0. By default 5 degrees, or 2% of the relief that the height
    /// map had before any edits.
    std::optional<float> softness{};

    bool operator==(const Rule&) const = default;
};

/// One kind of ground, and where it shows. See Terrain for how the weights come about.
struct Layer {
    std::string name{};
    std::uint64_t userValue = 0; ///< The host's own: a footstep sound, a physics material.

    Material material{};
    Tiling tiling{};

    Mask weight{};                  ///< Its share of the starting weights.
    Mask mask{};                    ///< Its opacity over the layers before it.
    std::optional<Rule> slope{};    ///< Degrees, against the terrain's own up. Limits the opacity.
    std::optional<Rule> altitude{}; ///< Metres above the terrain's origin, after scaling. Likewise.

    bool operator==(const Layer&) const = default;
};

/// Names a layer for as long as it exists, wherever it moves. A terrain never reuses one.
/// It is only a number, so on another terrain it may name another layer. LayerId{} does not mean
/// "none": it names the first layer that was added.
enum class LayerId : std::uint32_t {};

} // namespace talus
