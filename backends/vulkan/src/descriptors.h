#pragma once

#include "resources.h"

namespace talus::vulkan {

/// Two sets: the textures, which the host's shaders may bind too, and a draw's uniforms. A set is
/// never updated: when a resource is replaced, so are the sets.
class Descriptors {
public:
    static Result<Descriptors> create(const Device& device);

    std::array<VkDescriptorSetLayout, 2> layouts() const {
        return {textureLayout_.get(), uniformLayout_.get()};
    }
    const std::array<VkDescriptorSet, 2>& sets() const { return sets_; }

    /// Whether the sets refer to the resources as they now are.
    bool isCurrent(const Resources& resources) const {
        return generation_ == resources.generation();
    }

    Result<> refresh(const Device& device, const Resources& resources, FrameClock& clock);

private:
    Result<> createSampler(const Device& device, Sampling sampling);
    Result<> createLayouts(const Device& device);
    void write(const Device& device, const Resources& resources) const;

    std::array<Owned<VkSampler>, 3> samplers_; ///< By Sampling.
    Owned<VkDescriptorSetLayout> textureLayout_;
    Owned<VkDescriptorSetLayout> uniformLayout_;
    Owned<VkDescriptorPool> pool_;
    std::array<VkDescriptorSet, 2> sets_{};
    std::uint64_t generation_ = 0;
};

} // namespace talus::vulkan
