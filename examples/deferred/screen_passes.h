#pragma once

#include "common/vulkan/offscreen.h"
#include "deferred/targets.h"

#include <array>

namespace talus::examples {

/// From the G-buffer to the finished picture. Nothing here calls Talus.
class ScreenPasses {
public:
    /// `scene` and `shadows` give the layouts of the sets that are passed later.
    ScreenPasses(const Device& device, const Attachments& gBuffer, const GpuImage& stencil,
                 const DescriptorSet& scene, const DescriptorSet& shadows);

    void light(VkCommandBuffer commands, const DescriptorSet& scene,
               const DescriptorSet& shadows) const;
    void antialias(VkCommandBuffer commands, const DescriptorSet& scene);

    /// Waits for the last frame.
    Picture picture() const;

private:
    /// Frames write to each of two in turn, and read the other.
    struct History {
        Attachments attachments;
        DescriptorSet inputs;
    };

    void coverScreen(VkCommandBuffer commands, VkPipeline pipeline, VkPipelineLayout layout,
                     const DescriptorSet& scene, const DescriptorSet& inputs) const;

    const Device& device_;
    DescriptorSet gBuffer_;
    Attachments lit_;
    std::array<History, 2> histories_;
    std::size_t newest_ = 0;
    Owned<VkPipelineLayout> lightLayout_;
    Owned<VkPipelineLayout> antialiasLayout_;
    Owned<VkPipeline> light_;
    Owned<VkPipeline> sky_;
    Owned<VkPipeline> antialias_;
};

} // namespace talus::examples
