#include "descriptors.h"

#include <algorithm>

namespace talus::vulkan {
namespace {

constexpr VkDescriptorType textureType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
constexpr VkDescriptorType uniformType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
constexpr VkShaderStageFlags drawingStages =
    VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

Result<> createLayout(const Device& device, const char* name,
                      std::span<const VkDescriptorSetLayoutBinding> bindings,
                      Owned<VkDescriptorSetLayout>& layout) {
    const VkDescriptorSetLayoutCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = countOf(bindings),
        .pBindings = bindings.data()};
    layout = {device, VK_OBJECT_TYPE_DESCRIPTOR_SET_LAYOUT, device.vkDestroyDescriptorSetLayout};
    return layout.make(name, device.vkCreateDescriptorSetLayout, &info);
}

} // namespace

Result<Descriptors> Descriptors::create(const Device& device) {
    Descriptors descriptors;
    for (const Sampling sampling : {Sampling::Fetch, Sampling::Linear, Sampling::Tiled})
        TALUS_TRY(descriptors.createSampler(device, sampling));
    TALUS_TRY(descriptors.createLayouts(device));
    return descriptors;
}

Result<> Descriptors::createSampler(const Device& device, Sampling sampling) {
    const bool tiled = sampling == Sampling::Tiled;
    const VkFilter filter = sampling == Sampling::Fetch ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    const VkSamplerAddressMode address =
        tiled ? VK_SAMPLER_ADDRESS_MODE_REPEAT : VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = tiled ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = address,
        .addressModeV = address,
        .addressModeW = address,
        .anisotropyEnable =
            tiled && device.desc.anisotropy > 1 ? device.desc.features.samplerAnisotropy : VK_FALSE,
        .maxAnisotropy = std::min(device.desc.anisotropy, device.limits.maxSamplerAnisotropy),
        .maxLod = tiled ? VK_LOD_CLAMP_NONE : 0.0f,
    };
    Owned<VkSampler>& sampler = samplers_[static_cast<std::size_t>(sampling)];
    sampler = {device, VK_OBJECT_TYPE_SAMPLER, device.vkDestroySampler};
    return sampler.make(tiled ? "layer sampler" : "page sampler", device.vkCreateSampler, &info);
}

Result<> Descriptors::createLayouts(const Device& device) {
    std::array<VkDescriptorSetLayoutBinding, textureCount> textures{};
    for (std::uint32_t binding = 0; binding < textureCount; ++binding)
        textures[binding] = {binding, textureType, 1, drawingStages | VK_SHADER_STAGE_COMPUTE_BIT};
    TALUS_TRY(createLayout(device, "texture set layout", textures, textureLayout_));
    const VkDescriptorSetLayoutBinding uniforms{0, uniformType, 1, drawingStages};
    return createLayout(device, "uniform set layout", {&uniforms, 1}, uniformLayout_);
}

Result<> Descriptors::refresh(const Device& device, const Resources& resources, FrameClock& clock) {
    const auto isMissing = [](const Resources::Texture& it) { return !it.image.memory; };
    if (isCurrent(resources) || std::ranges::any_of(resources.textures(), isMissing))
        return {};
    sets_ = {}; // They name resources that are on their way out.

    // A pool of their own cannot run out or fragment, and takes the sets with it.
    const std::array sizes{VkDescriptorPoolSize{textureType, textureCount},
                           VkDescriptorPoolSize{uniformType, 1}};
    const VkDescriptorPoolCreateInfo poolInfo{.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = 2,
                                              .poolSizeCount = sizes.size(),
                                              .pPoolSizes = sizes.data()};
    clock.retire(std::exchange(
        pool_, {device, VK_OBJECT_TYPE_DESCRIPTOR_POOL, device.vkDestroyDescriptorPool}));
    TALUS_TRY(pool_.make("descriptor pool", device.vkCreateDescriptorPool, &poolInfo));

    const std::array<VkDescriptorSetLayout, 2> setLayouts = layouts();
    const VkDescriptorSetAllocateInfo setInfo{.sType =
                                                  VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = pool_.get(),
                                              .descriptorSetCount = setLayouts.size(),
                                              .pSetLayouts = setLayouts.data()};
    TALUS_TRY(check(device.vkAllocateDescriptorSets(device.desc.device, &setInfo, sets_.data()),
                    "allocate descriptor sets"));
    device.name(VK_OBJECT_TYPE_DESCRIPTOR_SET, std::bit_cast<std::uint64_t>(sets_[0]), "textures");
    device.name(VK_OBJECT_TYPE_DESCRIPTOR_SET, std::bit_cast<std::uint64_t>(sets_[1]), "uniforms");
    write(device, resources);
    generation_ = resources.generation();
    return {};
}

void Descriptors::write(const Device& device, const Resources& resources) const {
    std::array<VkDescriptorImageInfo, textureCount> images{};
    std::ranges::transform(resources.textures(), images.begin(), [&](const Resources::Texture& it) {
        return VkDescriptorImageInfo{samplers_[static_cast<std::size_t>(it.desc.sampling)].get(),
                                     it.view.get(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    });
    const VkDescriptorBufferInfo uniforms{resources.buffer(BufferKind::Uniforms), 0,
                                          drawUniformBytes};
    // A write of several descriptors runs on through the bindings that follow.
    const std::array writes{VkWriteDescriptorSet{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                 .dstSet = sets_[0],
                                                 .descriptorCount = textureCount,
                                                 .descriptorType = textureType,
                                                 .pImageInfo = images.data()},
                            VkWriteDescriptorSet{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                                 .dstSet = sets_[1],
                                                 .descriptorCount = 1,
                                                 .descriptorType = uniformType,
                                                 .pBufferInfo = &uniforms}};
    // There are no uniforms until something has been in view.
    device.vkUpdateDescriptorSets(device.desc.device, uniforms.buffer != VK_NULL_HANDLE ? 2 : 1,
                                  writes.data(), 0, nullptr);
}

} // namespace talus::vulkan
