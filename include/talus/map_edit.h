#pragma once

// Images into a terrain's maps: from the CPU with writeMap, or from the GPU through a renderer.

#include <talus/packing_check.h>
#include <talus/terrain.h>

#include <variant>

namespace talus {

namespace into {

/// The samples, under modifiers and roads. NaN leaves a sample as it is.
struct Heights {
    /// The local heights of v = 0 and v = 1. By default unsigned integers take the height map's own
    /// range, and all else is metres.
    std::optional<HeightRange> range{};
    Channel channel = Channel::Red;
};

/// Red, green and blue weight the layers 3 * index + 1 to 3 * index + 3; see setBlendMaps.
struct BlendMap {
    std::size_t index = 0;
};

/// A layer's opacity.
struct LayerMask {
    LayerId layer{};
    Channel channel = Channel::Red;
};

/// Words as UInt32 or in their float form, holes included; see setControlMap.
struct ControlMap {};

} // namespace into

/// Where an image goes.
struct MapEdit {
    std::variant<into::Heights, into::BlendMap, into::LayerMask, into::ControlMap> map{};

    /// The texel under the image's top-left pixel. The rest of the map stays as it is, what falls
    /// outside is ignored, and the edit costs what its area costs. A map that is not there yet is
    /// made with the height map's size, and so that it changes nothing elsewhere.
    ///
    /// Without a corner the image replaces the whole map, and may have any size. Heights then keep
    /// the terrain's width and depth.
    std::optional<IVec2> corner{};
};

/// An edit like any other: it can be undone, and all that asks or draws afterwards sees it. The
/// image is not needed afterwards.
TALUS_API Result<> writeMap(Terrain& terrain, const MapEdit& edit, const Image& image);

} // namespace talus
