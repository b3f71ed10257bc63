#pragma once

#include <talus/brush.h>
#include <talus/mesh_terrain.h>

namespace talus::examples {

enum class ToolKind {
    Look,
    Raise,
    Lower,
    Smooth,
    Sharpen,
    Flatten,
    Ramp,
    Terrace,
    Noise,
    Stamp,
    Slide,
    Rain,
    Paint,
    Erase,
    Tint,
    CutHoles,
    CloseHoles,
    Plant,
    Clear,
    PlaceOne,
    RemoveOne,
    Move,
    AddRoad,
    AddModifier,
    AddMesh,
};

enum class ToolGroup { Look, Sculpt, Paint, Holes, Foliage, Objects };

struct ToolInfo {
    ToolKind kind;
    ToolGroup group;
    const char* name;
    ToolKind inverse; ///< What it is while Ctrl is held.
    const char* hint;
};

/// In the order of their kinds.
std::span<const ToolInfo> allTools();
const ToolInfo& infoOf(ToolKind kind);
bool usesBrush(ToolKind kind);

/// Heights and widths that are given in radii grow with the brush.
struct ToolSettings {
    ToolKind kind = ToolKind::Look;
    Brush brush{.strength = 0.5f, .falloff = 0.7f};

    std::optional<double> flattenHeight{}; ///< None: that at which a stroke starts.
    tool::Terrace terrace{};
    float noiseRadii = 0.6f;
    std::uint32_t noiseSeed = 0;
    tool::Stamp::Mode stampMode = tool::Stamp::Mode::Add;
    tool::ErodeThermal slide{};
    tool::ErodeHydraulic rain{};
    tool::PaintColor tint{{0.7f, 0.6f, 0.4f}};
    float foliageDensity = 1;

    /// For stamps and modifiers. Empty: a round hill.
    Image relief{};
    float reliefRadii = 0.4f;
    std::optional<MeshTerrain> model{}; ///< What AddMesh places.

    /// Takes the group's first tool, or its next if it has one of them already.
    void chooseGroup(ToolGroup group);
    /// These two take steps up or down.
    void changeSize(int steps);
    void changeStrength(int steps);
    /// Narrows a brush that is so many samples wide that one dab would stall the window.
    void keepBrushQuick(const Terrain& terrain);
};

/// From 0 at the rim to 1 in the middle.
Image roundHill(int side);

} // namespace talus::examples
