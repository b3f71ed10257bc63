#include "viewer/tools/settings.h"

#include "common/failure.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace talus::examples {
namespace {

using enum ToolKind;

constexpr auto toolInfos = std::to_array<ToolInfo>({
    {Look, ToolGroup::Look, "Look", Look, "Drag to turn the camera."},
    {Raise, ToolGroup::Sculpt, "Raise", Lower, "Drag or hold to raise the ground."},
    {Lower, ToolGroup::Sculpt, "Lower", Raise, "Drag or hold to lower the ground."},
    {Smooth, ToolGroup::Sculpt, "Smooth", Sharpen, "Evens out bumps."},
    {Sharpen, ToolGroup::Sculpt, "Sharpen", Smooth, "Brings out ridges and hollows."},
    {Flatten, ToolGroup::Sculpt, "Flatten", Flatten, "Levels to the height where the drag starts."},
    {Ramp, ToolGroup::Sculpt, "Ramp", Ramp, "Drag from one end to the other, and let go."},
    {Terrace, ToolGroup::Sculpt, "Terrace", Terrace, "Cuts slopes into steps."},
    {Noise, ToolGroup::Sculpt, "Noise", Smooth, "Adds bumps."},
    {Stamp, ToolGroup::Sculpt, "Stamp", Stamp, "Click to press in an image."},
    {Slide, ToolGroup::Sculpt, "Slide", Slide, "Lets what is too steep slide down."},
    {Rain, ToolGroup::Sculpt, "Rain", Rain, "Lets water cut gullies."},
    {Paint, ToolGroup::Paint, "Paint", Erase, "Paints the chosen layer."},
    {Erase, ToolGroup::Paint, "Erase", Paint, "Takes all brushed paint away."},
    {Tint, ToolGroup::Paint, "Tint", Tint, "Colours the ground. White takes it away."},
    {CutHoles, ToolGroup::Holes, "Cut", CloseHoles, "Cuts holes, as for a cave's mouth."},
    {CloseHoles, ToolGroup::Holes, "Close", CutHoles, "Closes holes."},
    {Plant, ToolGroup::Foliage, "Plant", Clear, "Lets the chosen foliage grow."},
    {Clear, ToolGroup::Foliage, "Clear", Plant, "Clears the chosen foliage."},
    {PlaceOne, ToolGroup::Foliage, "Place one", RemoveOne, "Click to place one instance."},
    {RemoveOne, ToolGroup::Foliage, "Fell one", PlaceOne, "Click at the foot of an instance."},
    {Move, ToolGroup::Objects, "Move", Move, "Drag a marker or a mesh. Delete removes it."},
    {AddRoad, ToolGroup::Objects, "Road", Move, "Click point after point. Escape ends the road."},
    {AddModifier, ToolGroup::Objects, "Modifier", Move,
     "Click to place a relief that stays movable."},
    {AddMesh, ToolGroup::Objects, "Mesh", Move, "Choose a model, and click to place it."},
});

} // namespace

std::span<const ToolInfo> allTools() {
    return toolInfos;
}

const ToolInfo& infoOf(ToolKind kind) {
    return toolInfos.at(static_cast<std::size_t>(kind));
}

bool usesBrush(ToolKind kind) {
    return kind > Look && kind <= Clear;
}

void ToolSettings::chooseGroup(ToolGroup group) {
    const auto next = static_cast<std::size_t>(kind) + 1;
    const bool hasNext =
        infoOf(kind).group == group && next < toolInfos.size() && toolInfos[next].group == group;
    kind = hasNext ? toolInfos[next].kind
                   : std::ranges::find(toolInfos, group, &ToolInfo::group)->kind;
}

void ToolSettings::changeSize(int steps) {
    brush.radius = std::clamp(brush.radius * std::pow(1.25, steps), 0.05, 1e5);
}

void ToolSettings::changeStrength(int steps) {
    brush.strength = std::clamp(brush.strength + 0.1f * static_cast<float>(steps), 0.02f, 1.0f);
}

void ToolSettings::keepBrushQuick(const Terrain& terrain) {
    const DVec3 scale = glm::abs(terrain.transform().scale);
    const DVec2 cell = terrain.heightMap().spacing() * DVec2(scale.x, scale.z);
    const double mostCells = kind == Slide || kind == Rain ? 256 : 1024;
    brush.radius = std::clamp(brush.radius, 0.0, mostCells * std::sqrt(cell.x * cell.y));
}

Image roundHill(int side) {
    std::vector<float> heights;
    const float middle = static_cast<float>(side - 1) / 2;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            heights.push_back(1 - glm::smoothstep(0.0f, middle, glm::length(Vec2(x, y) - middle)));
        }
    }
    return orThrow(
        Image::create({IVec2(side), 1, SampleType::Float32}, std::as_bytes(std::span(heights))));
}

} // namespace talus::examples
