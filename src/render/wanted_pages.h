#pragma once

// Which pages a view's patches will read. This mirrors the choices that the shaders make.

#include "lod/viewpoint.h"
#include "render/paged_map.h"
#include "render/resident_holes.h"

namespace talus {

class WantedPages {
public:
    /// With a `coarsening` above 1 they are fewer: those of pixels that are so many times as wide.
    WantedPages(const TerrainState& terrain, const Selection& selection, const View& view,
                const DVec3& origin, double coarsening);

    /// The heights under the vertices.
    void wantForVertices(PagedMap& heights) const;

    void wantHoles(ResidentHoles& holes) const;

    /// What pixels read of a map. With `displaces`, also its finest level under displaced vertices.
    void wantForPixels(PagedMap& map, bool displaces) const;

private:
    int finestLevel() const;
    template <class Visit>
    void forEachPatch(const Visit& visit) const;

    const TerrainState& terrain_;
    const Selection& selection_;
    bool depthOnly_;
    double coarsening_;
    Viewpoint viewpoint_;
    double eyeHeight_; ///< Scaled metres.
};

} // namespace talus
