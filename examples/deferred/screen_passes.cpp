#include "deferred/screen_passes.h"

#include <antialias.frag.h>
#include <glm/packing.hpp>
#include <light.frag.h>
#include <screen.vert.h>
#include <sky.frag.h>

namespace talus::examples {
namespace {

constexpr VkDescriptorType texture = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
constexpr VkFormat halves = VK_FORMAT_R16G16B16A16_SFLOAT;

} // namespace

ScreenPasses::ScreenPasses(const Device& device, const Attachments& gBuffer,
                           const GpuImage& stencil, const DescriptorSet& scene,
                           const DescriptorSet& shadows)
    : device_(device),
      gBuffer_(device, {texture, texture, texture, texture}),
      lit_(device, gBuffer.size(), {halves}, &stencil, VK_ATTACHMENT_LOAD_OP_LOAD),
      histories_{{{{device, gBuffer.size(), {halves}}, {device, {texture, texture}}},
                  {{device, gBuffer.size(), {halves}}, {device, {texture, texture}}}}},
      lightLayout_(createPipelineLayout(
          device, std::array{scene.layout(), gBuffer_.layout(), shadows.layout()})),
      antialiasLayout_(createPipelineLayout(
          device, std::array{scene.layout(), gBuffer_.layout(), histories_[0].inputs.layout()})),
      light_(createGraphicsPipeline(device, {.target = lit_.target(),
                                             .layout = lightLayout_,
                                             .vertexShader = screen_vert,
                                             .fragmentShader = light_frag,
                                             .stencil = whereSolid})),
      sky_(createGraphicsPipeline(device, {.target = lit_.target(),
                                           .layout = lightLayout_,
                                           .vertexShader = screen_vert,
                                           .fragmentShader = sky_frag,
                                           .stencil = whereEmpty})),
      antialias_(createGraphicsPipeline(device, {histories_[0].attachments.target(),
                                                 antialiasLayout_, screen_vert, antialias_frag})) {
    for (std::uint32_t binding = 0; binding < 4; ++binding)
        gBuffer_.setImage(binding, gBuffer.image(binding).view());
    for (std::size_t index = 0; index < 2; ++index) {
        histories_[index].inputs.setImage(0, lit_.image().view());
        histories_[index].inputs.setImage(1, histories_[1 - index].attachments.image().view());
    }
}

void ScreenPasses::light(VkCommandBuffer commands, const DescriptorSet& scene,
                         const DescriptorSet& shadows) const {
    lit_.begin(commands);
    coverScreen(commands, light_, lightLayout_, scene, shadows);
    coverScreen(commands, sky_, lightLayout_, scene, shadows);
    lit_.end(commands);
}

void ScreenPasses::antialias(VkCommandBuffer commands, const DescriptorSet& scene) {
    newest_ = 1 - newest_;
    const History& history = histories_[newest_];
    history.attachments.begin(commands);
    coverScreen(commands, antialias_, antialiasLayout_, scene, history.inputs);
    history.attachments.end(commands);
}

Picture ScreenPasses::picture() const {
    const HostBuffer texels = histories_[newest_].attachments.image().download(
        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, sizeof(glm::uvec2));
    Picture picture{.size = lit_.size()};
    for (const glm::uvec2& texel : texels.content<const glm::uvec2>())
        picture.color.emplace_back(glm::unpackHalf2x16(texel.x), glm::unpackHalf2x16(texel.y));
    return picture;
}

void ScreenPasses::coverScreen(VkCommandBuffer commands, VkPipeline pipeline,
                               VkPipelineLayout layout, const DescriptorSet& scene,
                               const DescriptorSet& inputs) const {
    const std::array sets{scene.handle(), gBuffer_.handle(), inputs.handle()};
    device_.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    device_.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 3,
                                    sets.data(), 0, nullptr);
    device_.vkCmdDraw(commands, 3, 1, 0, 0);
}

} // namespace talus::examples
