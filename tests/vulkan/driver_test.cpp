// What a renderer asks of the driver, and what it does when the driver fails.

#include "support/cameras.h"
#include "support/meshes.h"
#include "support/slices.h"
#include "vulkan/vulkan_test.h"
#include "vulkan/watched_driver.h"

namespace talus::test {
namespace {

using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

Layer dappled(unsigned seed, IVec2 size = {8, 8}) {
    const Image color =
        makeImage(size, [&](int x, int y) { return Vec3(255 * noise(x, y, seed)); });
    return {.material = {.color = color}, .tiling = {.triplanar = false, .distanceTiling = false}};
}

/// A host that takes one step at a time, and hears of each failure.
class Driver : public VulkanTest {
protected:
    void SetUp() override {
        VulkanTest::SetUp();
        if (!IsSkipped() && !HasFatalFailure())
            openOn(device());
    }

    void TearDown() override {
        close();
        VulkanTest::TearDown();
    }

    void openOn(const examples::Device& gpu) {
        host = &gpu;
        driver.emplace(gpu.rendererDesc());
        target.emplace(gpu, examples::RenderPassDesc{.colorFormat = VK_FORMAT_R32G32B32A32_SFLOAT});
        canvas.emplace(gpu, *target, view.camera.viewport);
    }

    void close() {
        closeRenderer();
        canvas.reset();
        target.reset();
        driver.reset();
    }

    void closeRenderer() {
        renderer.reset();
        pass = {};
        if (driver) {
            EXPECT_THAT(driver->objects, IsEmpty());
        }
    }

    template <class T, class Place>
    static Result<> keep(Result<T> made, Place& place) {
        if (!made)
            return made.error();
        place = *std::move(made);
        return {};
    }
    Result<> createRenderer() { return keep(vulkan::Renderer::create(driver->desc), renderer); }
    Result<> createPass(Show show = Show::Albedo) {
        return keep(renderer->createPass({"ground", target->target(), show}), pass);
    }

    Result<> upload(VkCommandBuffer commands) {
        return renderer->upload(commands, {.number = ++frame.number,
                                           .terrains = terrains,
                                           .meshTerrains = meshes,
                                           .views = {&view, 1},
                                           .uploadBudget = unlimited});
    }

    Result<> uploadFrame() {
        Result<> uploaded;
        runCommands(*host, [&](VkCommandBuffer commands) { uploaded = upload(commands); });
        return uploaded;
    }

    /// Draws even after the upload has failed, as a game would.
    Result<> drawFrame() {
        Result<> uploaded;
        Result<> drawn;
        runCommands(*host, [&](VkCommandBuffer commands) {
            uploaded = upload(commands);
            target->begin(commands, canvas->framebuffer(), canvas->size(), view.camera.depth);
            drawn = renderer->draw(commands, pass);
            target->end(commands);
        });
        return uploaded ? drawn : uploaded;
    }

    void start(Show show = Show::Albedo) {
        unwrap(createRenderer());
        unwrap(createPass(show));
        unwrap(drawFrame());
    }

    Picture picture() const {
        const examples::HostBuffer texels =
            canvas->color().download(VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, sizeof(Vec4));
        return {canvas->size(), {texels.content<Vec4>().begin(), texels.content<Vec4>().end()}};
    }

    /// What a renderer that has met with no failure, and has not been prepared, draws.
    Picture expectedPicture() {
        Picture expected = unwrap(offscreen().renderSettled(
            {.terrains = terrains, .meshTerrains = meshes, .views = {&view, 1}},
            {.show = Show::Albedo, .readColor = true}));
        EXPECT_GT(meanOf(expected).r, 0.05f);
        return expected;
    }

    /// Brings in every kind of resource, and makes those that there were grow.
    void addMore() {
        Layer steep = dappled(2, {16, 16});
        steep.slope = Rule{20, 90};
        unwrap(terrains[0].addLayer(steep));
        unwrap(terrains[0].setColorMap(evenImage(Vec3(200))));
        unwrap(terrains[0].cutHoles({{60, 60}, {9, 9}}));
        meshes.push_back(unwrap(MeshTerrain::create(
            unwrap(TriangleMesh::create(cube())),
            {.transform = {.position = {20, 60, 0}, .scale = {-9, 9, 9}},
             .layers = std::vector(6, MeshLayer{.material = dappled(3).material})})));
    }

    static Terrain plainTerrain() {
        Terrain terrain = Field({130, 130}, hills).terrain();
        unwrap(terrain.addLayer(dappled(1)));
        return terrain;
    }

    std::vector<Terrain> terrains{plainTerrain()};
    std::vector<MeshTerrain> meshes;
    View view{lookDown(64, 32)};

