#pragma once

#include "common/picture.h"
#include "common/vulkan/canvas.h"
#include "common/vulkan/commands.h"
#include "common/vulkan/gpu_timer.h"

#include <deque>
#include <map>

namespace talus::examples {

/// How to draw a frame, and what to bring back. Its size is the view's viewport.
struct Shot {
    std::size_t view = 0;
    Show show = Show::Lit;
    std::span<const std::uint32_t>
        fragmentShader{}; ///< See vulkan::PassDesc. It is known by its address.
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    bool flippedViewport = false; ///< Draws with a viewport of negative height.
    /// One of the caller's, made for Offscreen::target, in place of `show` and `fragmentShader`.
    std::optional<vulkan::Pass> pass{};

    /// With one sample per pixel, colour that is read is drawn as RGBA32F. All other is RGBA16F.
    bool readColor = false;
    bool readDepth = false; ///< Only with one sample per pixel.

    /// While settling, after each upload that leaves something pending: the time to load tiles.
    std::function<void(const FrameStatistics&)> betweenUploads{};
    /// Records the caller's commands after the upload and before the pass.
    std::function<void(VkCommandBuffer)> beforePass{};
    /// Records the caller's bindings inside the pass, before the terrain's draws.
    std::function<void(VkCommandBuffer)> beforeTerrain{};
    /// Records the caller's draws after the terrain's. The target lasts as long as the Offscreen.
    std::function<void(VkCommandBuffer, const vulkan::Target&)> insidePass{};
};

/// A renderer with no window. It numbers the frames itself, and waits for each. The renderer's
/// errors are returned, since it stays usable; all others are thrown as a Failure.
class Offscreen {
public:
    /// `desc` is device.rendererDesc(), changed at will.
    Offscreen(const Device& device, const vulkan::RendererDesc& desc, const Hooks& hooks = {});

    /// Uploads and draws one frame.
    Result<Picture> render(const Frame& frame, const Shot& shot = {});

    /// Uploads frames until nothing is pending, and draws the last.
    Result<Picture> renderSettled(const Frame& frame, const Shot& shot = {});

    /// Draws the frame that was last uploaded, even if that upload gave an error.
    Result<Picture> drawAgain(const Camera& camera, const Shot& shot = {});

    /// What a shot is drawn to.
    vulkan::Target target(const Shot& shot);

    vulkan::Renderer& renderer() { return renderer_; }
    const FrameStatistics& statistics() const { return renderer_.statistics(); }

    /// The last picture's colour, ready to be sampled. It lasts until the next is drawn.
    const GpuImage& color() const { return canvas_->color(); }

private:
    /// What tells the passes of shots apart.
    using PassKey = std::tuple<VkRenderPass, bool, Show, const std::uint32_t*>;

    Result<Picture> uploadAndDraw(Frame frame, const Shot& shot, bool settle);
    Result<Picture> draw(VkCommandBuffer commands, const RenderPass& pass, const Camera& camera,
                         const Shot& shot);
    const RenderPass& renderPassFor(const Shot& shot);
    Result<vulkan::Pass> terrainPassFor(const Shot& shot);
    const RenderPass& prepareCanvas(IVec2 size, const Shot& shot);
    Picture readBack(const Shot& shot) const;

    const Device& device_;
    std::deque<RenderPass> passes_;
    RenderPassDesc canvasDesc_;
    std::unique_ptr<Canvas> canvas_;
    vulkan::Renderer renderer_;
    std::map<PassKey, vulkan::Pass> terrainPasses_;
    GpuTimer timer_;
    Commands commands_;
    std::uint64_t frameNumber_ = 0;
};

} // namespace talus::examples
