#include "viewer/window/stage.h"

#include <glm/common.hpp>

#include <survey.frag.h>

#include <cmath>
#include <utility>

namespace talus::examples {
namespace {

#include "viewer/window/survey_constants.glsl"

constexpr VkPushConstantRange surveyRange{VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(SurveyConstants)};

vulkan::Renderer createRenderer(const Device& device, std::uint32_t framesInFlight,
                                const RendererSettings& settings, const Hooks& hooks) {
    vulkan::RendererDesc desc = device.rendererDesc();
    desc.framesInFlight = framesInFlight;
    desc.settings = settings;
    return orThrow(vulkan::Renderer::create(desc, hooks));
}

Style styleFor(const Preferences& preferences, const Effort& effort) {
    const bool isSurvey = preferences.survey != Survey::None;
    Style style = preferences.style;
    style.show = isSurvey ? Show::Lit : style.show;
    style.shadows = style.shadows && effort.shadows && !isSurvey;
    style.foliageDistance *= isSurvey ? 0 : effort.foliageDistance;
    return style;
}

SurveyConstants surveyConstants(const Sight& sight, const Box& bounds) {
    const Preferences& preferences = sight.preferences;
    const double eye = sight.viewpoint.eye.y;
    return {.toSun = preferences.style.sun.direction(),
            .interval = preferences.survey == Survey::Contours ? preferences.contourInterval : 0,
            .phase = static_cast<float>(
                std::fmod(eye, contoursToAMain * double{preferences.contourInterval})),
            .lowest = static_cast<float>(bounds.low.y - eye),
            .relief = static_cast<float>(std::max(bounds.high.y - bounds.low.y, 1e-3))};
}

} // namespace

Stage::Easel::Easel(const Device& device, const RenderPass& terrainPass,
                    const RenderPass& finishPass, IVec2 size)
    : drawn(device, terrainPass, size),
      finished(device, finishPass, size),
      compositor(device, finishPass.target()),
      set(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}) {
    compositor.setScene(drawn.color());
    set.setImage(0, finished.color().view());
}

Stage::Stage(const Device& device, std::uint32_t framesInFlight, const RendererSettings& settings,
             const Hooks& hooks)
    : device_(device),
      terrainPass_(
          device, {.samples = device.isSoftware() ? VK_SAMPLE_COUNT_1_BIT : VK_SAMPLE_COUNT_4_BIT}),
      finishPass_(device,
                  {.colorFormat = VK_FORMAT_R8G8B8A8_UNORM, .depthFormat = VK_FORMAT_UNDEFINED}),
      renderer_(createRenderer(device, framesInFlight, settings, hooks)),
      surveyPass_(orThrow(renderer_.createPass({.name = "survey",
                                                .target = terrainPass_.target(),
                                                .fragmentShader = survey_frag,
                                                .pushConstants = {&surveyRange, 1}}))),
      sunlit_(device, renderer_, terrainPass_.target()),
      counts_{.device = device.properties().deviceName, .pageBudget = settings.pageBudget} {
    for (const Choice<Show>& show : shows) {
        passes_[show.value] = orThrow(renderer_.createPass(
            {.name = show.name, .target = terrainPass_.target(), .show = show.value}));
    }
}

void Stage::forgetPictures() {
    last_ = nullptr;
    easels_.clear();
}

