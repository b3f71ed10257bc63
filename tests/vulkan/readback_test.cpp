// Maps that the host makes on the GPU, with three frames in flight.

#include "common/vulkan/pipeline.h"
#include "support/cameras.h"
#include "support/weights.h"
#include "vulkan/vulkan_test.h"

#include <make_maps.comp.h>

#include <deque>

namespace talus::test {
namespace {

using examples::GpuImage;
using ::testing::Each;

constexpr auto invalid = ErrorCode::InvalidArgument;
constexpr VkImageUsageFlags readable = VK_IMAGE_USAGE_TRANSFER_SRC_BIT;

/// Stands between a renderer and the driver, to count its buffers and to refuse it memory.
struct Driver {
    static inline PFN_vkGetInstanceProcAddr instanceFunction = nullptr;
    static inline PFN_vkGetDeviceProcAddr deviceFunction = nullptr;
    static inline int buffersMade = 0;
    static inline bool isFull = false;

    template <class Function>
    static Function own(VkDevice device, const char* name) {
        return reinterpret_cast<Function>(deviceFunction(device, name));
    }

    static VKAPI_ATTR VkResult VKAPI_CALL createBuffer(VkDevice device,
                                                       const VkBufferCreateInfo* info,
                                                       const VkAllocationCallbacks* callbacks,
                                                       VkBuffer* buffer) {
        ++buffersMade;
        return own<PFN_vkCreateBuffer>(device, "vkCreateBuffer")(device, info, callbacks, buffer);
    }

    static VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device,
                                                   const VkMemoryAllocateInfo* info,
                                                   const VkAllocationCallbacks* callbacks,
                                                   VkDeviceMemory* memory) {
        return isFull ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                      : own<PFN_vkAllocateMemory>(device, "vkAllocateMemory")(device, info,
                                                                              callbacks, memory);
    }

    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL ofDevice(VkDevice device, const char* name) {
        if (std::string_view(name) == "vkCreateBuffer")
            return reinterpret_cast<PFN_vkVoidFunction>(createBuffer);
        if (std::string_view(name) == "vkAllocateMemory")
            return reinterpret_cast<PFN_vkVoidFunction>(allocate);
        return deviceFunction(device, name);
    }

    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL ofInstance(VkInstance instance,
                                                               const char* name) {
        return std::string_view(name) == "vkGetDeviceProcAddr"
                   ? reinterpret_cast<PFN_vkVoidFunction>(ofDevice)
                   : instanceFunction(instance, name);
    }

    static vulkan::RendererDesc watching(vulkan::RendererDesc desc) {
        instanceFunction = std::exchange(desc.getInstanceProcAddr, ofInstance);
        deviceFunction = reinterpret_cast<PFN_vkGetDeviceProcAddr>(
            instanceFunction(desc.instance, "vkGetDeviceProcAddr"));
        isFull = false;
        return desc;
    }
};

/// make_maps.comp, with its image.
class MapMaker {
public:
    explicit MapMaker(const examples::Device& device) : device_(device) {
        const VkDescriptorImageInfo info{.imageView = heights_.view(),
                                         .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = set_.handle(),
                                         .descriptorCount = 1,
                                         .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
                                         .pImageInfo = &info};
        device.vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
    }

    /// With no barrier after it.
    void run(VkCommandBuffer commands, float ground, float tip) const {
        heights_.transition(commands, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
        const std::array shape{ground, tip};
        device_.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
        set_.bind(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_);
        device_.vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_ALL, 0, sizeof shape,
                                   shape.data());
        device_.vkCmdDispatch(commands, 1, 1, 1);
    }

