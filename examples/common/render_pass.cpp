#include "common/render_pass.h"

#include "common/resources.h"

#include <array>

namespace talus::examples {
namespace {

/// Orders the pass against other uses of its attachments, and against nothing else, so that it
/// cannot hide a barrier that is missing from what is drawn in it.
std::array<VkSubpassDependency, 2> attachmentDependencies() {
    constexpr VkPipelineStageFlags stages = VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                            VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT |
                                            VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
    constexpr VkAccessFlags reads =
        VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
    constexpr VkAccessFlags writes =
        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    return {{{.srcSubpass = VK_SUBPASS_EXTERNAL,
              .dstSubpass = 0,
              .srcStageMask = stages | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
              .dstStageMask = stages,
              .srcAccessMask = writes,
              .dstAccessMask = reads | writes},
             {.srcSubpass = 0,
              .dstSubpass = VK_SUBPASS_EXTERNAL,
              .srcStageMask = stages,
              .dstStageMask = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
              .srcAccessMask = writes,
              .dstAccessMask = VK_ACCESS_SHADER_READ_BIT}}};
}

Owned<VkRenderPass> createPass(const Device& device, const RenderPassDesc& desc) {
    constexpr VkImageLayout colorLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    constexpr VkImageLayout depthLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    const bool resolves = desc.samples != VK_SAMPLE_COUNT_1_BIT;

    std::vector<VkAttachmentDescription> attachments;
    const auto attach = [&](VkFormat format, VkSampleCountFlagBits samples, VkImageLayout during,
                            VkImageLayout after) {
        attachments.push_back({.format = format,
                               .samples = samples,
                               .loadOp = samples == desc.samples ? VK_ATTACHMENT_LOAD_OP_CLEAR
                                                                 : VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                               .storeOp = samples == VK_SAMPLE_COUNT_1_BIT
                                              ? VK_ATTACHMENT_STORE_OP_STORE
                                              : VK_ATTACHMENT_STORE_OP_DONT_CARE,
                               .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                               .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                               .finalLayout = after});
        return VkAttachmentReference{static_cast<std::uint32_t>(attachments.size() - 1), during};
    };

    const VkAttachmentReference color = attach(desc.colorFormat, desc.samples, colorLayout,
                                               resolves ? colorLayout : desc.finalLayout);
    VkSubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    VkAttachmentReference depth{};
    if (desc.depthFormat != VK_FORMAT_UNDEFINED) {
        depth = attach(desc.depthFormat, desc.samples, depthLayout, depthLayout);
        subpass.pDepthStencilAttachment = &depth;
    }
    VkAttachmentReference resolved{};
    if (resolves) {
        resolved = attach(desc.colorFormat, VK_SAMPLE_COUNT_1_BIT, colorLayout, desc.finalLayout);
        subpass.pResolveAttachments = &resolved;
    }

    const auto dependencies = attachmentDependencies();
    return device.create(device.vkCreateRenderPass, device.vkDestroyRenderPass,
                         {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                          .attachmentCount = static_cast<std::uint32_t>(attachments.size()),
                          .pAttachments = attachments.data(),
                          .subpassCount = 1,
                          .pSubpasses = &subpass,
                          .dependencyCount = static_cast<std::uint32_t>(dependencies.size()),
                          .pDependencies = dependencies.data()});
}

} // namespace

RenderPass::RenderPass(const Device& device, const RenderPassDesc& desc)
    : device_(&device), desc_(desc), pass_(createPass(device, desc)) {}

vulkan::Target RenderPass::target() const {
    return {.renderPass = pass_,
            .colorFormats = {desc_.colorFormat},
            .depthFormat = desc_.depthFormat,
            .samples = desc_.samples};
}

Owned<VkFramebuffer> RenderPass::createFramebuffer(IVec2 size,
                                                   std::span<const VkImageView> views) const {
    return device_->create(device_->vkCreateFramebuffer, device_->vkDestroyFramebuffer,
                           {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                            .renderPass = pass_,
                            .attachmentCount = static_cast<std::uint32_t>(views.size()),
                            .pAttachments = views.data(),
                            .width = toExtent(size).width,
                            .height = toExtent(size).height,
                            .layers = 1});
}

void RenderPass::begin(VkCommandBuffer commands, VkFramebuffer framebuffer, IVec2 size,
                       DepthRange depth) const {
    const float farthest = depth == DepthRange::OneToZero ? 0.0f : 1.0f;
    const std::array clears{VkClearValue{.color = {}}, VkClearValue{.depthStencil = {farthest, 0}}};
    const VkRect2D area{.extent = toExtent(size)};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pass_,
                                     .framebuffer = framebuffer,
                                     .renderArea = area,
                                     .clearValueCount =
                                         desc_.depthFormat == VK_FORMAT_UNDEFINED ? 1U : 2U,
                                     .pClearValues = clears.data()};
    device_->vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);

    const VkViewport viewport{.width = Vec2(size).x, .height = Vec2(size).y, .maxDepth = 1};
    device_->vkCmdSetViewport(commands, 0, 1, &viewport);
    device_->vkCmdSetScissor(commands, 0, 1, &area);
}

void RenderPass::end(VkCommandBuffer commands) const {
    device_->vkCmdEndRenderPass(commands);
}

} // namespace talus::examples