Result<bool> Stage::draw(VkCommandBuffer commands, const Sight& sight, const Effort& effort,
                         GpuTimer& timer) {
    const IVec2 size = glm::max(sight.size / effort.pixelWidth, 1);
    const Easel& easel =
        easels_.try_emplace(effort.pixelWidth, device_, terrainPass_, finishPass_, size)
            .first->second;
    const Style style = styleFor(sight.preferences, effort);
    const Box bounds = boundsOf({sight.terrains, sight.meshTerrains});
    TALUS_TRY(upload(commands, sight, bounds, style, size));

    constexpr int mostUploadsAlone = 40;
    if (device_.isSoftware() && effort == Effort{} && last_ != nullptr &&
        counts_.frame.pendingUploads > 0 && ++uploadsSinceDraw_ < mostUploadsAlone) {
        return false;
    }
    uploadsSinceDraw_ = 0;

    timer.start(commands);
    const Result<> drawn = drawTerrain(commands, sight, bounds, style, easel.drawn);
    timer.stop(commands);
    TALUS_TRY(drawn);
    finishPass_.begin(commands, easel.finished.framebuffer(), size);
    easel.compositor.draw(commands, compositorConstants(style.show, sight.viewpoint, size,
                                                        lightingFor(bounds, style.sun)));
    finishPass_.end(commands);
    last_ = &easel;
    return true;
}

Image Stage::download() const {
    check(device_.vkDeviceWaitIdle(device_.handle()), "finish drawing");
    const ImageDesc desc{.size = last_->finished.size(), .channels = 4};
    const HostBuffer pixels =
        last_->finished.color().download(finishPass_.desc().finalLayout, desc.pixelBytes());
    return orThrow(Image::create(desc, pixels.content()));
}

Result<> Stage::upload(VkCommandBuffer commands, const Sight& sight, const Box& bounds,
                       const Style& style, IVec2 size) {
    const View view = sight.view(size);
    const DVec3 origin = sight.viewpoint.eye;
    const std::vector<Terrain> terrains =
        sight.preferences.survey == Survey::Weights ? sight.coloredByLayer() : sight.terrains;
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start_;
    Frame frame{.number = ++frameNumber_,
                .origin = origin,
                .terrains = terrains,
                .meshTerrains = sight.meshTerrains,
                .views = style.showsShadows()
                             ? sunlit_.fit({view, origin, style.sun.direction(),
                                            boundsWithFoliage({terrains, sight.meshTerrains})})
                             : std::span(&view, 1),
                .lighting = lightingFor(bounds, style.sun),
                .quality = style.quality,
                .farColor = style.farColor,
                .foliageDistanceScale = style.foliageDistance,
                .wind = {sight.preferences.windSpeed * Vec3(0.8f, 0, 0.6f), time.count()}};
    if (device_.isSoftware()) {
        // Beside its drawing, all else takes no time.
        frame.uploadBudget *= 4;
        frame.foliageBudget *= 10;
    }
    TALUS_TRY(renderer_.upload(commands, frame));
    counts_.memory = renderer_.memory();
    counts_.frame = renderer_.statistics();
    counts_.drawn = std::exchange(counts_.frame.views, {}).front();

    // Only an upload tells the renderer what the scene and the quality leave out of the shaders.
    if (!terrains.empty() && std::exchange(preparedFor_, style.quality) != style.quality) {
        preparePasses();
    }
    return {};
}

void Stage::preparePasses() {
    // A software driver would take seconds over this, and still compile at each first draw.
    if (device_.isSoftware()) {
        return;
    }
    sunlit_.prepare();
    for (const auto& [show, pass] : passes_) {
        orThrow(renderer_.prepare(pass, DepthRange::OneToZero));
    }
}

Result<> Stage::drawTerrain(VkCommandBuffer commands, const Sight& sight, const Box& bounds,
                            const Style& style, const Canvas& canvas) {
    const vulkan::Pass* pass = &passes_.at(style.show);
    if (style.showsShadows()) {
        sunlit_.drawShadows(commands);
        sunlit_.bind(commands);
        pass = &sunlit_.pass();
    } else if (sight.preferences.survey > Survey::Weights) {
        const SurveyConstants constants = surveyConstants(sight, bounds);
        device_.vkCmdPushConstants(commands, surveyPass_.layout(), surveyRange.stageFlags, 0,
                                   surveyRange.size, &constants);
        pass = &surveyPass_;
    }
    terrainPass_.begin(commands, canvas.framebuffer(), canvas.size());
    Result<> drawn = renderer_.draw(commands, *pass);
    terrainPass_.end(commands);
    return drawn;
}

} // namespace talus::examples
