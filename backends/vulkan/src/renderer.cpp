#include "descriptors.h"
#include "pipelines.h"
#include "readback.h"

namespace talus::vulkan {
namespace {

Result<> checkOwner(const Pipelines* pass, const Device& device) {
    if (pass == nullptr)
        return Error{ErrorCode::InvalidArgument, "the pass is empty: get one from createPass"};
    if (&pass->device() != &device)
        return Error{ErrorCode::InvalidArgument,
                     "the pass \"" + pass->name() + "\" was made by another renderer"};
    return {};
}

Result<> checkDepth(DepthRange depth) {
    if (depth == DepthRange::MinusOneToOne)
        return Error{ErrorCode::Unsupported,
                     "Vulkan clips depth to 0..1, but the camera's is -1..1"};
    return {};
}

} // namespace

VkPipelineLayout Pass::layout() const {
    return pipelines_ ? pipelines_->layout() : VK_NULL_HANDLE;
}

class Renderer::Implementation {
public:
    Implementation(std::shared_ptr<const Device> borrowed, Allocator memory, Descriptors sets,
                   Hooks hostHooks)
        : device(std::move(borrowed)),
          hooks(std::move(hostHooks)),
          allocator(std::move(memory)),
          descriptors(std::move(sets)),
          clock(device->desc.framesInFlight),
          resources(*device, allocator, clock),
          planner(resources, device->desc.settings, hooks) {}

    Result<> checkUploaded() const {
        TALUS_TRY(planner.checkUploaded());
        if (!descriptors.isCurrent(resources))
            return Error{ErrorCode::InvalidArgument,
                         "nothing can be drawn or read, as the last upload failed"};
        return {};
    }

    Result<> record(VkCommandBuffer commands, Pipelines& pass, const DrawList& list);

