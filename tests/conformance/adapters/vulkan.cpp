#include "common/failure.h"
#include "common/vulkan/canvas.h"
#include "common/vulkan/commands.h"
#include "common/vulkan/shadow_maps.h"
#include "conformance/adapters/adapters.h"

#include <finish.frag.h>
#include <probe.comp.h>
#include <sunlight.frag.h>

#include <algorithm>
#include <deque>
#include <map>

namespace talus::test {
namespace {

using examples::Device;
using examples::GpuImage;
using examples::HostBuffer;
using examples::orThrow;

constexpr std::uint32_t framesInFlight = 3;
constexpr VkImageLayout sampled = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;

vulkan::Renderer rendererOn(const Device& device) {
    vulkan::RendererDesc desc = device.rendererDesc();
    desc.framesInFlight = framesInFlight;
    desc.computeAccess = true;
    desc.anisotropy = 1;
    desc.limits = BackendLimits{};
    return orThrow(vulkan::Renderer::create(desc));
}

VkFormat formatOf(const TexelLayout& layout) {
    const auto choose = [&](VkFormat one, VkFormat two, VkFormat four) {
        return layout.channels == 1 ? one : layout.channels == 2 ? two : four;
    };
    switch (layout.type) {
    case ChannelType::Srgb8:
        return layout.blueFirst ? VK_FORMAT_B8G8R8A8_SRGB : VK_FORMAT_R8G8B8A8_SRGB;
    case ChannelType::Unorm8:
        return choose(VK_FORMAT_R8_UNORM, VK_FORMAT_R8G8_UNORM,
                      layout.blueFirst ? VK_FORMAT_B8G8R8A8_UNORM : VK_FORMAT_R8G8B8A8_UNORM);
    case ChannelType::Unorm16:
        return choose(VK_FORMAT_R16_UNORM, VK_FORMAT_R16G16_UNORM, VK_FORMAT_R16G16B16A16_UNORM);
    case ChannelType::Float16:
        return choose(VK_FORMAT_R16_SFLOAT, VK_FORMAT_R16G16_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT);
    case ChannelType::Float32:
        return choose(VK_FORMAT_R32_SFLOAT, VK_FORMAT_R32G32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT);
    default: return VK_FORMAT_R32_UINT;
    }
}

template <class Texel>
std::vector<Texel> download(const GpuImage& image, VkImageLayout layout) {
    const HostBuffer buffer = image.download(layout, sizeof(Texel));
    return {buffer.content<Texel>().begin(), buffer.content<Texel>().end()};
}

struct Prober {
    const Device& device;
    VkDescriptorSetLayout terrainSet;
    examples::DescriptorSet set{
        device, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}};
    examples::Owned<VkPipelineLayout> layout =
        createPipelineLayout(device, std::array{set.layout(), terrainSet});
    examples::Owned<VkPipeline> pipeline = createComputePipeline(device, layout, probe_comp);
};

/// A frame is one command buffer, so the validation layer checks the barriers between its parts.
class VulkanRenderer final : public AnyRenderer {
public:
    explicit VulkanRenderer(const Device& device) : device_(device) {
        for (std::uint32_t slot = 0; slot < framesInFlight; ++slot)
            ring_.emplace_back(device);
    }

    Result<> upload(const Frame& frame) override {
        if (std::exchange(recording_, VK_NULL_HANDLE) != VK_NULL_HANDLE)
            slot().submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
        Frame numbered = frame;
        numbered.number = ++number_;
        return renderer_.upload(commands(), numbered);
    }

    Result<> draw(const Camera& camera, const Shot& shot) override {
        if (!canvas_ || canvas_->size() != camera.viewport) {
            wait();
            canvas_.emplace(device_, target_, camera.viewport);
        }
        const vulkan::Pass& pass = passFor(shot);
        if (shot.cascades != nullptr) {
            TALUS_TRY(shadows_->draw(commands(), *shot.cascades, 1));
            shadows_->set().bind(commands(), VK_PIPELINE_BIND_POINT_GRAPHICS, pass.layout());
        }
        target_.begin(commands(), canvas_->framebuffer(), camera.viewport, camera.depth);
        Result<> drawn = renderer_.draw(commands(), pass, shot.view);
        target_.end(commands());
        return drawn;
    }

    examples::Picture picture() override {
        finish();
        return {
            canvas_->size(), download<Vec4>(canvas_->color(), sampled),
            download<float>(canvas_->depth(), VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL)};
    }

    void finish() override {
        if (std::exchange(recording_, VK_NULL_HANDLE) != VK_NULL_HANDLE)
            slot().submitAndWait();
        wait();
        finished_ = number_;
        images_.clear();
    }

