#pragma once

#include "common/vulkan/shadow_maps.h"

namespace talus::examples {

/// Show::Lit with the sun's shadows: the maps, and a terrain pass that reads them.
class Sunlit {
public:
    /// The renderer must outlive this.
    Sunlit(const Device& device, vulkan::Renderer& renderer, const vulkan::Target& target);

    /// Fits the cascades, and returns the frame's views: the main one, then theirs.
    std::span<const View> fit(const CascadeDesc& desc);

    /// As Renderer::prepare, for a main camera with reversed depth.
    void prepare();

    /// After the upload of a frame with those views, and outside any pass.
    void drawShadows(VkCommandBuffer commands);

    /// Before the pass is drawn.
    void bind(VkCommandBuffer commands) const;
    const vulkan::Pass& pass() const { return pass_; }

private:
    vulkan::Renderer& renderer_;
    ShadowMaps maps_;
    vulkan::Pass pass_;
    Cascades cascades_;
    std::vector<View> views_;
};

} // namespace talus::examples
