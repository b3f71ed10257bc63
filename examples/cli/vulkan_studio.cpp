#include "cli/studio.h"
#include "common/failure.h"
#include "common/vulkan/offscreen.h"
#include "program/compositor.h"
#include "program/sunlit.h"

namespace talus::examples {
namespace {

class VulkanStudio final : public Studio {
public:
    VulkanStudio(const Device& device, const StudioDesc& desc)
        : device_(device),
          offscreen_(device, withSettings(device.rendererDesc(), desc.settings), desc.hooks) {}

    Picture expose(Frame frame, const Exposure& exposure) override {
        Shot shot{.show = exposure.show,
                  .samples = static_cast<VkSampleCountFlagBits>(exposure.samples),
                  .readDepth = exposure.readDepth,
                  .betweenUploads = exposure.betweenUploads};
        if (exposure.shadows) {
            Sunlit& sunlit =
                sunlit_.emplace(device_, offscreen_.renderer(), offscreen_.target(shot));
            frame.views = sunlit.fit(*exposure.shadows);
            shot.pass = sunlit.pass();
            shot.beforePass = [&](VkCommandBuffer commands) { sunlit.drawShadows(commands); };
            shot.beforeTerrain = [&](VkCommandBuffer commands) { sunlit.bind(commands); };
        }
        return orThrow(offscreen_.renderSettled(frame, shot));
    }

    Image develop(const CompositorConstants& constants) override {
        const RenderPass pass(
            device_, {.colorFormat = VK_FORMAT_R8G8B8A8_UNORM, .depthFormat = VK_FORMAT_UNDEFINED});
        const Canvas canvas(device_, pass, offscreen_.color().desc().size);
        Compositor compositor(device_, pass.target());
        compositor.setScene(offscreen_.color());
        runCommands(device_, [&](VkCommandBuffer commands) {
            pass.begin(commands, canvas.framebuffer(), canvas.size());
            compositor.draw(commands, constants);
            pass.end(commands);
        });
        const ImageDesc desc{.size = canvas.size(), .channels = 4};
        const HostBuffer pixels =
            canvas.color().download(pass.desc().finalLayout, desc.pixelBytes());
        return orThrow(Image::create(desc, pixels.content()));
    }

    Picture exposeDepth(const Camera& camera) override {
        return orThrow(offscreen_.drawAgain(camera, {.show = Show::Depth, .readDepth = true}));
    }

    std::string deviceName() const override { return device_.properties().deviceName; }
    const FrameStatistics& statistics() const override { return offscreen_.statistics(); }
    MemoryUse memory() override { return offscreen_.renderer().memory(); }

private:
    const Device& device_;
    Offscreen offscreen_;
    std::optional<Sunlit> sunlit_;
};

} // namespace

void withVulkanStudio(const StudioDesc& desc, const std::function<void(Studio&)>& work) {
    withDevice({}, desc.validate, [&](const Device& device) {
        VulkanStudio studio(device, desc);
        work(studio);
    });
}

} // namespace talus::examples
