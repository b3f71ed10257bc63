#include "program/compositor.h"

#include <compositor.frag.h>
#include <compositor.vert.h>

#include <array>

namespace talus::examples {

Compositor::Compositor(const Device& device, const vulkan::Target& target)
    : device_(device),
      scene_(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      layout_(
          createPipelineLayout(device, std::array{scene_.layout()}, sizeof(CompositorConstants))),
      pipeline_(createGraphicsPipeline(device, {.target = target,
                                                .layout = layout_,
                                                .vertexShader = compositor_vert,
                                                .fragmentShader = compositor_frag})) {}

void Compositor::setScene(const GpuImage& scene) {
    scene_.setImage(0, scene.view());
}

void Compositor::draw(VkCommandBuffer commands, const CompositorConstants& constants) const {
    device_.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    scene_.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_);
    device_.vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_ALL, 0, sizeof(constants),
                               &constants);
    device_.vkCmdDraw(commands, 3, 1, 0, 0);
}

} // namespace talus::examples
