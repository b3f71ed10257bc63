#include "common/vulkan/render_pass.h"

#include "common/vulkan/resources.h"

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
    const bool hasColor = desc.colorFormat != VK_FORMAT_UNDEFINED;
    const bool resolves = hasColor && desc.samples != VK_SAMPLE_COUNT_1_BIT;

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

    VkAttachmentReference color{};
    if (hasColor) {
        color = attach(desc.colorFormat, desc.samples, colorLayout,
                       resolves ? colorLayout : desc.finalLayout);
    }
    VkSubpassDescription subpass{.colorAttachmentCount = hasColor ? 1U : 0U,
                                 .pColorAttachments = &color};
    VkAttachmentReference depth{};
    if (desc.depthFormat != VK_FORMAT_UNDEFINED) {
        depth = attach(desc.depthFormat, desc.samples, depthLayout,
                       hasColor ? depthLayout : desc.finalLayout);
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
    vulkan::Target target{
        .renderPass = pass_, .depthFormat = desc_.depthFormat, .samples = desc_.samples};
    if (desc_.colorFormat != VK_FORMAT_UNDEFINED) {
        target.colorFormats.push_back(desc_.colorFormat);
    }
    return target;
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
    const VkClearValue noDepth{.depthStencil = {farthest, 0}};
    const std::array clears{
        desc_.colorFormat == VK_FORMAT_UNDEFINED ? noDepth : VkClearValue{.color = {}}, noDepth};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = pass_,
                                     .framebuffer = framebuffer,
                                     .renderArea = {.extent = toExtent(size)},
                                     .clearValueCount =
                                         desc_.colorFormat == VK_FORMAT_UNDEFINED ||
                                                 desc_.depthFormat == VK_FORMAT_UNDEFINED
                                             ? 1U
                                             : 2U,
                                     .pClearValues = clears.data()};
    device_->vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    setViewport(commands, {.size = size});
}

void RenderPass::setViewport(VkCommandBuffer commands, const Rect& area) const {
    const Vec2 corner(area.corner);
    const Vec2 size(area.size);
    const VkViewport viewport{corner.x, corner.y, size.x, size.y, 0, 1};
    const VkRect2D scissor{{area.corner.x, area.corner.y}, toExtent(area.size)};
    device_->vkCmdSetViewport(commands, 0, 1, &viewport);
    device_->vkCmdSetScissor(commands, 0, 1, &scissor);
}

void RenderPass::end(VkCommandBuffer commands) const {
    device_->vkCmdEndRenderPass(commands);
}

} // namespace talus::examples
