#pragma once

#include "device.h"

#include <talus/pipeline_set.h>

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
    Faces faces() const { return faces_; }
    VkPipelineLayout layout() const { return layout_.get(); }
    std::uint32_t firstOwnSet() const { return firstOwnSet_; }

    /// Compiles those that are missing. Afterwards `get` makes do with them.
    Result<> prepare(std::span<const Shading> shadings, DepthRange depth, const Hooks& hooks);

    Result<VkPipeline> get(const Shading& shading, DepthRange depth);

private:
    using Set = PipelineSet<Owned<VkPipeline>>;

    Set& setFor(DepthRange depth) { return sets_[depth == DepthRange::OneToZero ? 1 : 0]; }
    Result<> loadShaders(const PassDesc& desc);
    Result<Owned<VkPipeline>> compile(const Shading& shading, DepthRange depth) const;

    std::shared_ptr<const Device> device_;
    std::string name_;
    Target target_;
    Show show_ = Show::Lit;
    Faces faces_ = Faces::Front;
    std::uint32_t firstOwnSet_ = 0;
    VkPipelineRasterizationStateCreateInfo rasterization_{};
    VkPipelineDepthStencilStateCreateInfo depthStencil_{};
    std::vector<VkPipelineColorBlendAttachmentState> blending_;
    std::vector<VkDynamicState> dynamicStates_;

    Owned<VkPipelineLayout> layout_;
    std::array<Owned<VkShaderModule>, 2> vertexShaders_; ///< By Program.
    Owned<VkShaderModule> fragmentShader_;
    std::array<Set, 2> sets_; ///< For each direction of depth.
};

} // namespace talus::vulkan
