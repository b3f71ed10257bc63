#pragma once

#include <talus/frame.h>
#include <talus/map_edit.h>
#include <talus/packing_check.h>

#include <vulkan/vulkan_core.h>

#include <string>
#include <vector>

namespace talus::vulkan {

/// What the renderer borrows. All of it must outlive the renderer and its passes.
struct RendererDesc {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physicalDevice = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    PFN_vkGetInstanceProcAddr getInstanceProcAddr = nullptr; ///< Talus does not link the loader.
    /// `prepare` may use it from several threads, so it must not be externally synchronised.
    VkPipelineCache pipelineCache = VK_NULL_HANDLE;
    const VkAllocationCallbacks* allocationCallbacks = nullptr;

    /// What the host has enabled. Talus needs nothing, and refuses an option that needs more.
    /// Without textureCompressionBC, compressed layer maps are decoded.
    VkPhysicalDeviceFeatures features{};
    bool dynamicRendering = false; ///< Vulkan 1.3's feature, or that of the extension.

    /// When frame n is uploaded, the GPU has finished frame n - framesInFlight. It must be given,
    /// and be at least 1: with too few, memory is reused while the GPU still reads it.
    std::uint32_t framesInFlight = 0;

    /// For layer maps, if `features` has samplerAnisotropy.
    float anisotropy = 8;

    /// Whether the host's compute shaders sample terrains. The queue must then support compute.
    bool computeAccess = false;

    /// Holds the renderer below the device's own limits.
    std::optional<BackendLimits> limits{};

    RendererSettings settings{};
};

/// The host's attachments, as far as a pipeline has to know them.
struct Target {
    /// Null for dynamic rendering. It must last for as long as the pass is drawn or prepared.
    VkRenderPass renderPass = VK_NULL_HANDLE;
    std::uint32_t subpass = 0;

    /// Needed with a render pass too.
    std::vector<VkFormat> colorFormats{};
    VkFormat depthFormat = VK_FORMAT_UNDEFINED; ///< Undefined: there is no such attachment.
    VkFormat stencilFormat = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;

    /// Whether the host's viewport has a negative height. A flip in the projection needs no flag.
    bool flippedViewport = false;
};

/// As in VkPipelineRasterizationStateCreateInfo. With reversed depth, negative is farther.
struct DepthBias {
    float constant = 0;
    float slope = 0;
    float clamp = 0; ///< Other than 0, it needs depthBiasClamp.
};

/// One way of drawing terrains. What its spans hold is copied.
struct PassDesc {
    std::string name = "terrain"; ///< Labels its commands and pipelines in a debugger.
    Target target{};

    /// What the default shader writes. With no colour attachment it is Show::Depth.
    Show show = Show::Lit;
    Faces faces = Faces::Front;

    /// In place of the default shader: SPIR-V that includes "talus/fragment.glsl". It draws both
    /// kinds of terrain.
    std::span<const std::uint32_t> fragmentShader{};

    /// The host's sets, from 0. Talus binds its two after them, so that shader defines TALUS_SET as
    /// their count. The host binds them, and pushes its constants, with Pass::layout or with any
    /// layout that has these same sets and ranges. They stay bound across a draw.
    std::span<const VkDescriptorSetLayout> setLayouts{};
    std::span<const VkPushConstantRange> pushConstants{};

    /// One for each colour attachment; any that differ need independentBlend. Empty: all opaque.
    std::span<const VkPipelineColorBlendAttachmentState> blending{};

    /// The test is always "nearer or equal", so a pass can follow a depth-only one of its view.
    bool depthWrite = true;
    bool depthClamp = false; ///< Needs the feature of that name.
    std::optional<DepthBias> depthBias{};
    std::optional<VkStencilOpState> stencil{}; ///< For both sides of a face.

    /// What the host sets before a draw, besides the viewport and the scissor: the depth bias or
    /// the stencil reference, for example.
    std::span<const VkDynamicState> dynamicStates{};
};

class Pipelines;

/// The pipelines of a PassDesc. Copies share them. It may be dropped at any time, as the renderer
/// keeps what frames in flight have used.
class Pass {
public:
    /// The empty pass, which cannot be drawn.
    Pass() = default;

    /// The pass owns it.
    TALUS_VULKAN_API VkPipelineLayout layout() const;

private:
    friend class Renderer;
    std::shared_ptr<Pipelines> pipelines_;
};

/// Part of an image of the host's. It has one sample per pixel, was made with
/// VK_IMAGE_USAGE_TRANSFER_SRC_BIT, and belongs to the queue's family.
struct ImageRegion {
    VkImage image = VK_NULL_HANDLE;

