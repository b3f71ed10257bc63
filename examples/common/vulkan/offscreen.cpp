#include "common/vulkan/offscreen.h"

#include "common/failure.h"

#include <glm/packing.hpp>

#include <algorithm>

namespace talus::examples {
namespace {

template <class Texel>
std::vector<Texel> download(const GpuImage& image, VkImageLayout layout) {
    const HostBuffer buffer = image.download(layout, sizeof(Texel));
    const std::span<const Texel> texels = buffer.content<const Texel>();
    return {texels.begin(), texels.end()};
}

std::vector<Vec4> downloadColor(const GpuImage& image) {
    constexpr VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    if (image.desc().format == VK_FORMAT_R32G32B32A32_SFLOAT) {
        return download<Vec4>(image, layout);
    }
    std::vector<Vec4> colors;
    colors.reserve(pixelCount(image.desc().size));
    for (const glm::uvec2& halves : download<glm::uvec2>(image, layout)) {
        colors.emplace_back(glm::unpackHalf2x16(halves.x), glm::unpackHalf2x16(halves.y));
    }
    return colors;
}

void flipViewport(const Device& device, VkCommandBuffer commands, Vec2 size) {
    const VkViewport viewport{.y = size.y, .width = size.x, .height = -size.y, .maxDepth = 1};
    device.vkCmdSetViewport(commands, 0, 1, &viewport);
}

} // namespace

Offscreen::Offscreen(const Device& device, const vulkan::RendererDesc& desc, const Hooks& hooks)
    : device_(device),
      renderer_(orThrow(vulkan::Renderer::create(desc, hooks))),
      timer_(device),
      commands_(device) {}

Result<Picture> Offscreen::render(const Frame& frame, const Shot& shot) {
    return uploadAndDraw(frame, shot, false);
}

Result<Picture> Offscreen::renderSettled(const Frame& frame, const Shot& shot) {
    return uploadAndDraw(frame, shot, true);
}

Result<Picture> Offscreen::drawAgain(const Camera& camera, const Shot& shot) {
    const RenderPass& pass = prepareCanvas(camera.viewport, shot);
    return draw(commands_.begin(), pass, camera, shot);
}

Result<Picture> Offscreen::uploadAndDraw(Frame frame, const Shot& shot, bool settle) {
    if (shot.view >= frame.views.size()) {
        throw Failure("the frame has no view " + std::to_string(shot.view));
    }
    const Camera& camera = frame.views[shot.view].camera;
    const RenderPass& pass = prepareCanvas(camera.viewport, shot);

    for (int attempt = 0; attempt < settlingLimit; ++attempt) {
        frame.number = ++frameNumber_;
        VkCommandBuffer commands = commands_.begin();
        const Result<> uploaded = renderer_.upload(commands, frame);
        if (uploaded && (!settle || statistics().pendingUploads == 0)) {
            // In one command buffer, where the validation layer checks the barriers between them.
            return draw(commands, pass, camera, shot);
        }
        commands_.submitAndWait();
        if (!uploaded) {
            return uploaded.error();
        }
        if (shot.betweenUploads) {
            shot.betweenUploads(statistics());
        }
    }
    return Error{ErrorCode::LimitExceeded, "the picture does not settle: uploads never end"};
}

Result<Picture> Offscreen::draw(VkCommandBuffer commands, const RenderPass& pass,
                                const Camera& camera, const Shot& shot) {
    if (shot.beforePass) {
        shot.beforePass(commands);
    }
    timer_.start(commands);
    pass.begin(commands, canvas_->framebuffer(), camera.viewport, camera.depth);
    if (shot.flippedViewport) {
        flipViewport(device_, commands, Vec2(camera.viewport));
    }
    if (shot.beforeTerrain) {
        shot.beforeTerrain(commands);
    }
    const Result<vulkan::Pass> terrainPass = terrainPassFor(shot);
    const Result<> drawn =
        terrainPass ? renderer_.draw(commands, *terrainPass, shot.view) : terrainPass.error();
    if (shot.insidePass) {
        shot.insidePass(commands, target(shot));
    }
    pass.end(commands);
    timer_.stop(commands);
    commands_.submitAndWait();

    if (!drawn) {
        return drawn.error();
    }
    return readBack(shot);
}

vulkan::Target Offscreen::target(const Shot& shot) {
    vulkan::Target target = renderPassFor(shot).target();
    target.flippedViewport = shot.flippedViewport;
    return target;
}

const RenderPass& Offscreen::renderPassFor(const Shot& shot) {
    const bool exact = shot.readColor && shot.samples == VK_SAMPLE_COUNT_1_BIT;
    const RenderPassDesc desc{.colorFormat = exact ? VK_FORMAT_R32G32B32A32_SFLOAT
                                                   : VK_FORMAT_R16G16B16A16_SFLOAT,
                              .samples = shot.samples};
    const auto known = std::ranges::find(passes_, desc, &RenderPass::desc);
    return known != passes_.end() ? *known : passes_.emplace_back(device_, desc);
}

Result<vulkan::Pass> Offscreen::terrainPassFor(const Shot& shot) {
    if (shot.pass) {
        return *shot.pass;
    }
    const vulkan::PassDesc desc{
        .target = target(shot), .show = shot.show, .fragmentShader = shot.fragmentShader};
    const PassKey key(desc.target.renderPass, shot.flippedViewport, shot.show,
                      shot.fragmentShader.data());
    if (const auto known = terrainPasses_.find(key); known != terrainPasses_.end()) {
        return known->second;
    }
    Result<vulkan::Pass> pass = renderer_.createPass(desc);
    if (pass) {
        terrainPasses_.emplace(key, *pass);
    }
    return pass;
}

const RenderPass& Offscreen::prepareCanvas(IVec2 size, const Shot& shot) {
    if (shot.readDepth && shot.samples != VK_SAMPLE_COUNT_1_BIT) {
        throw Failure("depth can only be read with one sample per pixel");
    }
    const RenderPass& pass = renderPassFor(shot);
    const RenderPassDesc& desc = pass.desc();
    if (!canvas_ || canvas_->size() != size || canvasDesc_ != desc) {
        canvas_.reset(); // First, so that both are never in memory at once.
        canvas_ = std::make_unique<Canvas>(device_, pass, size);
        canvasDesc_ = desc;
    }
    return pass;
}

Picture Offscreen::readBack(const Shot& shot) const {
    Picture picture{.size = canvas_->size(), .gpuSeconds = timer_.seconds()};
    if (shot.readColor) {
        picture.color = downloadColor(canvas_->color());
    }
    if (shot.readDepth) {
        picture.depth =
            download<float>(canvas_->depth(), VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    }
    return picture;
}

} // namespace talus::examples
