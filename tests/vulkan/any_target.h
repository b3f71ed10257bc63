#pragma once

// The attachments of a host, with any of the options that a Target has.

#include "vulkan/vulkan_test.h"

#include <glm/packing.hpp>

namespace talus::test {

struct TargetOptions {
    bool dynamicRendering = false;
    VkFormat color = VK_FORMAT_UNDEFINED; ///< RGBA8 sRGB, BGRA8 UNORM or RGBA16F.
    VkFormat depth = VK_FORMAT_UNDEFINED;
    bool multisampled = false;
    bool reversedDepth = false;
    bool flippedViewport = false;
};

class AnyTarget {
public:
    AnyTarget(const examples::Device& device, const TargetOptions& options, IVec2 size)
        : device_(device), options_(options), size_(size) {
        constexpr VkImageUsageFlags colorUsage =
            VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
        std::vector<VkImageView> views;
        const auto attach = [&](const examples::GpuImageDesc& image) {
            views.push_back(images_.emplace_back(device, image).view());
        };
        attach({size, options.color, colorUsage, samples()});
        attach({size, options.depth, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT, samples()});
        if (options.multisampled)
            attach({size, options.color, colorUsage});
        if (!options.dynamicRendering) {
            pass_.emplace(device, examples::RenderPassDesc{options.color, colorLayout,
                                                           options.depth, samples()});
            framebuffer_ = pass_->createFramebuffer(size, views);
        }
    }

    vulkan::Target target() const {
        return {.renderPass = pass_ ? pass_->target().renderPass : VK_NULL_HANDLE,
                .colorFormats = {options_.color},
                .depthFormat = options_.depth,
                .stencilFormat = hasStencil() ? options_.depth : VK_FORMAT_UNDEFINED,
                .samples = samples(),
                .flippedViewport = options_.flippedViewport};
    }

    DepthRange depthRange() const {
        return options_.reversedDepth ? DepthRange::OneToZero : DepthRange::ZeroToOne;
    }

    void begin(VkCommandBuffer commands) const {
        const VkRect2D area{.extent = examples::toExtent(size_)};
        if (pass_)
            pass_->begin(commands, framebuffer_, size_, depthRange());
        else
            beginRendering(commands, area);
        const Vec2 size(size_);
        const VkViewport viewport = options_.flippedViewport
                                        ? VkViewport{0, size.y, size.x, -size.y, 0, 1}
                                        : VkViewport{0, 0, size.x, size.y, 0, 1};
        device_.vkCmdSetViewport(commands, 0, 1, &viewport);
        device_.vkCmdSetScissor(commands, 0, 1, &area);
    }

    void end(VkCommandBuffer commands) const {
        if (pass_)
            pass_->end(commands);
        else
            device_.vkCmdEndRendering(commands);
    }

    /// The colour, resolved and linear.
    Picture read() const {
        const bool halves = options_.color == VK_FORMAT_R16G16B16A16_SFLOAT;
        const examples::HostBuffer texels =
            images_[options_.multisampled ? 2 : 0].download(colorLayout, halves ? 8 : 4);
        const std::span<const std::uint32_t> words = texels.content<const std::uint32_t>();
        Picture picture{size_};
        for (std::size_t i = 0; i < words.size(); i += halves ? 2 : 1) {
            const Vec4 bytes = glm::unpackUnorm4x8(words[i]);
            if (halves)
                picture.color.emplace_back(glm::unpackHalf2x16(words[i]),
                                           glm::unpackHalf2x16(words[i + 1]));
            else if (options_.color == VK_FORMAT_B8G8R8A8_UNORM)
                picture.color.emplace_back(bytes.b, bytes.g, bytes.r, bytes.a);
            else
                picture.color.emplace_back(srgbToLinear(bytes.r), srgbToLinear(bytes.g),
                                           srgbToLinear(bytes.b), bytes.a);
        }
        return picture;
    }

private:
    static constexpr VkImageLayout colorLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    static constexpr VkImageLayout depthLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;

    bool hasStencil() const { return options_.depth == VK_FORMAT_D32_SFLOAT_S8_UINT; }
    VkSampleCountFlagBits samples() const {
        return options_.multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
    }

    void beginRendering(VkCommandBuffer commands, const VkRect2D& area) const {
        for (std::size_t i = 0; i < images_.size(); ++i)
            images_[i].transition(commands, VK_IMAGE_LAYOUT_UNDEFINED,
                                  i == 1 ? depthLayout : colorLayout);
        VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = images_[0].view(),
                                        .imageLayout = colorLayout,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR};
        if (options_.multisampled) {
            color.resolveMode = VK_RESOLVE_MODE_AVERAGE_BIT;
            color.resolveImageView = images_[2].view();
            color.resolveImageLayout = colorLayout;
        }
        const VkRenderingAttachmentInfo depth{
            .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = images_[1].view(),
            .imageLayout = depthLayout,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .clearValue = {.depthStencil = {options_.reversedDepth ? 0.0f : 1.0f, 0}}};
        const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                   .renderArea = area,
                                   .layerCount = 1,
                                   .colorAttachmentCount = 1,
                                   .pColorAttachments = &color,
                                   .pDepthAttachment = &depth,
                                   .pStencilAttachment = hasStencil() ? &depth : nullptr};
        device_.vkCmdBeginRendering(commands, &info);
    }

    const examples::Device& device_;
    TargetOptions options_;
    IVec2 size_;
    std::vector<examples::GpuImage> images_; ///< Colour, depth, and any resolved colour.
    std::optional<examples::RenderPass> pass_;
    examples::Owned<VkFramebuffer> framebuffer_;
};

} // namespace talus::test