    std::shared_ptr<const Device> device; ///< Passes may outlast the renderer.
    Hooks hooks;
    Allocator allocator;
    Descriptors descriptors;
    FrameClock clock;
    Resources resources;
    Planner planner;
    bool hasUploaded = false;
};

Result<Renderer> Renderer::create(const RendererDesc& desc, const Hooks& hooks) {
    const Result<Device> borrowed = Device::borrow(desc);
    TALUS_TRY(borrowed);
    const auto device = std::make_shared<const Device>(*borrowed);
    Result<Allocator> allocator = Allocator::create(*device);
    TALUS_TRY(allocator);
    Result<Descriptors> descriptors = Descriptors::create(*device);
    TALUS_TRY(descriptors);
    return Renderer(std::make_unique<Implementation>(device, *std::move(allocator),
                                                     *std::move(descriptors), hooks));
}

Renderer::Renderer(std::unique_ptr<Implementation> implementation)
    : implementation_(std::move(implementation)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<Pass> Renderer::createPass(const PassDesc& desc) const {
    const Implementation& self = *implementation_;
    Result<std::shared_ptr<Pipelines>> pipelines =
        Pipelines::create(self.device, desc, self.descriptors.layouts());
    TALUS_TRY(pipelines);
    Pass pass;
    pass.pipelines_ = *std::move(pipelines);
    return pass;
}

Result<> Renderer::prepare(const Pass& pass, DepthRange depth) {
    const Implementation& self = *implementation_;
    Pipelines* pipelines = pass.pipelines_.get();
    TALUS_TRY(checkOwner(pipelines, *self.device));
    TALUS_TRY(checkDepth(depth));
    return pipelines->prepare(self.planner.shadings(pipelines->show(), pipelines->faces()), depth,
                              self.hooks);
}

Result<> Renderer::upload(VkCommandBuffer commands, const Frame& frame) {
    Implementation& self = *implementation_;
    if (self.hasUploaded && frame.number <= self.clock.now())
        return Error{ErrorCode::InvalidArgument, "frame numbers must rise, but " +
                                                     std::to_string(frame.number) + " follows " +
                                                     std::to_string(self.clock.now())};
    self.hasUploaded = true;
    self.clock.advanceTo(frame.number);

    const Label label(*self.device, commands, "Talus upload");
    self.resources.beginUpload(commands);
    Result<> planned = self.planner.upload(frame);
    self.resources.endUpload();
    TALUS_TRY(self.descriptors.refresh(*self.device, self.resources, self.clock));
    return planned;
}

Result<> Renderer::draw(VkCommandBuffer commands, const Pass& pass, std::size_t view) {
    Implementation& self = *implementation_;
    Pipelines* pipelines = pass.pipelines_.get();
    TALUS_TRY(checkOwner(pipelines, *self.device));
    self.clock.keep(pass.pipelines_); // Even with no draws: the host may have used its layout.
    const Result<DrawList> list = self.planner.draws(view, pipelines->show(), pipelines->faces());
    TALUS_TRY(list);
    TALUS_TRY(checkDepth(list->depth));
    TALUS_TRY(self.checkUploaded());
    if (list->draws.empty())
        return {};
    return self.record(commands, *pipelines, *list);
}

Result<> Renderer::Implementation::record(VkCommandBuffer commands, Pipelines& pass,
                                          const DrawList& list) {
    const Device& vk = *device;
    const Label label(vk, commands, pass.name().c_str());
    const std::array buffers{resources.buffer(BufferKind::Instances),
                             resources.buffer(BufferKind::Vertices)};
    const std::array<VkDeviceSize, 2> starts{};
    // There are no vertices until a mesh has been in view.
    vk.vkCmdBindVertexBuffers(commands, 0, buffers[1] != VK_NULL_HANDLE ? 2 : 1, buffers.data(),
                              starts.data());
    vk.vkCmdBindIndexBuffer(commands, resources.buffer(BufferKind::Indices), 0,
                            VK_INDEX_TYPE_UINT32);

    std::optional<Shading> boundShading;
    std::optional<std::uint32_t> boundOffset;
    for (const Draw& draw : list.draws) {
        if (std::exchange(boundShading, draw.shading) != draw.shading) {
            const Result<VkPipeline> pipeline = pass.get(draw.shading, list.depth);
            TALUS_TRY(pipeline);
            vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline);
        }
        if (std::exchange(boundOffset, draw.uniformOffset) != draw.uniformOffset)
            vk.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass.layout(),
                                       pass.firstOwnSet(), 2, descriptors.sets().data(), 1,
                                       &draw.uniformOffset);
        vk.vkCmdDrawIndexed(commands, draw.indexCount, draw.instanceCount, draw.firstIndex,
                            draw.firstVertex, draw.firstInstance);
    }
    return {};
}

Result<> Renderer::readBack(VkCommandBuffer commands, const ImageRegion& source,
                            std::size_t terrain, const MapEdit& edit) {
    Implementation& self = *implementation_;
    return recordReadback(*self.device, self.planner, commands, source, terrain, edit);
}

Result<std::size_t> Renderer::applyReadbacks(std::span<Terrain> terrains,
                                             std::optional<std::uint64_t> finishedFrame) {
    Implementation& self = *implementation_;
    // Only for now, as more may yet be recorded under the same number.
    self.clock.vouchFor(finishedFrame);
    Result<std::size_t> applied = self.planner.applyReadbacks(terrains);
    self.clock.vouchFor({});
    return applied;
}

MemoryUse Renderer::memory() const {
    const Implementation& self = *implementation_;
    MemoryUse use = self.planner.memory();
    use.allocated = self.allocator.allocatedBytes();
    return use;
}

const FrameStatistics& Renderer::statistics() const {
    return implementation_->planner.statistics();
}

VkDescriptorSetLayout Renderer::descriptorSetLayout() const {
    return implementation_->descriptors.layouts()[0];
}

Result<VkDescriptorSet> Renderer::descriptorSet() const {
    TALUS_TRY(implementation_->checkUploaded());
    return implementation_->descriptors.sets()[0];
}

Result<ShaderLod> Renderer::shaderLod(std::size_t view, std::size_t terrain) const {
    return implementation_->planner.shaderLod(view, terrain);
}

} // namespace talus::vulkan
