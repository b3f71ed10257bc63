#pragma once

// Sculpting and painting. A Brush says where and how strongly, and a Tool says what.
//
// Lengths are the world's metres, and heights are coordinates along its up axis. The same calls
// give the same bits with any compiler, processor and number of threads, so a game can send edits
// instead of ground.

#include <talus/terrain.h>

#include <variant>

namespace talus {

struct Brush {
    double radius = 10;
    float strength = 1;   ///< From 0 to 1: how much of the tool's effect one dab has at its centre.
    float falloff = 0.5f; ///< The outer share of the radius, over which that fades smoothly to 0.

    /// A grey image that multiplies the strength. It is stretched over the square around the
    /// circle.
    Image shape{};
    double rotation = 0; ///< Of that square: degrees from the map's columns towards its rows.

    /// They limit the brush as they do a Layer, by the ground as it was before the dab.
    std::optional<Rule> slope{};
    std::optional<Rule> altitude{};
};

namespace tool {

struct Raise {
    double meters = 1;
};

/// Moves the weights towards this layer alone.
struct Paint {
    LayerId layer{};
};

/// Takes away brushed paint, so that what lies under it shows again.
struct Erase {
    std::optional<LayerId> layer{}; ///< None: that of every layer.
};

/// Moves the colour map towards a colour. A terrain with none gets a white one.
struct PaintColor {
    Vec3 color{1}; ///< sRGB, from 0 to 1.
};

/// These two take the cells at whose centre the brush has at least half of full strength.
struct CutHoles {};
struct CloseHoles {};

} // namespace tool

using Tool = std::variant<tool::Raise, tool::Paint, tool::Erase, tool::PaintColor, tool::CutHoles,
                          tool::CloseHoles>;

/// Applies a tool once, around the vertical line through `center`. What lies outside the map is
/// ignored, and a radius of 0 does nothing.
TALUS_API Result<> dab(Terrain& terrain, const Brush& brush, const Tool& tool, const DVec3& center);

} // namespace talus
