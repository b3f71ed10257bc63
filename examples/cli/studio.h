#pragma once

// The part of `talus render` that differs between graphics APIs.

#include "common/cascades.h"
#include "common/picture.h"
#include "program/compositor_constants.h"

#include <talus/frame.h>

namespace talus::examples {

struct Exposure {
    Show show = Show::Lit;
    int samples = 1;
    bool readDepth = false;               ///< Only with one sample per pixel.
    std::optional<CascadeDesc> shadows{}; ///< For Show::Lit.
    std::function<void(const FrameStatistics&)> betweenUploads{}; ///< While any is pending.
};

/// A device and a renderer. All errors are thrown as a Failure.
class Studio {
public:
    Studio() = default;
    virtual ~Studio() = default;
    Studio(const Studio&) = delete;
    Studio& operator=(const Studio&) = delete;

    /// Draws a frame's one view once all that it needs has arrived. The colour stays on the GPU.
    virtual Picture expose(Frame frame, const Exposure& exposure) = 0;

    /// Runs the compositor on that colour, and gives 8-bit RGBA.
    virtual Image develop(const CompositorConstants& constants) = 0;

    /// Draws and reads the depth of the same view, with one sample per pixel. The colour is lost.
    virtual Picture exposeDepth(const Camera& camera) = 0;

    virtual std::string deviceName() const = 0;
    virtual const FrameStatistics& statistics() const = 0;
    virtual MemoryUse memory() = 0;
};

struct StudioDesc {
    bool validate = false; ///< Any message from the API is printed, and then thrown as a Failure.
    RendererSettings settings{};
    Hooks hooks{};
};

/// Opens a studio for as long as `work` runs.
using WithStudio = void(const StudioDesc& desc, const std::function<void(Studio&)>& work);

/// A backend's RendererDesc, with other settings.
template <class RendererDesc>
RendererDesc withSettings(RendererDesc desc, const RendererSettings& settings) {
    desc.settings = settings;
    return desc;
}

WithStudio withVulkanStudio;
WithStudio withOpenGlStudio;

} // namespace talus::examples
