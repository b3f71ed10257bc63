#pragma once

// Small edits of every kind, for tests of whatever has to follow them.

#include "support/fields.h"

#include <talus/brush.h>

namespace talus::test {

/// A red, a green and a blue layer, of which the last follows the slope.
inline Terrain threeLayered(const Field& field, const TerrainDesc& desc = {}) {
    Terrain terrain = field.terrain(desc);
    unwrap(terrain.addLayer({.material = {.tint = {1, 0, 0}}}));
    unwrap(terrain.addLayer({.material = {.tint = {0, 1, 0}}}));
    unwrap(terrain.addLayer({.material = {.tint = {0, 0, 1}}, .slope = Rule{35, 90, 5}}));
    return terrain;
}

enum class EditKind { Write, Raise, Modifier, Road, Paint, Erase, Holes, Color, Count };

/// It stays within 24 m of `at`, which is a sample.
inline void editNear(Terrain& terrain, IVec2 at, EditKind kind, Dice& dice) {
    const DVec3 center = terrain.toWorld({at.x, 0, at.y});
    const Brush brush{.radius = dice(3, 20), .strength = 0.8f};
    const LayerId layer = terrain.layerId(dice(0, 1) < 0.7 ? 1 : 2);
    const auto meters = static_cast<float>(dice(-9, 9));
    switch (kind) {
    case EditKind::Write: return unwrap(terrain.writeHeights({at, {3, 2}}, std::vector(6, meters)));
    case EditKind::Raise: return unwrap(dab(terrain, brush, tool::Raise{meters}, center));
    case EditKind::Modifier:
        unwrap(terrain.addModifier({evenImage(255, {9, 14}), at - 4, meters}));
        return;
    case EditKind::Road:
        unwrap(terrain.addRoad(
            {{{center - DVec3(9, 0, 5)}, {center + DVec3(8, meters, 6)}}, 4, 3, layer}));
        return;
    case EditKind::Paint: return unwrap(dab(terrain, brush, tool::Paint{layer}, center));
    case EditKind::Erase: return unwrap(dab(terrain, brush, tool::Erase{}, center));
    case EditKind::Holes: return unwrap(dab(terrain, {.radius = 4}, tool::CutHoles{}, center));
    default: return unwrap(dab(terrain, brush, tool::PaintColor{{0.9, 0.5, 0.2}}, center));
    }
}

} // namespace talus::test
