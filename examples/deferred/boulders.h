#pragma once

#include "deferred/targets.h"

namespace talus::examples {

/// The engine's own meshes. All that they need of Talus is one descriptor set.
class Boulders {
public:
    Boulders(const Device& device, const vulkan::Renderer& renderer, VkDescriptorSetLayout scene,
             const vulkan::Target& gBuffer, const vulkan::Target& shadowMap);

    /// Each inside its pass, after the frame's upload.
    void draw(VkCommandBuffer commands, const DescriptorSet& scene, const View& view) const;
    void drawShadows(VkCommandBuffer commands, const DescriptorSet& scene,
                     const Camera& cascade) const;

private:
    void drawWith(VkCommandBuffer commands, VkPipeline pipeline, const DescriptorSet& scene,
                  const Mat4& toClip) const;

    const Device& device_;
    const vulkan::Renderer& renderer_;
    HostBuffer mesh_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> surface_;
    Owned<VkPipeline> shadow_;
};

} // namespace talus::examples
