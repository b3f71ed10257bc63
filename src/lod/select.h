#pragma once

#include "heights/placement.h"
#include "lod/quadtree.h"

#include <talus/view.h>

namespace talus {

/// A terrain, as far as selecting needs to know it.
struct Selectable {
    const HeightMapData& map;
    const Placement& placement;
    const Quadtree& tree;
    double displacement = 0;  ///< Metres by which drawn vertices may leave the surface.
    Wishes* wishes = nullptr; ///< Hears of the stored tiles whose bounds it reads. May be null.
};

/// `view` has passed checkView. False if it went by coarser bounds than those of a stored tile that
/// may still come.
bool selectPatches(const Selectable& terrain, const View& view, const DVec3& origin,
                   Selection& selection);

} // namespace talus
