#pragma once

#include "grid/map_grid.h"

#include <talus/layer.h>

#include <vector>

namespace talus {

struct SurfaceLayer {
    LayerId id{};
    std::shared_ptr<const Layer> layer;
    Mask paint; ///< Its weight from the blend maps or the control map.
    /// What brushes have left of it. Texels of no tile are 0. It may be empty, and of any size.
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

    bool hasBlendMaps() const { return !spareChannels.empty(); }

    /// Whether the control map's words, as given, still tell all of the weights.
    bool isPaintedByControlMapAlone() const;

    /// The most by which any layer moves a vertex.
    double displacement() const;

    /// Checks that the sources agree, and chooses the paint grid.
    Result<> finish(IVec2 samples, const DVec2& extent);

    /// Whether both give the same weights to the same ids.
    bool paintsLike(const Surface& other) const;
};

Result<> checkLayer(const Layer& layer);

} // namespace talus
