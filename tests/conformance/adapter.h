#pragma once

// All that the conformance suite knows of a backend. Nothing here knows a graphics API.

#include "common/cascades.h"
#include "common/picture.h"

#include <talus/backend.h>

namespace talus::test {

/// A fragment shader of this folder, in place of the default one.
enum class HostShader {
    None,
    Finish,  ///< finish.frag
    Sunlight ///< sunlight.frag, which reads shadow maps
};

inline constexpr int shadowMapSize = 512;

struct Shot {
    std::size_t view = 0;
    Show show = Show::Lit;
    Faces faces = Faces::Front;
    float slopeBias = 0; ///< Of depth.
    HostShader shader = HostShader::None;

    /// With HostShader::Sunlight: the shadow maps to draw first. Their views are the frame's,
    /// from 1.
    const examples::Cascades* cascades = nullptr;

    /// What tells passes apart.
    using Key = std::tuple<Show, Faces, float, HostShader>;
    Key key() const { return {show, faces, slopeBias, shader}; }
};

struct HostImage {
    TexelLayout layout;
    IVec2 size;
    std::vector<std::byte> texels{}; ///< With no padding.
};

/// A backend's renderer, inside the least of a host. It has no anisotropic filtering, and is held
/// to the default BackendLimits. The renderer's errors are returned, and the host's are thrown.
class AnyRenderer {
public:
    virtual ~AnyRenderer() = default;

    /// Starts a frame, and gives it its number. Earlier frames should stay in flight.
    virtual Result<> upload(const Frame& frame) = 0;

    /// Draws to RGBA and depth of 32-bit floats, of the camera's size, that are cleared to zeros
    /// and to the far end. Clip space has depth from 0 to 1, and the picture's first row at y = -1.
    virtual Result<> draw(const Camera& camera, const Shot& shot) = 0;

    /// Waits for the colour and depth of the last draw.
    virtual examples::Picture picture() = 0;

    /// Waits until the GPU has done all that it was given.
    virtual void finish() = 0;

    /// Runs so many groups of probe.comp on `probes`, with view 0's ShaderLod of a terrain, and
    /// waits.
    virtual void probe(std::span<std::byte> probes, std::uint32_t groups, std::size_t terrain) = 0;

    /// Puts the image on the GPU, and starts to read part of it back in the current frame.
    virtual Result<> readBack(const HostImage& image, const Rect& rect, std::size_t terrain,
                              const MapEdit& edit) = 0;

    /// After `finish`, all have arrived.
    virtual Result<std::size_t> applyReadbacks(std::span<Terrain> terrains) = 0;

    virtual const FrameStatistics& statistics() const = 0;

    /// Uploads frames until nothing is pending.
    Result<> settle(const Frame& frame);
    Result<examples::Picture> render(const Frame& frame, const Shot& shot = {});
    Result<examples::Picture> renderSettled(const Frame& frame, const Shot& shot = {});

    /// Draws the frame that was last uploaded, even if that upload gave an error.
    Result<examples::Picture> drawAgain(const Camera& camera, const Shot& shot = {});
};

/// A device, with its API's validation turned on.
class Adapter {
public:
    virtual ~Adapter() = default;

    virtual std::unique_ptr<AnyRenderer> createRenderer() = 0;

    /// What validation has said since the last call. Any message fails the test.
    virtual std::vector<std::string> takeMessages() = 0;

    /// Closes the device, once no renderer is left. Messages are taken once more after it.
    virtual void close() = 0;
};

/// Throws an examples::Failure if the machine lacks the API, and the tests then skip.
using OpenAdapter = std::unique_ptr<Adapter> (*)();

/// All that `main` has to call.
int runConformanceSuite(int argc, char** argv, OpenAdapter open);

} // namespace talus::test
