#pragma once

#include "grid/map_grid.h"

#include <talus/layer.h>

#include <vector>

namespace talus {

struct SurfaceLayer {
    LayerId id{};
    std::shared_ptr<const Layer> layer;
    Mask paint; ///< Its weight from the blend maps or the control map.
    /// What brushes have left of it, on the paint grid. Empty if that is nothing anywhere.
    Mask brushed;

    const Mask& startingWeight() const { return paint.empty() ? layer->weight : paint; }
    bool hasRules() const { return layer->slope || layer->altitude; }
};

/// A terrain's layers, and the sources of their weights as they were given.
struct Surface {
    std::vector<SurfaceLayer> layers;
    std::uint32_t nextId = 0;
    LayerId base{}; ///< It has what no other layer claims.

    /// By layer index: the channels of the blend maps that no layer has taken yet.
    std::vector<Mask> spareChannels;
    Image controlMap;
    std::vector<LayerId> controlIds; ///< The layers that its words named, by index.

    double paintDensity = 0;
    MapGrid paintGrid; ///< Follows from the rest.
    float heightBlend = 0.5f;

    /// The base's index; 0 if it is gone.
    std::size_t baseIndex() const;

    /// An error for a layer that is not there.
    Result<std::size_t> indexOf(LayerId id) const;

    bool hasBrushedPaint() const;
    bool hasBlendMaps() const { return !spareChannels.empty(); }

    /// Whether the control map's words, as given, still tell all of the weights but roads'.
    bool isPaintedByControlMapAlone() const;

    /// The most by which any layer moves a vertex.
    double displacement() const;

    /// Checks that the sources agree, chooses the paint grid and carries brushed paint to it.
    Result<> finish(IVec2 samples, const DVec2& extent, const Hooks& hooks);

    /// Whether both give the same weights to the same ids, but for brushed paint and roads, which
    /// change in small areas and are compared on their own.
    bool paintsLike(const Surface& other) const;
};

Result<> checkLayer(const Layer& layer);

} // namespace talus
