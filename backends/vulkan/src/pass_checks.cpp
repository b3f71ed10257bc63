#include "pass_checks.h"

#include "spirv.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace talus::vulkan {
namespace {

using std::to_string;

Error mistake(std::string message) {
    return {ErrorCode::InvalidArgument, std::move(message)};
}

Result<> checkAttachments(const PassDesc& desc) {
    const Target& target = desc.target;
    const std::size_t colors = target.colorFormats.size();
    if (colors == 0 && target.depthFormat == VK_FORMAT_UNDEFINED)
        return mistake("its target needs a colour or a depth format");
    if (desc.stencil && target.stencilFormat == VK_FORMAT_UNDEFINED)
        return mistake("it has a stencil state, but its target has no stencil format");
    if (target.stencilFormat != VK_FORMAT_UNDEFINED && target.depthFormat != VK_FORMAT_UNDEFINED &&
        target.stencilFormat != target.depthFormat)
        return mistake("its target's depth and stencil formats must be the same");
    if (!std::has_single_bit(static_cast<unsigned>(target.samples)))
        return mistake("its target's sample count must be a power of two");
    if (!desc.blending.empty() && desc.blending.size() != colors)
        return mistake("it has " + to_string(desc.blending.size()) + " blend states for " +
                       to_string(colors) + " colour attachments");

    if (colors < 2 || !desc.fragmentShader.empty() || desc.show == Show::Depth)
        return {};
    for (std::size_t index = 1; index < colors; ++index)
        if (target.colorFormats[index] != VK_FORMAT_UNDEFINED &&
            (desc.blending.empty() || desc.blending[index].colorWriteMask != 0))
            return mistake("the default shader writes only colour attachment 0, so give a fragment "
                           "shader, or blend states that mask the others");
    return {};
}

Result<> checkShader(const PassDesc& desc) {
    if (desc.fragmentShader.empty())
        return {};
    if (!isSpirv(desc.fragmentShader))
        return mistake("its fragment shader is not SPIR-V, or is cut short");
    if (const std::optional<std::uint32_t> set = talusSetOf(desc.fragmentShader);
        set && *set != desc.setLayouts.size())
        return mistake("its fragment shader has TALUS_SET " + to_string(*set) +
                       ", but that must be the count of the host's set layouts, which is " +
                       to_string(desc.setLayouts.size()));
    return {};
}

Result<> checkDynamicStates(const PassDesc& desc) {
    for (const VkDynamicState state : desc.dynamicStates)
        if (state == VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT_EXT ||
            state == VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT_EXT)
            return mistake("it has one viewport and one scissor, so their count cannot be dynamic");
    return {};
}

Result<> checkFeatures(const RendererDesc& enabled, const PassDesc& desc) {
    const auto lacks = [](const char* option, const char* feature) {
        return Error{ErrorCode::Unsupported, std::string(option) + " needs " + feature +
                                                 ", which RendererDesc does not list as enabled"};
    };
    const auto differsFromFirst = [&](const VkPipelineColorBlendAttachmentState& state) {
        return std::memcmp(&state, desc.blending.data(), sizeof state) != 0;
    };
    if (desc.target.renderPass == VK_NULL_HANDLE && !enabled.dynamicRendering)
        return lacks("a target with no render pass", "dynamicRendering");
    if (desc.depthClamp && enabled.features.depthClamp == VK_FALSE)
        return lacks("clamping depth", "depthClamp");
    if (desc.depthBias && desc.depthBias->clamp != 0 && enabled.features.depthBiasClamp == VK_FALSE)
        return lacks("clamping the depth bias", "depthBiasClamp");
    if (std::ranges::any_of(desc.blending, differsFromFirst) &&
        enabled.features.independentBlend == VK_FALSE)
        return lacks("a blend state that differs from the first", "independentBlend");
    return {};
}

Result<> checkLimits(const VkPhysicalDeviceLimits& limits, const PassDesc& desc) {
    const auto within = [](std::size_t count, const char* what, std::uint32_t limit,
                           const char* name) -> Result<> {
        if (count <= limit)
            return {};
        return Error{ErrorCode::LimitExceeded, "it needs " + to_string(count) + what +
                                                   ", past the device's " + name + " of " +
                                                   to_string(limit)};
    };
    const Target& target = desc.target;
    TALUS_TRY(within(desc.setLayouts.size() + 2, " descriptor sets, with the two of Talus",
                     limits.maxBoundDescriptorSets, "maxBoundDescriptorSets"));
    TALUS_TRY(within(target.colorFormats.size(), " colour attachments", limits.maxColorAttachments,
                     "maxColorAttachments"));
    for (const VkPushConstantRange& range : desc.pushConstants)
        TALUS_TRY(within(std::size_t{range.offset} + range.size, " bytes of push constants",
                         limits.maxPushConstantsSize, "maxPushConstantsSize"));

    const auto samples = static_cast<VkSampleCountFlags>(target.samples);
    if ((!target.colorFormats.empty() && (limits.framebufferColorSampleCounts & samples) == 0) ||
        (target.depthFormat != VK_FORMAT_UNDEFINED &&
         (limits.framebufferDepthSampleCounts & samples) == 0))
        return Error{ErrorCode::LimitExceeded,
                     "the device cannot draw with " + to_string(samples) + " samples a pixel"};
    return {};
}

} // namespace

Result<> checkPass(const Device& device, const PassDesc& desc) {
    for (const Result<>& checked :
         {checkAttachments(desc), checkShader(desc), checkDynamicStates(desc),
          checkFeatures(device.desc, desc), checkLimits(device.limits, desc)})
        if (!checked)
            return Error{checked.error().code,
                         "the pass \"" + desc.name + "\": " + checked.error().message};
    return {};
}

} // namespace talus::vulkan
