#pragma once

#include "common/cascades.h"
#include "common/vulkan/pipeline.h"
#include "common/vulkan/render_pass.h"
#include "common/vulkan/resources.h"

namespace talus::examples {

/// The sun's shadow maps on a Vulkan device. In each frame: fit the cascades, add their views to
/// the frame, upload it, call draw, and bind set() for fragment shaders that include
/// "shadows.glsl". All changes are recorded as commands, so any number of frames may be in flight.
class ShadowMaps {
public:
    /// Records the host's own casters, with the viewport and the scissor set. Their pipelines are
    /// for target(), and test depth with VK_COMPARE_OP_GREATER_OR_EQUAL.
    using DrawCasters = std::function<void(VkCommandBuffer, const Camera& cascade)>;

    /// The renderer must outlive this, and the cascades must have this map size.
    ShadowMaps(const Device& device, vulkan::Renderer& renderer, int mapSize = defaultMapSize);

    int mapSize() const { return atlas_.desc().size.x / atlasColumns; }
    vulkan::Target target() const { return pass_.target(); }

    /// The block at binding 0 and the atlas at 1. Read it only after a draw.
    const DescriptorSet& set() const { return set_; }

    /// As Renderer::prepare.
    Result<> prepare();

    /// Call it outside any pass. `firstView` is where the cascades' views start among the frame's.
    /// Empty cascades turn shadows off.
    Result<> draw(VkCommandBuffer commands, const Cascades& cascades, std::size_t firstView,
                  const DrawCasters& drawCasters = {});

private:
    void updateBlock(VkCommandBuffer commands, const ShadowBlock& block) const;

    const Device& device_;
    vulkan::Renderer& renderer_;
    RenderPass pass_;
    GpuImage atlas_;
    Owned<VkFramebuffer> framebuffer_;
    Owned<VkSampler> sampler_;
    HostBuffer block_;
    DescriptorSet set_;
    std::array<vulkan::Pass, 2> sides_; ///< For the faces towards the sun, and those away from it.
};

} // namespace talus::examples
