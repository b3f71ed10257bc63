#pragma once

#include <talus/packing_check.h>
#include <talus/vectors.h>

#include <optional>

namespace talus {

/// Where a projection puts the nearest and the farthest depth.
enum class DepthRange { ZeroToOne, OneToZero, MinusOneToOne };

struct Camera {
    /// From world positions less the render origin, to the camera's space. It must not scale.
    Mat4 view{1};
    /// Perspective or orthographic, finite or not, with Y either way.
    Mat4 projection{1};
    IVec2 viewport{0}; ///< Pixels.
    DepthRange depth = DepthRange::ZeroToOne;
};

/// What to select and draw.
struct View {
    Camera camera{};

    /// Culls in place of `camera`: one frustum around both eyes, or a frozen one to look at.
    std::optional<Camera> cullingCamera{};

    /// Levels of detail are measured from this one in place of `camera`, so that a shadow pass or
    /// a second eye draws the main view's geometry.
    std::optional<Camera> lodCamera{};

    /// How large a cell may be on screen before a finer level is used. 0: the finest everywhere.
    float cellPixels = 12;

    /// For temporal anti-aliasing: shifts the picture, in normalised device coordinates, where a
    /// pixel is 2 / viewport. Give it here and not in the projection, and motion leaves it out.
    Vec2 jitter{0};

    /// Added to the level at which every map is read. Negative is sharper, for an upscaler.
    float mipBias = 0;

    /// Whether only depth is drawn, as for a shadow map. No normals, paint or colour are loaded,
    /// and foliage that casts no shadows is left out.
    bool depthOnly = false;
};

} // namespace talus
