#pragma once

#include "common/vulkan/pipeline.h"
#include "common/vulkan/resources.h"
#include "deferred/world.h"

namespace talus::examples {

/// Works out craters in the hilltop with a compute shader, and hands them to Talus.
class CraterDigger {
public:
    CraterDigger(const Device& device, vulkan::Renderer& renderer);

    /// Shaders read heights only as finely as the frame's views draw them. This view, which is
    /// never drawn, asks for the finest around a crater.
    static View closeUp(const CraterShape& crater);

    /// Outside any pass, after an upload that had the close-up and left nothing pending. The centre
    /// lies on a sample.
    void dig(VkCommandBuffer commands, const World& world, const CraterShape& crater);

private:
    const Device& device_;
    vulkan::Renderer& renderer_;
    GpuImage image_;
    DescriptorSet set_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
};

} // namespace talus::examples
