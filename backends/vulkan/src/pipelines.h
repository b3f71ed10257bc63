#pragma once

#include "device.h"

#include <array>

namespace talus::vulkan {

/// What stands behind a Pass: its layout, and a pipeline for each shading that it has met.
class Pipelines {
public:
    /// `ownSets` are the layouts that follow the host's.
    static Result<std::shared_ptr<Pipelines>>
    create(std::shared_ptr<const Device> device, const PassDesc& desc,
           std::span<const VkDescriptorSetLayout> ownSets);

    const Device& device() const { return *device_; }
    const std::string& name() const { return name_; }
    Show show() const { return show_; }
    VkPipelineLayout layout() const { return layout_.get(); }
    std::uint32_t firstOwnSet() const { return firstOwnSet_; }

    /// Compiles those that are missing. Afterwards `get` makes do with them.
    Result<> prepare(std::vector<Shading> shadings, DepthRange depth, const Hooks& hooks);

    Result<VkPipeline> get(const Shading& shading, DepthRange depth);

private:
    /// The pipelines for one direction of depth.
    struct Family {
        std::vector<Shading> shadings;
        std::vector<Owned<VkPipeline>> pipelines; ///< In the same order.
        bool prepared = false;
    };

    Family& familyOf(DepthRange depth) { return families_[depth == DepthRange::OneToZero ? 1 : 0]; }
    Result<> loadShaders(const PassDesc& desc);
    Result<Owned<VkPipeline>> compile(const Shading& shading, DepthRange depth) const;

    std::shared_ptr<const Device> device_;
    std::string name_;
    Target target_;
    Show show_ = Show::Lit;
    std::uint32_t firstOwnSet_ = 0;
    VkPipelineRasterizationStateCreateInfo rasterization_{};
    VkPipelineDepthStencilStateCreateInfo depthStencil_{};
    std::vector<VkPipelineColorBlendAttachmentState> blending_;
    std::vector<VkDynamicState> dynamicStates_;

    Owned<VkPipelineLayout> layout_;
    std::array<Owned<VkShaderModule>, 2> vertexShaders_; ///< By Program.
    Owned<VkShaderModule> fragmentShader_;
    std::array<Family, 2> families_;
};

} // namespace talus::vulkan