    vulkan::ImageRegion heights(const Rect& rect = {{0, 0}, {8, 8}}) const {
        return {.image = heights_.handle(), .format = VK_FORMAT_R32_SFLOAT, .rect = rect};
    }

private:
    static constexpr VkImageUsageFlags usage = readable | VK_IMAGE_USAGE_STORAGE_BIT;
    const examples::Device& device_;
    GpuImage heights_{device_, {IVec2(8), VK_FORMAT_R32_SFLOAT, usage}};
    examples::DescriptorSet set_{device_, {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE}};
    examples::Owned<VkPipelineLayout> layout_ =
        createPipelineLayout(device_, std::array{set_.layout()}, 2 * sizeof(float));
    examples::Owned<VkPipeline> pipeline_ = createComputePipeline(device_, layout_, make_maps_comp);
};

/// A host that waits for nothing but the frame of three frames ago.
struct Game {
    explicit Game(const examples::Device& gpu) : device(gpu) {
        for (std::uint32_t slot = 0; slot < framesInFlight; ++slot)
            ring.emplace_back(device);
    }

    static vulkan::Renderer makeRenderer(const examples::Device& device) {
        vulkan::RendererDesc desc = Driver::watching(device.rendererDesc());
        desc.framesInFlight = framesInFlight;
        return unwrap(vulkan::Renderer::create(desc));
    }

    /// Gives the count of the edits that arrived.
    std::size_t play(const std::function<void(VkCommandBuffer)>& record = {}) {
        examples::Commands& slot = ring[++number % framesInFlight];
        VkCommandBuffer commands = slot.begin();
        EXPECT_OK(renderer.upload(commands,
                                  {.number = number, .terrains = terrains, .views = {&view, 1}}));
        if (record)
            record(commands);
        slot.submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
        return unwrap(renderer.applyReadbacks(terrains));
    }

    std::size_t finish() {
        EXPECT_EQ(device.vkDeviceWaitIdle(device.handle()), VK_SUCCESS);
        return unwrap(renderer.applyReadbacks(terrains, number));
    }

    void draw(VkCommandBuffer commands) {
        renderPass.begin(commands, canvas.framebuffer(), canvas.size(), view.camera.depth);
        EXPECT_OK(renderer.draw(commands, pass));
        renderPass.end(commands);
    }

    vulkan::ImageRegion depth() const {
        return {
            canvas.depth().handle(), VK_FORMAT_D32_SFLOAT, depthLayout, {{0, 0}, canvas.size()}};
    }

    static constexpr std::uint32_t framesInFlight = 3;
    static constexpr VkImageLayout depthLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;

    const examples::Device& device;
    std::vector<Terrain> terrains{withLayers(flatField({129, 129}).terrain(), 4)};
    View view{.camera = lookDown(16.5f, 33), .cellPixels = 0};
    std::uint64_t number = 0;

    MapMaker maker{device};
    examples::RenderPass renderPass{device, {.colorFormat = VK_FORMAT_B8G8R8A8_SRGB}};
    examples::Canvas canvas{device, renderPass, IVec2(33)};
    vulkan::Renderer renderer = makeRenderer(device);
    vulkan::Pass pass =
        unwrap(renderer.createPass({.target = renderPass.target(), .show = Show::Depth}));
    std::deque<examples::Commands> ring; // Last, as these wait before the rest is destroyed.
};

using GpuMaps = VulkanTest;

TEST_F(GpuMaps, ASpikeFromAComputeShaderIsHitAndDrawnOnceItsFrameIsDone) {
    Game game(device());
    // Level with the tip, and far too narrow to see the ground.
    game.view.camera = {glm::lookAtRH(Vec3(0, 270, 50), Vec3(0, 270, 0), Vec3(0, 1, 0)),
                        glm::orthoRH_ZO(-0.5f, 0.5f, -20.0f, 20.0f, 1.0f, 100.0f), IVec2(33)};
    const auto draw = [&](VkCommandBuffer commands) { game.draw(commands); };
    const auto cast = [&] { return raycast(game.terrains[0], Ray{{0, 270, 50}, {0, 0, -1}}); };

    std::size_t arrived = game.play([&](VkCommandBuffer commands) {
        game.maker.run(commands, 0, 300);
        EXPECT_OK(game.renderer.readBack(commands, game.maker.heights(), 0,
                                         {into::Heights{}, IVec2(64 - 5, 64 - 3)}));
    });
    for (int later = 1; later <= 3; ++later) {
        EXPECT_EQ(arrived, 0);
        EXPECT_FALSE(cast());
        arrived = game.play(draw);
        EXPECT_EQ(game.renderer.statistics().views[0].patches, 0);
    }
    EXPECT_EQ(arrived, 1);

    // A tenth of the way down, the spike is a tenth of a cell thick either side.
    const auto hit = cast();
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit.position.z, 0.1, 1e-6);
    game.play(draw);
    game.finish();
    const examples::HostBuffer depths = game.canvas.depth().download(Game::depthLayout, 4);
    const std::span<const float> middleRow = depths.content<const float>().subspan(16UL * 33, 33);
    EXPECT_NEAR(middleRow[16], (49.9 - 1) / 99, 1e-3);
    EXPECT_THAT(middleRow.first(10), Each(1.0f));
}

