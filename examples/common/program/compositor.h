#pragma once

#include "common/camera.h"
#include "common/vulkan/pipeline.h"
#include "common/vulkan/resources.h"

namespace talus::examples {

/// Turns the linear colour that Talus drew into what a screen shows: it adds the sky behind it,
/// maps its tones and encodes it as sRGB. Albedo is only encoded, and normals are left as they are.
class Compositor {
public:
    /// The target has the scene's size, and a UNORM format.
    Compositor(const Device& device, const vulkan::Target& target);

    /// Not while a draw is in flight.
    void setScene(const GpuImage& scene);

    /// `lighting` has a sun direction.
    void draw(VkCommandBuffer commands, Show show, const Viewpoint& viewpoint,
              const Lighting& lighting) const;

private:
    const Device& device_;
    DescriptorSet scene_;
    IVec2 size_{1};
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
};

} // namespace talus::examples
