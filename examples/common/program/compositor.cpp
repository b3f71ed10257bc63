#include "common/program/compositor.h"

#include <compositor.frag.h>
#include <compositor.vert.h>

#include <array>

namespace talus::examples {
namespace {

using glm::vec4;
#include "common/program/compositor_constants.glsl"

int finishFor(Show show) {
    switch (show) {
    case Show::Albedo: return finishSrgb;
    case Show::Normal: return finishNone;
    default: return finishPhotograph;
    }
}

} // namespace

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
    size_ = scene.desc().size;
}

void Compositor::draw(VkCommandBuffer commands, Show show, const Viewpoint& viewpoint,
                      const Lighting& lighting) const {
    const Basis basis = basisOf(viewpoint);
    const DVec2 tangents = halfTangents(viewpoint, size_);
    const CompositorConstants constants{.forward = vec4(basis.forward, 0),
                                        .right = vec4(basis.right * tangents.x, 0),
                                        .down = vec4(basis.up * -tangents.y, 0),
                                        .sunDirection = vec4(lighting.sunDirection.value(), 0),
                                        .sunColor = vec4(lighting.sunColor, 0),
                                        .hazeColor = vec4(lighting.hazeColor, 0),
                                        .finish = finishFor(show)};

    device_.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    scene_.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_);
    device_.vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_ALL, 0, sizeof(constants),
                               &constants);
    device_.vkCmdDraw(commands, 3, 1, 0, 0);
}

} // namespace talus::examples
