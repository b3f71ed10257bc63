#pragma once

#include "benchmarks/ground_picture.h"
#include "peers/elevation.h"

#include <talus/frame.h>

namespace talus::examples::gl {
class Context;
}

namespace talus::bench {

/// Another library that draws the same ground, in frames of `frameSize`.
class FramePeer {
public:
    virtual ~FramePeer() = default;

    /// Moves the camera, and draws until nothing is left to compile or load.
    virtual GroundPicture prepare(const examples::Viewpoint& viewpoint) = 0;

    /// In milliseconds, to the end of drawing.
    virtual double timeFrame() = 0;

    /// The triangles and draw calls of the last frame.
    virtual ViewStatistics drawn() const = 0;
};

enum class Features {
    Shared,   ///< Only what both sides have: colour and normal maps, filtered trilinearly.
    Defaults, ///< What each does unless told otherwise.
};

struct PeerScene {
    const test::Elevation& elevation;
    const Terrain& painted; ///< Gives the layers and their weights.
    Lighting lighting;      ///< With a sun, one colour for sky and ground, and no haze.
    Features features;
};

/// Ogre's limit on the height error on screen, which is also its default.
inline constexpr float pixelError = 3;

/// Ogre Terrain, in an OpenGL context of its own. `ours` is current before and after each call.
/// Null if Ogre is not installed, or if it cannot draw on the same device, which it then says.
std::unique_ptr<FramePeer> ogreFrames(const PeerScene& scene, const examples::gl::Context& ours);

} // namespace talus::bench
