#include "common/vulkan/shadow_maps.h"

#include "common/failure.h"

namespace talus::examples {
namespace {

constexpr VkFormat atlasFormat = VK_FORMAT_D32_SFLOAT;

Owned<VkSampler> createComparingSampler(const Device& device) {
    return device.create(device.vkCreateSampler, device.vkDestroySampler,
                         {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                          .magFilter = VK_FILTER_LINEAR,
                          .minFilter = VK_FILTER_LINEAR,
                          .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                          .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                          .compareEnable = VK_TRUE,
                          .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL});
}

/// Only a face that is turned to the sun can speckle itself, so only those are pushed away. The
/// others stay where they are, and keep shadows attached to what casts them.
std::array<vulkan::Pass, 2> createSides(const vulkan::Renderer& renderer,
                                        const vulkan::Target& target) {
    const vulkan::Pass sunny = orThrow(renderer.createPass(
        {.name = "shadows", .target = target, .depthBias = {{.slope = -sunnySlopeBias}}}));
    return {sunny, orThrow(renderer.createPass(
                       {.name = "shadows, back faces", .target = target, .faces = Faces::Back}))};
}

} // namespace

ShadowMaps::ShadowMaps(const Device& device, vulkan::Renderer& renderer, int mapSize)
    : device_(device),
      renderer_(renderer),
      pass_(device, {.colorFormat = VK_FORMAT_UNDEFINED, .depthFormat = atlasFormat}),
      atlas_(device,
             {.size = atlasSize(mapSize),
              .format = atlasFormat,
              .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}),
      framebuffer_(pass_.createFramebuffer(atlas_.desc().size, std::array{atlas_.view()})),
      sampler_(createComparingSampler(device)),
      block_(device, sizeof(ShadowBlock),
             VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT),
      set_(device, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      sides_(createSides(renderer, pass_.target())) {
    set_.setBuffer(0, block_.handle());
    set_.setImage(1, atlas_.view(), sampler_);
}

Result<> ShadowMaps::prepare() {
    const Result<> first = renderer_.prepare(sides_[0], DepthRange::OneToZero);
    return first ? renderer_.prepare(sides_[1], DepthRange::OneToZero) : first;
}

Result<> ShadowMaps::draw(VkCommandBuffer commands, const Cascades& cascades, std::size_t firstView,
                          const DrawCasters& drawCasters) {
    updateBlock(commands, cascades.block);

    Result<> drawn;
    pass_.begin(commands, framebuffer_, atlas_.desc().size);
    for (std::size_t i = 0; i < cascades.views.size() && drawn; ++i) {
        pass_.setViewport(commands, atlasTile(i, mapSize()));
        for (const vulkan::Pass& side : sides_) {
            if (drawn) {
                drawn = renderer_.draw(commands, side, firstView + i);
            }
        }
        if (drawCasters) {
            drawCasters(commands, cascades.views[i].camera);
        }
    }
    pass_.end(commands);
    return drawn;
}

void ShadowMaps::updateBlock(VkCommandBuffer commands, const ShadowBlock& block) const {
    constexpr VkPipelineStageFlags readers = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    constexpr VkPipelineStageFlags writer = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const auto barrier = [&](VkPipelineStageFlags from, VkPipelineStageFlags to,
                             VkAccessFlags access) {
        const VkBufferMemoryBarrier buffer{.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                           .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                           .dstAccessMask = access,
                                           .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                           .buffer = block_.handle(),
                                           .size = VK_WHOLE_SIZE};
        device_.vkCmdPipelineBarrier(commands, from, to, 0, 0, nullptr, 1, &buffer, 0, nullptr);
    };
    barrier(readers | writer, writer, VK_ACCESS_TRANSFER_WRITE_BIT);
    device_.vkCmdUpdateBuffer(commands, block_.handle(), 0, sizeof(block), &block);
    barrier(writer, readers, VK_ACCESS_UNIFORM_READ_BIT);
}

} // namespace talus::examples