    /// R, RG or RGBA, as 8- or 16-bit UNORM or 16- or 32-bit SFLOAT; 8-bit BGRA; the sRGB forms of
    /// those, which are decoded; R32_UINT; D16_UNORM or D32_SFLOAT.
    VkFormat format = VK_FORMAT_UNDEFINED;

    /// What it is in before and after.
    VkImageLayout layout = VK_IMAGE_LAYOUT_GENERAL;

    Rect rect{}; ///< Texels of that mip level.
    std::uint32_t mipLevel = 0;
    std::uint32_t layer = 0;
};

/// Draws terrains inside the host's frame. It never takes a queue, submits or waits: everything is
/// recorded into the host's command buffers, which must all be submitted, in order, to one queue.
///
/// Use a renderer from one thread at a time. Destroy it when the GPU has finished its frames, or is
/// lost. It holds nothing that a new one cannot rebuild, but for readbacks that were not applied.
class Renderer {
public:
    TALUS_VULKAN_API static Result<Renderer> create(const RendererDesc& desc,
                                                    const Hooks& hooks = {});

    TALUS_VULKAN_API Renderer(Renderer&& other) noexcept;
    TALUS_VULKAN_API Renderer& operator=(Renderer&& other) noexcept;
    TALUS_VULKAN_API ~Renderer();

    /// For this renderer only. It compiles nothing yet.
    TALUS_VULKAN_API Result<Pass> createPass(const PassDesc& desc) const;

    /// Compiles, through Hooks::parallelFor, so that drawing the pass with cameras of this depth
    /// range never does. The terrains of the last frame get pipelines that leave out what they do
    /// not use. Whatever comes later is drawn with general ones, until this is called again.
    TALUS_VULKAN_API Result<> prepare(const Pass& pass, DepthRange depth);

    /// Selects for all the frame's views, and records the copies and barriers that they need. Call
    /// it once a frame, outside any pass. Submit `commands` even after an error.
    TALUS_VULKAN_API Result<> upload(VkCommandBuffer commands, const Frame& frame);

    /// Records the draws of a view, by its index in the frame, inside the host's pass and any
    /// number of times a frame. The host sets the viewport and the scissor first. The bound
    /// pipeline, index buffer, vertex buffers 0 and 1, and the descriptor sets after the pass's own
    /// are changed. A pass that was not prepared compiles what it lacks.
    TALUS_VULKAN_API Result<> draw(VkCommandBuffer commands, const Pass& pass,
                                   std::size_t view = 0);

    /// Records a copy of `source` to the CPU, as an edit of a terrain of the frame that was last
    /// uploaded. Call it outside any pass, after what writes the image; it adds the barriers.
    TALUS_VULKAN_API Result<> readBack(VkCommandBuffer commands, const ImageRegion& source,
                                       std::size_t terrain, const MapEdit& edit);

    /// Makes the edits of the frames that the GPU has finished, in order, and returns their count.
    /// Those are the frames up to `finishedFrame`, if given, and those that `framesInFlight`
    /// vouches for; a copy that a lost device never made is never applied. Each goes to its terrain
    /// wherever that now is in the list; if it is gone, or refuses the edit, that one is dropped,
    /// the rest are made, and the error is returned.
    TALUS_VULKAN_API Result<std::size_t>
    applyReadbacks(std::span<Terrain> terrains, std::optional<std::uint64_t> finishedFrame = {});

    /// Lasts until the next upload.
    TALUS_VULKAN_API const FrameStatistics& statistics() const;
    TALUS_VULKAN_API MemoryUse memory() const;

    /// For the host's own shaders that include "talus/terrain.glsl". The layout never changes; the
    /// set is for the frame that was last uploaded, so ask for it in each frame. There is none
    /// when that frame cannot be drawn.
    TALUS_VULKAN_API VkDescriptorSetLayout descriptorSetLayout() const;
    TALUS_VULKAN_API Result<VkDescriptorSet> descriptorSet() const;

    /// For talusDrawnHeight, by index into the views and terrains of the last frame.
    TALUS_VULKAN_API Result<ShaderLod> shaderLod(std::size_t view, std::size_t terrain) const;

private:
    class Implementation;
    explicit Renderer(std::unique_ptr<Implementation> implementation);
    std::unique_ptr<Implementation> implementation_;
};

} // namespace talus::vulkan
