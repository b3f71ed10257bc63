#pragma once

#include "base/internals.h"
#include "grid/map_grid.h"
#include "grid/word_grid.h"

#include <talus/layer.h>

#include <vector>

namespace talus {

/// The empty mask stands for an even one of `size`.
inline Raster rasterOf(const Mask& mask, IVec2 size, float absent) {
    return mask.empty() ? Raster::blank(size, absent) : *Internals::of(mask);
}

struct SurfaceLayer {
    LayerId id{};
    std::shared_ptr<const Layer> layer;
    Mask paint; ///< Its weight from the blend maps or the control map.
    /// What brushes have left of it, on the paint grid. Empty if that is nothing anywhere.
    Mask brushed;

    const Mask& startingWeight() const { return paint.empty() ? layer->weight : paint; }
    bool hasRules() const { return layer->slope || layer->altitude; }
    /// The even mask that does what none does.
    float opacityWithoutMask() const { return hasRules() ? 1.0f : 0.0f; }
};

/// A packed source of the starting weights.
enum class PaintStart { BlendMaps, ControlMap };

/// A terrain's layers, and the sources of their weights as they were given.
struct Surface {
    std::vector<SurfaceLayer> layers;
    std::uint32_t nextId = 0;
    LayerId base{}; ///< It has what no other layer claims.

    /// By layer index: the channels of the blend maps that no layer has taken yet.
    std::vector<Mask> spareChannels;
    WordGrid controlMap;
    std::vector<LayerId> controlIds; ///< The layers that its words named, by index.
    bool controlIsMixed = false; ///< Whether they were written under more than one order of layers.

    double paintDensity = 0;
    MapGrid paintGrid; ///< Follows from the rest.
    float heightBlend = 0.5f;

    /// The base's index; 0 if it is gone.
    std::size_t baseIndex() const;

    /// An error for a layer that is not there.
    Result<std::size_t> indexOf(LayerId id) const;

    bool hasBrushedPaint() const;
    bool hasBlendMaps() const { return !spareChannels.empty(); }

    /// An error if the weights start from two sources, or would once `added` is there.
    Result<> checkOneStart(std::optional<PaintStart> added = {}) const;

    /// Whether the layers that the control map's words name are still at those indices.
    bool keepsControlOrder() const;
    void recordControlOrder();

    /// Whether the control map's words, as given, still tell all of the weights but roads'.
    bool isPaintedByControlMapAlone() const;

    /// The most by which any layer moves a vertex.
    double displacement() const;

    /// Checks that the sources agree, chooses the paint grid and carries brushed paint to it.
    Result<> finish(IVec2 samples, const DVec2& extent, const Hooks& hooks);

    /// Whether both have the same grid, and the same layers with the same rules. Their maps,
    /// brushed paint and roads change in small areas, and are compared on their own.
    bool isArrangedLike(const Surface& other) const;

    /// Calls visit(raster) for each source of the weights.
    template <class Visit>
    void forEachRaster(const Visit& visit) const {
        for (const SurfaceLayer& entry : layers)
            for (const Mask* mask : {&entry.startingWeight(), &entry.layer->mask, &entry.brushed})
                if (!mask->empty())
                    visit(*Internals::of(*mask));
    }
};

Result<> checkLayer(const Layer& layer);

} // namespace talus
