#include "deferred/crater.h"

#include "common/failure.h"

#include <crater.comp.h>

namespace talus::examples {
namespace {

constexpr int side = 96; ///< Samples.
constexpr int groupSide = 8;

} // namespace

CraterDigger::CraterDigger(const Device& device, vulkan::Renderer& renderer)
    : device_(device),
      renderer_(renderer),
      image_(device, {IVec2(side), VK_FORMAT_R32G32B32A32_SFLOAT,
                      VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}),
      set_(device, {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}),
      layout_(createPipelineLayout(
          device, std::array{set_.layout(), renderer.descriptorSetLayout()}, sizeof(CraterShape))),
      pipeline_(createComputePipeline(device, layout_, crater_comp)) {
    const VkDescriptorImageInfo image{.imageView = image_.view(),
                                      .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = set_.handle(),
                                     .descriptorCount = 1,
                                     .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                                     .pImageInfo = &image};
    device.vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
}

View CraterDigger::closeUp(const CraterShape& crater) {
    const DVec3 center(crater.center.x, 0, crater.center.y);
    const Viewpoint above{.eye = center + DVec3(0, 12, 0), .target = center, .fov = 60};
    return {.camera = perspectiveCamera(above, IVec2(side), DVec3(0)),
            .cellPixels = 0,
            .depthOnly = true};
}

void CraterDigger::dig(VkCommandBuffer commands, const World& world, const CraterShape& crater) {
    image_.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    const std::array sets{set_.handle(), orThrow(renderer_.descriptorSet())};
    device_.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    device_.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 2,
                                    sets.data(), 0, nullptr);
    device_.vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_ALL, 0, sizeof(crater), &crater);
    device_.vkCmdDispatch(commands, side / groupSide, side / groupSide, 1);

    const DVec3 middle = world.hilltop().toGrid({crater.center.x, 0, crater.center.y});
    const IVec2 corner = IVec2(glm::round(DVec2(middle.x, middle.z))) - side / 2;
    const vulkan::ImageRegion result{
        .image = image_.handle(), .format = image_.desc().format, .rect = {.size = IVec2(side)}};
    const into::Heights heights{.channel = Channel::Red};
    const into::LayerMask scorch{.layer = world.scorched, .channel = Channel::Green};
    orThrow(renderer_.readBack(commands, result, 0, {heights, corner}));
    orThrow(renderer_.readBack(commands, result, 0, {scorch, corner}));
}

} // namespace talus::examples
