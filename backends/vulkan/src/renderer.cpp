#include "descriptors.h"
#include "pipelines.h"

namespace talus::vulkan {

class Renderer::Implementation {
public:
    Implementation(const Device& borrowed, Allocator memory, Descriptors sets, Pipelines programs,
                   const Hooks& hooks)
        : device(borrowed),
          allocator(std::move(memory)),
          descriptors(std::move(sets)),
          pipelines(std::move(programs)),
          clock(device.desc.framesInFlight),
          resources(device, allocator, clock),
          planner(resources, device.desc.settings, hooks) {}

    Device device;
    Allocator allocator;
    Descriptors descriptors;
    Pipelines pipelines;
    FrameClock clock;
    Resources resources;
    Planner planner;
    bool hasUploaded = false;
};

Result<Renderer> Renderer::create(const RendererDesc& desc, const Hooks& hooks) {
    const Result<Device> device = Device::borrow(desc);
    if (!device)
        return device.error();
    Result<Allocator> allocator = Allocator::create(*device);
    if (!allocator)
        return allocator.error();
    Result<Descriptors> descriptors = Descriptors::create(*device);
    if (!descriptors)
        return descriptors.error();
    Result<Pipelines> pipelines = Pipelines::create(*device, descriptors->layouts());
    if (!pipelines)
        return pipelines.error();
    return Renderer(std::make_unique<Implementation>(
        *device, *std::move(allocator), *std::move(descriptors), *std::move(pipelines), hooks));
}

Renderer::Renderer(std::unique_ptr<Implementation> implementation)
    : implementation_(std::move(implementation)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

Result<> Renderer::upload(VkCommandBuffer commands, const Frame& frame) {
    Implementation& self = *implementation_;
    if (self.hasUploaded && frame.number <= self.clock.now())
        return Error{ErrorCode::InvalidArgument, "frame numbers must rise, but " +
                                                     std::to_string(frame.number) + " follows " +
                                                     std::to_string(self.clock.now())};
    self.hasUploaded = true;
    self.clock.advanceTo(frame.number);

    self.resources.beginUpload(commands);
    Result<> planned = self.planner.upload(frame);
    TALUS_TRY(self.resources.endUpload());
    TALUS_TRY(self.descriptors.refresh(self.device, self.resources, self.clock));
    return planned;
}

Result<> Renderer::draw(VkCommandBuffer commands, const Pass& pass) {
    Implementation& self = *implementation_;
    const Device& vk = self.device;
    const Result<DrawList> list = self.planner.draws(pass.view, pass.show);
    if (!list)
        return list.error();
    if (!self.descriptors.isCurrent(self.resources))
        return Error{ErrorCode::InvalidArgument, "nothing can be drawn, as the last upload failed"};
    if (list->depth == DepthRange::MinusOneToOne)
        return Error{ErrorCode::Unsupported,
                     "Vulkan clips depth to 0..1, but the camera's is -1..1"};
    if (list->draws.empty())
        return {};

    const std::array buffers{self.resources.buffer(BufferKind::Instances),
                             self.resources.buffer(BufferKind::Vertices)};
    const std::array<VkDeviceSize, 2> starts{};
    // There are no vertices until a mesh has been in view.
    vk.vkCmdBindVertexBuffers(commands, 0, buffers[1] != VK_NULL_HANDLE ? 2 : 1, buffers.data(),
                              starts.data());
    vk.vkCmdBindIndexBuffer(commands, self.resources.buffer(BufferKind::Indices), 0,
                            VK_INDEX_TYPE_UINT32);

    VkPipeline bound = VK_NULL_HANDLE;
    std::optional<std::uint32_t> boundOffset;
    for (const Draw& draw : list->draws) {
        const Result<VkPipeline> pipeline = self.pipelines.get(vk, pass, list->depth, draw);
        if (!pipeline)
            return pipeline.error();
        if (std::exchange(bound, *pipeline) != *pipeline)
            vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, bound);
        if (std::exchange(boundOffset, draw.uniformOffset) != draw.uniformOffset)
            vk.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                       self.pipelines.layout(), 0, 2,
                                       self.descriptors.sets().data(), 1, &draw.uniformOffset);
        vk.vkCmdDrawIndexed(commands, draw.indexCount, draw.instanceCount, draw.firstIndex,
                            draw.firstVertex, draw.firstInstance);
    }
    return {};
}

const FrameStatistics& Renderer::statistics() const {
    return implementation_->planner.statistics();
}

VkDescriptorSetLayout Renderer::descriptorSetLayout() const {
    return implementation_->descriptors.layouts()[0];
}

VkDescriptorSet Renderer::descriptorSet() const {
    return implementation_->descriptors.sets()[0];
}

Result<ShaderLod> Renderer::shaderLod(std::size_t view, std::size_t terrain) const {
    return implementation_->planner.shaderLod(view, terrain);
}

} // namespace talus::vulkan