    void probe(std::span<std::byte> probes, std::uint32_t groups, std::size_t terrain) override {
        if (!prober_)
            prober_.emplace(Prober{device_, renderer_.descriptorSetLayout()});
        const HostBuffer storage(device_, probes.size(), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        const HostBuffer lod(device_, sizeof(ShaderLod), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
        std::ranges::copy(probes, storage.content().begin());
        lod.content<ShaderLod>()[0] = orThrow(renderer_.shaderLod(0, terrain));
        prober_->set.setBuffer(0, storage.handle());
        prober_->set.setBuffer(1, lod.handle());

        const std::array sets{prober_->set.handle(), orThrow(renderer_.descriptorSet())};
        device_.vkCmdBindPipeline(commands(), VK_PIPELINE_BIND_POINT_COMPUTE, prober_->pipeline);
        device_.vkCmdBindDescriptorSets(commands(), VK_PIPELINE_BIND_POINT_COMPUTE, prober_->layout,
                                        0, 2, sets.data(), 0, nullptr);
        device_.vkCmdDispatch(commands(), groups, 1, 1);
        finish();
        std::ranges::copy(storage.content(), probes.begin());
    }

    Result<> readBack(const HostImage& image, const Rect& rect, std::size_t terrain,
                      const MapEdit& edit) override {
        constexpr VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                            VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                            VK_IMAGE_USAGE_SAMPLED_BIT;
        const VkFormat format = formatOf(image.layout);
        const GpuImage& source =
            images_.emplace_back(device_, examples::GpuImageDesc{image.size, format, usage});
        source.upload(image.texels);
        return renderer_.readBack(commands(), {source.handle(), format, sampled, rect}, terrain,
                                  edit);
    }

    Result<std::size_t> applyReadbacks(std::span<Terrain> terrains) override {
        return renderer_.applyReadbacks(terrains, finished_);
    }

    const FrameStatistics& statistics() const override { return renderer_.statistics(); }

private:
    examples::Commands& slot() { return ring_[number_ % framesInFlight]; }

    VkCommandBuffer commands() {
        if (recording_ == VK_NULL_HANDLE)
            recording_ = slot().begin();
        return recording_;
    }

    /// For what has been submitted.
    void wait() const {
        examples::check(device_.vkDeviceWaitIdle(device_.handle()), "wait for the GPU");
    }

    const vulkan::Pass& passFor(const Shot& shot) {
        if (const auto known = passes_.find(shot.key()); known != passes_.end())
            return known->second;
        vulkan::PassDesc desc{.target = target_.target(), .show = shot.show, .faces = shot.faces};
        std::vector<VkDescriptorSetLayout> sets;
        if (shot.slopeBias != 0)
            desc.depthBias = {.slope = shot.slopeBias};
        if (shot.shader == HostShader::Finish)
            desc.fragmentShader = finish_frag;
        if (shot.shader == HostShader::Sunlight) {
            desc.fragmentShader = sunlight_frag;
            sets.push_back(shadows_.emplace(device_, renderer_, shadowMapSize).set().layout());
        }
        desc.setLayouts = sets;
        return passes_[shot.key()] = orThrow(renderer_.createPass(desc));
    }

    const Device& device_;
    examples::RenderPass target_{device_, {.colorFormat = VK_FORMAT_R32G32B32A32_SFLOAT}};
    std::optional<examples::Canvas> canvas_;
    vulkan::Renderer renderer_ = rendererOn(device_);
    std::optional<examples::ShadowMaps> shadows_;
    std::map<Shot::Key, vulkan::Pass> passes_;
    std::optional<Prober> prober_;
    std::deque<GpuImage> images_; ///< That are being read back.
    std::uint64_t number_ = 0;
    std::optional<std::uint64_t> finished_;
    VkCommandBuffer recording_ = VK_NULL_HANDLE;
    std::deque<examples::Commands> ring_; // Last, as these wait before the rest is destroyed.
};

class VulkanAdapter final : public Adapter {
public:
    std::unique_ptr<AnyRenderer> createRenderer() override {
        return std::make_unique<VulkanRenderer>(*device_);
    }
    std::vector<std::string> takeMessages() override { return validation_.take(); }
    void close() override { device_.reset(); }

private:
    examples::ValidationLog validation_;
    std::optional<Device> device_{examples::DeviceDesc{.validation = &validation_}};
};

} // namespace

std::unique_ptr<Adapter> openVulkan() {
    return std::make_unique<VulkanAdapter>();
}

} // namespace talus::test