    const examples::Device* host = nullptr;
    std::optional<WatchedDriver> driver;
    std::optional<examples::RenderPass> target;
    std::optional<examples::Canvas> canvas;
    std::optional<vulkan::Renderer> renderer;
    vulkan::Pass pass;
};

TEST_F(Driver, MayRunOutOfMemoryAtAnyCall) {
    const std::vector<Terrain> before = terrains;
    addMore();
    const Picture expected = expectedPicture();

    std::vector<std::string> failures;
    for (std::size_t call = 0; call == failures.size(); ++call) {
        SCOPED_TRACE(call);
        terrains = before;
        meshes.clear();
        driver->callsUntilFailure = static_cast<int>(call);
        const auto take = [&](const auto& step) {
            if (const Result<> result = step(); !result) {
                EXPECT_THAT(result, FailsWith(ErrorCode::OutOfMemory, "out of device memory"));
                failures.push_back(result.error().message);
                driver->callsUntilFailure = -1;
                unwrap(step());
            }
        };
        take([&] { return createRenderer(); });
        take([&] { return uploadFrame(); });
        addMore();
        take([&] { return uploadFrame(); });
        // Compiling is slow, and the calls that make one resource all fail in the same way.
        if (call == 0 || call == failures.size() || failures[call] != failures[call - 1]) {
            take([&] { return createPass(); });
            take([&] { return drawFrame(); });
            ASSERT_EQ(difference(picture(), expected), 0);
        }
        closeRenderer();
    }
    EXPECT_GT(failures.size(), 60);
}

TEST_F(Driver, MayBeLostAndANewRendererDrawsTheSame) {
    std::optional<examples::Device> first(examples::DeviceDesc{.validation = &validation()});
    close();
    openOn(*first);
    start();
    addMore();
    ASSERT_OK(terrains[0].writeHeights({{30, 30}, {2, 1}}, std::array{90.0f, 80.0f}));
    driver->callsUntilFailure = 0;
    driver->failure = VK_ERROR_DEVICE_LOST;
    EXPECT_THAT(drawFrame(), FailsWith(ErrorCode::DeviceFailure, "the device is lost"));
    close();
    first.reset();

    openOn(device());
    start();
    EXPECT_EQ(difference(picture(), expectedPicture()), 0);
}

TEST_F(Driver, CompilesNothingForAPreparedPassWhateverComes) {
    start();
    driver->callsUntilFailure = 0;
    EXPECT_THAT(renderer->prepare(pass, view.camera.depth),
                FailsWith(ErrorCode::OutOfMemory, "pipeline"));
    driver->callsUntilFailure = -1;
    ASSERT_OK(renderer->prepare(pass, view.camera.depth));
    driver->stagesOfPipelines.clear();
    addMore();
    ASSERT_OK(drawFrame());
    EXPECT_THAT(driver->stagesOfPipelines, IsEmpty());
    EXPECT_LT(difference(picture(), expectedPicture()), 1e-5);

    ASSERT_OK(renderer->prepare(pass, view.camera.depth));
    EXPECT_EQ(driver->stagesOfPipelines.size(), 2); // For the changed terrain, and for the mesh.
}

TEST_F(Driver, RunsNoFragmentShaderForDepthUnlessThereAreHoles) {
    start(Show::Depth);
    EXPECT_THAT(picture().color, Each(Vec4(0)));
    unwrap(terrains[0].cutHoles({{60, 60}, {9, 9}}));
    ASSERT_OK(drawFrame());
    EXPECT_THAT(driver->stagesOfPipelines, ElementsAre(1, 2));
}

TEST_F(Driver, HearsANameForEachObjectAndPassAndNeverOfQueuesOrWaiting) {
    addMore();
    start();
    for (const auto& [handle, object] : driver->objects) {
        if (object.bytes == 0) {
            EXPECT_THAT(object.name, StartsWith("Talus ")) << object.madeBy;
        }
    }
    EXPECT_GT(driver->objects.size(), 30);
    EXPECT_THAT(driver->labels, ElementsAre("Talus upload", "ground"));
    EXPECT_THAT(driver->functionsLoaded, Contains("vkCmdDrawIndexed"));
    EXPECT_THAT(driver->functionsLoaded, Each(Not(ContainsRegex("Queue|Wait|Fence|Semaphore"))));
}

TEST_F(Driver, HasGivenWhatTheRendererReports) {
    start();
    const MemoryUse plain = renderer->memory();
    ASSERT_OK(terrains[0].setLayer(0, dappled(1, {64, 64})));
    ASSERT_OK(terrains[0].setColorMap(evenImage(Vec3(200))));
    ASSERT_OK(drawFrame());
    const MemoryUse use = renderer->memory();

    VkDeviceSize given = 0;
    for (const auto& [handle, object] : driver->objects)
        given += object.bytes;
    EXPECT_EQ(use.allocated, given);
    EXPECT_LE(use.resident() + use.transfers, given);
    EXPECT_GT(use.transfers, 0);
    EXPECT_EQ(use.layerMaps - plain.layerMaps, 4 * (64 * 64 + 32 * 32 + 16 * 16));
    EXPECT_GT(use.colors, plain.colors);
    EXPECT_EQ(use.heights, plain.heights);
}

TEST_F(Driver, GetsCompressedMapsOnlyIfTheHostHasEnabledThem) {
    const PackedSlice slice = randomSlice({SliceKind::Color, Compression::Bc7, {64, 64}});
    ASSERT_OK(terrains[0].setLayerMaterial(0, {.packedColor = slice}));
    const bool offered = driver->desc.features.textureCompressionBC == VK_TRUE;
    for (const bool enabled : {offered, false}) {
        driver->desc.features.textureCompressionBC = enabled ? VK_TRUE : VK_FALSE;
        start();
        EXPECT_NEAR(renderer->memory().layerMaps, (enabled ? 1 : 4) * 64 * 64 * 4 / 3.0, 50);
        EXPECT_LT(difference(picture(), expectedPicture()), 0.01);
        closeRenderer();
    }
}

TEST_F(Driver, KeepsADroppedPassUntilItsFrameHasFinished) {
    const auto pipelines = [&] {
        return std::ranges::count_if(driver->objects, [](const auto& entry) {
            return entry.second.name == "Talus ground patch pipeline";
        });
    };
    start(Show::Depth);
    ASSERT_OK(createPass(Show::Depth));
    ASSERT_OK(drawFrame());
    EXPECT_EQ(pipelines(), 2);
    ASSERT_OK(drawFrame());
    EXPECT_EQ(pipelines(), 1);
}

TEST_F(Driver, HasEachKindOfFailureNamed) {
    driver->callsUntilFailure = 0;
    driver->failure = VK_ERROR_OUT_OF_HOST_MEMORY;
    EXPECT_THAT(createRenderer(), FailsWith(ErrorCode::OutOfMemory, "out of host memory"));
    driver->failure = VK_ERROR_TOO_MANY_OBJECTS;
    EXPECT_THAT(createRenderer(), FailsWith(ErrorCode::DeviceFailure, "VkResult -10"));
}

TEST_F(Driver, LeavesNothingToDrawIfItFailsToMakeTheDescriptorSets) {
    // They are the last that an upload makes.
    constexpr int plenty = 10000;
    unwrap(createRenderer());
    driver->callsUntilFailure = plenty;
    unwrap(uploadFrame());
    const int calls = plenty - driver->callsUntilFailure;
    closeRenderer();

    unwrap(createRenderer());
    driver->callsUntilFailure = calls - 1;
    EXPECT_THAT(uploadFrame(), FailsWith(ErrorCode::OutOfMemory, "descriptor sets"));
    EXPECT_THAT(renderer->descriptorSet(),
                FailsWith(ErrorCode::InvalidArgument, "the last upload failed"));
    driver->callsUntilFailure = -1;
    ASSERT_OK(uploadFrame());
    EXPECT_OK(renderer->descriptorSet());
}

TEST_F(Driver, GetsBackAnArrayLayerOfPagesWhenThePageBudgetNeedsItsRoom) {
    // An array layer holds 225 pages. These have 257 of heights, and the next terrain's follow.
    const View nearby = view;
    view = {.camera = lookDown(512, 32), .cellPixels = 0};
    view.depthOnly = true;
    terrains = {flatField({1025, 769}).terrain({.transform = {.position = {0, -50, 0}}})};
    driver->desc.settings.pageBudget = std::size_t{21} << 20U;
    unwrap(createRenderer());
    unwrap(uploadFrame());
    terrains.push_back(plainTerrain());
    unwrap(uploadFrame());
    EXPECT_EQ(renderer->memory().heights, 8U << 20U);

    view = nearby;
    unwrap(terrains[1].setColorMap(evenImage(Vec3(200))));
    unwrap(terrains[1].addLayer({.material = {.tint = {1, 0, 0}}, .slope = Rule{20, 90}}));
    unwrap(createPass());
    for (int frames = 0; frames < 2; ++frames)
        ASSERT_OK(drawFrame());
    const MemoryUse use = renderer->memory();
    EXPECT_EQ(use.heights, 4U << 20U);
    EXPECT_EQ(use.heights + use.normals + use.weights + use.colors, 20U << 20U);
    EXPECT_EQ(renderer->statistics().pendingUploads, 0);
    EXPECT_EQ(difference(picture(), expectedPicture()), 0);
}

} // namespace
} // namespace talus::test
