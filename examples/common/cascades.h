#pragma once

// Where the sun's shadow maps lie, for a world with +Y up. Nothing here knows a graphics API.

#include <talus/space.h>
#include <talus/view.h>

#include <array>
#include <limits>
#include <vector>

namespace talus::examples {

/// The maps are the tiles of one depth image, with this many columns and rows.
inline constexpr int atlasColumns = 3;
inline constexpr int atlasRows = 2;
inline constexpr int maxCascades = atlasColumns * atlasRows;

/// The largest map with which that image fits every device.
inline constexpr int defaultMapSize = 4096 / atlasColumns;

/// The depth bias for faces that are turned to the sun, in texels of their slope.
inline constexpr float sunnySlopeBias = 2;

/// The bytes of the std140 block in "shadows.glsl". As it is made, it casts no shadows.
struct ShadowBlock {
    struct Cascade {
        Mat4 toAtlas{1};     ///< From the world less the render origin, to texels and depth.
        Vec2 texel{0};       ///< Metres across a texel, along the atlas's x and y.
        float fadeStart = 0; ///< The view depths over which it gives way to the next, or to light.
        float end = 0;
    };

    std::array<Cascade, maxCascades> cascades{};
    Vec4 viewDepth{0}; ///< The plane that gives a point's depth in the main view.
    Vec3 toSun{0};
    int count = 0;
};

struct CascadeDesc {
    View view{};     ///< The main one: perspective or orthographic, with any depth range.
    DVec3 origin{0}; ///< The frame's.
    Vec3 toSun{0, 1, 0};
    Box bounds{}; ///< Around all that casts or takes shadows. Keep it steady between frames.
    int mapSize = defaultMapSize; ///< Texels a side; 16 or more.

    /// The view depth by which shadows have faded out.
    double distance = std::numeric_limits<double>::infinity();
};

struct Cascades {
    /// For the frame's list, nearest first. They draw the main view's levels of detail, with
    /// reversed depth. There are as many as the view needs: none, if it sees nothing of the bounds.
    std::vector<View> views{};
    ShadowBlock block{};

    /// All of a frame's views: the main one, then these.
    std::vector<View> viewsAfter(const View& main) const;
};

/// While the camera moves and turns, each map keeps its scale and slides by whole texels, so that
/// the edges of shadows stand still.
Cascades fitCascades(const CascadeDesc& desc);

inline IVec2 atlasSize(int mapSize) {
    return mapSize * IVec2(atlasColumns, atlasRows);
}

/// The viewport of a cascade.
inline Rect atlasTile(std::size_t cascade, int mapSize) {
    const auto index = static_cast<int>(cascade);
    return {mapSize * IVec2(index % atlasColumns, index / atlasColumns), IVec2(mapSize)};
}

} // namespace talus::examples