TEST_F(GpuMaps, ACopyThatTheDeviceNeverMadeIsNotApplied) {
    Game game(device());
    const auto raiseTo = [&](VkCommandBuffer commands, float height) {
        game.maker.run(commands, height, height);
        EXPECT_OK(game.renderer.readBack(commands, game.maker.heights(), 0, {into::Heights{}}));
    };
    game.play([&](VkCommandBuffer commands) { raiseTo(commands, 1); });
    EXPECT_EQ(game.finish(), 1);

    // As on a lost device, the frame counts as finished, and the buffer has the last copy in it.
    examples::Commands neverSubmitted(device());
    raiseTo(neverSubmitted.begin(), 2);
    EXPECT_EQ(game.finish(), 0);
}

TEST_F(GpuMaps, AStreamArrivesInOrderInTheSameBuffersWhichGoWhenItEnds) {
    Game game(device());
    const auto playQuietly = [&](int frames) {
        while (frames-- > 0)
            game.play();
    };
    playQuietly(5);
    const std::size_t quietBytes = game.renderer.memory().transfers;
    int buffersMade = 0;
    for (int step = 1; step <= 12; ++step) {
        const std::size_t arrived = game.play([&](VkCommandBuffer commands) {
            // The second writes over the image while the first has yet to be copied.
            for (const int part : {0, 1}) {
                game.maker.run(commands, static_cast<float>(10 * step + part), 0);
                EXPECT_OK(game.renderer.readBack(commands,
                                                 game.maker.heights({{0, 0}, {2 - part, 1}}), 0,
                                                 {into::Heights{}, IVec2(64)}));
            }
        });
        EXPECT_EQ(arrived, step > 3 ? 2 : 0);
        const HeightMap& map = game.terrains[0].heightMap();
        EXPECT_EQ(map.sample({64, 64}), step > 3 ? 10 * (step - 3) + 1 : 0);
        EXPECT_EQ(map.sample({65, 64}), step > 3 ? 10 * (step - 3) : 0);
        buffersMade = step == 8 ? Driver::buffersMade : buffersMade;
    }
    EXPECT_EQ(Driver::buffersMade, buffersMade);
    EXPECT_GT(game.renderer.memory().transfers, quietBytes);

    EXPECT_EQ(game.finish(), 6);
    playQuietly(130);
    EXPECT_EQ(game.renderer.memory().transfers, quietBytes);
}

