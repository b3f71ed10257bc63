#include "deferred/engine.h"

#include "common/failure.h"

#include <glm/matrix.hpp>
#include <ground.frag.h>

#include <algorithm>

namespace talus::examples {
namespace {

// The frame's views: the camera's, then the cascades', then any close-up.
constexpr std::size_t mainView = 0;
constexpr std::size_t firstCascade = 1;

vulkan::Renderer createRenderer(const Device& device, const Hooks& hooks) {
    vulkan::RendererDesc desc = device.rendererDesc();
    desc.dynamicRendering = true;
    desc.framesInFlight = Engine::framesInFlight;
    desc.computeAccess = true;
    return orThrow(vulkan::Renderer::create(desc, hooks));
}

vulkan::Pass createGroundPass(const vulkan::Renderer& renderer, const Attachments& gBuffer,
                              VkDescriptorSetLayout scene) {
    const VkPushConstantRange embers{VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(Embers)};
    return orThrow(renderer.createPass({.name = "G-buffer",
                                        .target = gBuffer.target(),
                                        .fragmentShader = ground_frag,
                                        .setLayouts = {&scene, 1},
                                        .pushConstants = {&embers, 1},
                                        .stencil = markSolid}));
}

/// Points that fill a pixel evenly, from the R2 sequence. Frame 1 has the middle.
Vec2 jitterInPixels(std::uint64_t frame) {
    const double step = static_cast<double>(frame) - 1;
    return glm::fract(0.5 + step * DVec2(0.7548776662, 0.5698402910)) - 0.5;
}

} // namespace

Engine::Slot::Slot(const Device& device)
    : uniforms(device, sizeof(SceneUniforms), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT),
      scene(device, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}) {
    scene.setBuffer(0, uniforms.handle());
}

Engine::Engine(const Device& device, World& world, const Viewpoint& first, const EngineDesc& desc,
               const Hooks& hooks)
    : device_(device),
      world_(world),
      desc_(desc),
      renderer_(createRenderer(device, hooks)),
      slots_{device, device, device},
      shadows_(device, renderer_, std::clamp(2 * desc.size.y, 256, defaultMapSize)),
      depthStencil_(createDepthStencil(device, desc.size)),
      gBuffer_(device, desc.size,
               {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R16G16B16A16_SFLOAT,
                VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R32_SFLOAT},
               &depthStencil_),
      ground_(createGroundPass(renderer_, gBuffer_, slots_[0].scene.layout())),
      boulders_(device, renderer_, slots_[0].scene.layout(), gBuffer_.target(), shadows_.target()),
      digger_(device, renderer_),
      screen_(device, gBuffer_, depthStencil_, slots_[0].scene, shadows_.set()),
      commands_{Commands(device), Commands(device), Commands(device)} {
    // The upload comes first, so that the pipelines leave out what these terrains do not use.
    const View view = viewFrom(first);
    runCommands(device,
                [&](VkCommandBuffer commands) { upload(commands, view, cascadesFor(view)); });
    orThrow(renderer_.prepare(ground_, view.camera.depth));
    orThrow(shadows_.prepare());
}

bool Engine::drawFrame(const Viewpoint& viewpoint) {
    // The only wait is for the frame that last had this slot. What that read back is then ready.
    const std::size_t turn = ++frame_ % framesInFlight;
    VkCommandBuffer commands = commands_[turn].begin();
    const bool edited =
        frame_ > framesInFlight &&
        orThrow(renderer_.applyReadbacks(world_.terrains, frame_ - framesInFlight)) > 0;
    if (edited)
        embers_ = {lastDug_.center, lastDug_.radius, 6};

    const DescriptorSet& scene = slots_[turn].scene;
    const View view = viewFrom(viewpoint);
    const Cascades cascades = cascadesFor(view);
    writeUniforms(slots_[turn], view);
    upload(commands, view, cascades);

    if (toDig_ && renderer_.statistics().pendingUploads == 0) {
        lastDug_ = *std::exchange(toDig_, std::nullopt);
        digger_.dig(commands, world_, lastDug_);
    }

    orThrow(shadows_.draw(commands, cascades, firstCascade, [&](auto, const Camera& cascade) {
        boulders_.drawShadows(commands, scene, cascade);
    }));

    gBuffer_.begin(commands);
    boulders_.draw(commands, scene, view);
    drawGround(commands, scene);
    gBuffer_.end(commands);

    screen_.light(commands, scene, shadows_.set());
    screen_.antialias(commands, scene);

    commands_[turn].submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
    return edited;
}

View Engine::viewFrom(const Viewpoint& viewpoint) const {
    return {.camera = perspectiveCamera(viewpoint, desc_.size, DVec3(0)),
            .jitter = 2.0f * jitterInPixels(frame_) / Vec2(desc_.size),
            .mipBias = -0.75f}; // The average of many frames can hold finer detail than one.
}

Cascades Engine::cascadesFor(const View& view) const {
    return fitCascades(
        {.view = view, .toSun = toSun, .bounds = world_.bounds(), .mapSize = shadows_.mapSize()});
}

void Engine::upload(VkCommandBuffer commands, const View& view, const Cascades& cascades) {
    std::vector views{view};
    views.insert(views.end(), cascades.views.begin(), cascades.views.end());
    if (toDig_)
        views.push_back(CraterDigger::closeUp(*toDig_));

    Frame frame{.number = frame_, .terrains = world_.terrains, .views = views};
    if (frame_ == 0)
        frame.uploadBudget = frame.foliageBudget = unlimited;
    orThrow(renderer_.upload(commands, frame));
}

void Engine::writeUniforms(const Slot& slot, const View& view) {
    const Mat4 toClip = view.camera.projection * view.camera.view;
    slot.uniforms.content<SceneUniforms>()[0] = {
        .toClip = toClip,
        .toLastClip = std::exchange(toLastClip_, toClip),
        .fromClip = glm::inverse(toClip),
        .eye = glm::inverse(view.camera.view)[3],
        .toSun = Vec4(toSun, 0),
        .jitter = view.jitter,
        .historyShare = std::min(1 - 1 / static_cast<float>(frame_), 0.85f),
        .blendLength = desc_.blendLength};
}

void Engine::drawGround(VkCommandBuffer commands, const DescriptorSet& scene) {
    scene.bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, ground_.layout());
    device_.vkCmdPushConstants(commands, ground_.layout(), VK_SHADER_STAGE_FRAGMENT_BIT, 0,
                               sizeof(embers_), &embers_);
    orThrow(renderer_.draw(commands, ground_, mainView));
}

} // namespace talus::examples
