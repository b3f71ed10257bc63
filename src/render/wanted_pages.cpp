#include "render/wanted_pages.h"

namespace talus {

WantedPages::WantedPages(const TerrainState& terrain, const Selection& selection, const View& view,
                         const DVec3& origin, double coarsening)
    : terrain_(terrain),
      selection_(selection),
      depthOnly_(view.depthOnly),
      coarsening_(coarsening),
      viewpoint_(shadingViewpointOf(view)),
      eyeHeight_(glm::dot(viewpoint_.eye - (terrain.placement.position - origin),
                          terrain.placement.axes[1])) {}

/// Calls visit(patch, width), with the width in finest cells.
template <class Visit>
void WantedPages::forEachPatch(const Visit& visit) const {
    const int resolution = terrain_.tree.settings.resolution;
    for (const Patch& patch : selection_.whole)
        visit(patch, resolution << patch.level);
    for (const Patch& patch : selection_.quarters)
        visit(patch, resolution / 2 << patch.level);
}

int WantedPages::finestLevel() const {
    // Patches take few pages, so the shape gives way only long after the surface has.
    constexpr int sparedOctaves = 3;
    return std::max(std::ilogb(coarsening_) - sparedOctaves, 0);
}

void WantedPages::wantForVertices(PagedMap& heights) const {
    forEachPatch([&](const Patch& patch, int width) {
        // Vertices on the far edges are read from the cells beyond.
        const Rect cells = terrain_.tree.mapCellsUnder(patch.corner, width);
        heights.want(std::max(patch.level - terrain_.tree.subdivisions, 0) + finestLevel(),
                     cells.corner, cells.corner + cells.size);
    });
}

void WantedPages::wantHoles(ResidentHoles& holes) const {
    forEachPatch([&](const Patch& patch, int width) {
        // A pixel at the patch's edge may round into the next cell.
        const Rect cells = terrain_.tree.mapCellsUnder(patch.corner, width);
        holes.want({cells.corner - 1, cells.size + 2});
    });
}

void WantedPages::wantForPixels(PagedMap& map, bool displaces) const {
    const DVec2 extent = terrain_.map().extent() * terrain_.placement.horizontalScale();
    const DVec2 texelsPerMeter = map.grid().texelsAcross() / extent;
    const DVec2 firstTexel = map.grid().toTexel(DVec2(0));
    const auto want = [&](int level, const DVec2& low, const DVec2& high, double margin) {
        map.want(std::max(level, finestLevel()), low * texelsPerMeter + firstTexel - margin,
                 high * texelsPerMeter + firstTexel + margin);
    };

    // Level 0 is read for pixels up to this wide, and each further level for twice as wide.
    constexpr double safety = 1.01;
    const double widest = safety * std::exp2(double{gpu::talusLevelBlend}) /
                          (std::min(texelsPerMeter.x, texelsPerMeter.y) * coarsening_);
    const double scale = terrain_.placement.scale.y;
    const int lastDisplaced = displaces ? std::max(terrain_.tree.subdivisions, 0) : -1;

    forEachPatch([&](const Patch& patch, int width) {
        const DVec2 low = DVec2(patch.corner) * selection_.cellSize;
        const DVec2 high = glm::min(DVec2(patch.corner + width) * selection_.cellSize, extent);
        if (patch.level <= lastDisplaced) {
            want(0, low, high, 0.01);
            return;
        }
        if (depthOnly_)
            return;
        const double above =
            eyeHeight_ - std::clamp(eyeHeight_, patch.lowest * scale, patch.highest * scale);
        const DVec2 aside = selection_.eye - glm::clamp(selection_.eye, low, high);
        const double distance = glm::length(DVec3(aside, above));
        const double narrowest = viewpoint_.pixelSize + viewpoint_.pixelAngle * distance;

        double limit = widest;
        for (int level = 0; level + 1 < map.levelCount(); ++level, limit *= 2) {
            if (narrowest >= limit)
                continue;
            // Only the part of the patch that is near enough needs this level.
            const double reach =
                viewpoint_.pixelAngle > 0 ? limit / viewpoint_.pixelAngle : infinity;
            const double radius = std::sqrt(std::max(reach * reach - above * above, 0.0));
            const DVec2 nearLow = glm::max(low, selection_.eye - radius);
            const DVec2 nearHigh = glm::min(high, selection_.eye + radius);
            want(level, nearLow, nearHigh, -1e-4);
            if (nearLow == low && nearHigh == high)
                break;
        }
    });
}

} // namespace talus