TEST_F(GpuMaps, WhatAPassHasRenderedBecomesHeightsABlendMapAndAMask) {
    Game game(device());
    const auto bumps = [](int x, int) { return 20 * noise(x, 0); };
    game.terrains = {
        Field({33, 33}, bumps).terrain(),
        withLayers(flatField({3, 3}, {16, 16}).terrain({.transform = {{0, -50, 0}}}), 5)};
    const auto clear =
        Driver::own<PFN_vkCmdClearAttachments>(device().handle(), "vkCmdClearAttachments");
    const vulkan::ImageRegion color{game.canvas.color().handle(),
                                    VK_FORMAT_B8G8R8A8_SRGB,
                                    VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                                    {{0, 0}, {33, 33}}};
    game.play([&](VkCommandBuffer commands) {
        game.renderPass.begin(commands, game.canvas.framebuffer(), IVec2(33),
                              DepthRange::ZeroToOne);
        EXPECT_OK(game.renderer.draw(commands, game.pass));
        const VkClearAttachment paint{
            VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color = {{0.5f, 0.25f, 0, 0.2f}}}};
        const VkClearRect topRight{{{20, 0}, {13, 10}}, 0, 1};
        clear(commands, 1, &paint, 1, &topRight);
        game.renderPass.end(commands);

        vulkan::Renderer& renderer = game.renderer;
        EXPECT_OK(renderer.readBack(commands, game.depth(), 1,
                                    {into::Heights{HeightRange{2000, -2000}}}));
        EXPECT_OK(renderer.readBack(commands, color, 1, {into::BlendMap{}}));
        EXPECT_OK(
            renderer.readBack(commands, color, 1, {into::LayerMask{LayerId{4}, Channel::Alpha}}));
        // The validation layer knows whether both images are back in their layouts.
        game.canvas.color().transition(commands, color.layout, VK_IMAGE_LAYOUT_GENERAL);
        game.canvas.depth().transition(commands, Game::depthLayout, VK_IMAGE_LAYOUT_GENERAL);
    });
    std::swap(game.terrains[0], game.terrains[1]);
    EXPECT_EQ(game.finish(), 3);

    const Terrain& made = game.terrains[0];
    EXPECT_EQ(made.heightMap().spacing(), DVec2(1));
    for (int x = 1; x < 32; ++x)
        EXPECT_NEAR(made.heightMap().sample({x, 16}).value_or(NAN), bumps(x, 0), 0.1);
    EXPECT_THAT(weightsAt(made, 10, -12), areNear({0.2f, 0.4f, 0.2f, 0, 0.2f}, 0.005f));
    EXPECT_THAT(weightsAt(made, 10, 12), areNear({1, 0, 0, 0, 0}));
    EXPECT_THAT(weightsAt(made, -10, -12), areNear({1, 0, 0, 0, 0}));
}

TEST_F(GpuMaps, MistakesAndALackOfMemoryAreNamedAndLeaveTheRendererUsable) {
    Game game(device());
    const GpuImage large(
        device(), {IVec2(2048), VK_FORMAT_R32G32_SFLOAT, readable | VK_IMAGE_USAGE_SAMPLED_BIT});
    const vulkan::ImageRegion good = game.maker.heights();
    const MapEdit edit{into::Heights{}, IVec2(0)};
    game.play([&](VkCommandBuffer commands) {
        const auto read = [&](const vulkan::ImageRegion& source) {
            return game.renderer.readBack(commands, source, 0, edit);
        };
        game.maker.run(commands, 7, 7);
        EXPECT_THAT(read({.format = good.format, .rect = good.rect}), FailsWith(invalid, "null"));
        EXPECT_THAT(read({good.image, VK_FORMAT_BC4_UNORM_BLOCK, good.layout, good.rect}),
                    FailsWith(ErrorCode::Unsupported, "VkFormat 139"));
        EXPECT_THAT(read({good.image, good.format, VK_IMAGE_LAYOUT_UNDEFINED, good.rect}),
                    FailsWith(invalid, "undefined"));
        EXPECT_THAT(read(game.maker.heights({{0, -1}, {2, 2}})),
                    FailsWith(invalid, "rows run from -1"));
        EXPECT_THAT(read(game.maker.heights({{INT_MAX, 0}, {2, 2}})),
                    FailsWith(invalid, "columns"));

        Driver::isFull = true;
        EXPECT_THAT(read({large.handle(), large.desc().format, good.layout, {{0, 0}, IVec2(2048)}}),
                    FailsWith(ErrorCode::OutOfMemory, "readback buffer"));
        Driver::isFull = false;
        EXPECT_OK(read(good));
    });
    EXPECT_EQ(game.finish(), 1);
    EXPECT_EQ(game.terrains[0].heightMap().sample({7, 7}), 7);
}

} // namespace
} // namespace talus::test
