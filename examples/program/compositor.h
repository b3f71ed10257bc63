#pragma once

#include "common/vulkan/pipeline.h"
#include "common/vulkan/resources.h"
#include "program/compositor_constants.h"

namespace talus::examples {

/// Turns the linear colour that Talus drew into what a screen shows: it adds the sky behind it,
/// maps its tones and encodes it as sRGB. Albedo is only encoded, and normals are left as they are.
class Compositor {
public:
    /// The target has the scene's size, and a UNORM format.
    Compositor(const Device& device, const vulkan::Target& target);

    /// Not while a draw is in flight.
    void setScene(const GpuImage& scene);

    void draw(VkCommandBuffer commands, const CompositorConstants& constants) const;

private:
    const Device& device_;
    DescriptorSet scene_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
};

} // namespace talus::examples
