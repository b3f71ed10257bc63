#pragma once

#include <talus/backend.h>
#include <talus/packing_check.h>

#include <vulkan/vulkan_core.h>

namespace talus::vulkan {

/// What the renderer borrows. All of it must outlive the renderer.
struct RendererDesc {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    PFN_vkGetInstanceProcAddr getInstanceProcAddr = nullptr; ///< Talus does not link the loader.
    VkPipelineCache pipelineCache = VK_NULL_HANDLE;

    /// When frame n is uploaded, the GPU has finished frame n - framesInFlight. At least 1.
    std::uint32_t framesInFlight = 2;

    /// For layer maps. Above 1 only if the host has enabled samplerAnisotropy.
    float anisotropy = 1;

    /// Whether the host's compute shaders sample terrains. The queue must then support compute.
    bool computeAccess = false;

    /// Holds the renderer below the device's own limits.
    std::optional<BackendLimits> limits{};

    RendererSettings settings{};
};

/// The host's pass, as far as a pipeline has to know it.
struct Target {
    /// Null for dynamic rendering, which the host must have enabled.
    VkRenderPass renderPass = VK_NULL_HANDLE;
    std::uint32_t subpass = 0;

    /// Needed with a render pass too. Undefined: there is no such attachment.
    VkFormat colorFormat = VK_FORMAT_UNDEFINED;
    VkFormat depthFormat = VK_FORMAT_UNDEFINED;
    VkFormat stencilFormat = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;

    /// Whether the host's viewport has a negative height. A flip in the projection needs no flag.
    bool flippedViewport = false;

    bool operator==(const Target&) const = default;
};

struct Pass {
    Target target{};
    std::size_t view = 0; ///< An index into Frame::views.
    Show show = Show::Lit;

    /// Replaces the fragment shader of height maps: SPIR-V that includes "talus/fragment.glsl". It
    /// is known by its address, so it must stay where and as it is for the renderer's life.
    std::span<const std::uint32_t> fragmentShader{};
};

/// Draws terrains inside the host's frame. It never takes a queue, submits or waits: everything is
/// recorded into the host's command buffers, which must all be submitted, in order, to one queue.
///
/// Use a renderer from one thread at a time. Destroy it when the GPU has finished its frames.
class Renderer {
public:
    TALUS_VULKAN_API static Result<Renderer> create(const RendererDesc& desc,
                                                    const Hooks& hooks = {});

    TALUS_VULKAN_API Renderer(Renderer&& other) noexcept;
    TALUS_VULKAN_API Renderer& operator=(Renderer&& other) noexcept;
    TALUS_VULKAN_API ~Renderer();

    /// Selects for all the frame's views, and records the copies and barriers that they need. Call
    /// it once a frame, outside any pass. Submit `commands` even after an error.
    TALUS_VULKAN_API Result<> upload(VkCommandBuffer commands, const Frame& frame);

    /// Records a view's draws inside the host's pass, any number of times a frame. The host sets
    /// the viewport and the scissor first, as dynamic state. The bound pipeline, descriptor sets,
    /// index buffer and vertex buffers 0 and 1 are changed. The first use of a kind of pass
    /// compiles it.
    TALUS_VULKAN_API Result<> draw(VkCommandBuffer commands, const Pass& pass);

    TALUS_VULKAN_API const FrameStatistics& statistics() const;

    /// For the host's own shaders that include "talus/terrain.glsl". The layout never changes; the
    /// set is for the frame that was last uploaded, so ask for it in each frame.
    TALUS_VULKAN_API VkDescriptorSetLayout descriptorSetLayout() const;
    TALUS_VULKAN_API VkDescriptorSet descriptorSet() const;

    /// For talusDrawnHeight, by index into the views and terrains of the last frame.
    TALUS_VULKAN_API Result<ShaderLod> shaderLod(std::size_t view, std::size_t terrain) const;

private:
    class Implementation;
    explicit Renderer(std::unique_ptr<Implementation> implementation);
    std::unique_ptr<Implementation> implementation_;
};

} // namespace talus::vulkan
