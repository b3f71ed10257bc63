#pragma once

#include "common/pipeline.h"
#include "common/resources.h"

namespace talus::examples {

/// Boulders with a mesh and a pipeline of the host's own. All they need of Talus is one set.
class Rocks {
public:
    /// `blendLength` is how far the ground climbs up a rock of radius 1, in metres.
    Rocks(const Device& device, const vulkan::Renderer& renderer, float blendLength);

    /// Inside the terrain's pass, after the frame's upload. Every call has the same target.
    void draw(VkCommandBuffer commands, const vulkan::Target& target, const Camera& camera);

private:
    const Device& device_;
    const vulkan::Renderer& renderer_;
    float blendLength_;
    HostBuffer mesh_;
    DescriptorSet hostSet_; ///< Holds the place where a game would bind its own textures.
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
};

} // namespace talus::examples
