#pragma once

#include "device.h"

#include <vector>

namespace talus::vulkan {

using Spirv = std::span<const std::uint32_t>;

/// A pipeline for each kind of draw that has been asked for.
class Pipelines {
public:
    static Result<Pipelines> create(const Device& device,
                                    std::span<const VkDescriptorSetLayout> setLayouts);

    VkPipelineLayout layout() const { return layout_.get(); }

    Result<VkPipeline> get(const Device& device, const Pass& pass, DepthRange depth,
                           const Draw& draw);

private:
    struct Key {
        Target target;
        const std::uint32_t* fragmentShader;
        DepthRange depth;
        Program program;
        std::uint32_t variant;
        bool clockwise;
        bool twoSided;

        bool operator==(const Key&) const = default;
    };

    struct Entry {
        Key key;
        Owned<VkPipeline> pipeline;
    };

    Result<Owned<VkPipeline>> compile(const Device& device, const Key& key,
                                      Spirv fragmentShader) const;

    Owned<VkPipelineLayout> layout_;
    std::vector<Entry> entries_;
};

} // namespace talus::vulkan
