#pragma once

#include "common/vulkan/canvas.h"
#include "common/vulkan/gpu_timer.h"
#include "program/compositor.h"
#include "program/sunlit.h"
#include "viewer/panels/counts.h"
#include "viewer/view/pace.h"
#include "viewer/view/state.h"

#include <chrono>
#include <map>

namespace talus::examples {

/// Makes pictures of the scene: Talus draws to a canvas, and the sky and the tone map finish that.
/// The last picture stays, so the interface can be drawn over it again and again.
class Stage {
public:
    Stage(const Device& device, std::uint32_t framesInFlight, const RendererSettings& settings,
          const Hooks& hooks);

    /// The device must be idle.
    void forgetPictures();

    /// Outside any pass. It gives whether it has drawn: a slow device first gets all that a full
    /// picture needs. After an error the last picture stays.
    Result<bool> draw(VkCommandBuffer commands, const Sight& sight, const Effort& effort,
                      GpuTimer& timer);

    /// For sampling the last picture. Null if there is none.
    const DescriptorSet* picture() const { return last_ != nullptr ? &last_->set : nullptr; }
    /// It waits for the device. There is a picture.
    Image download() const;

    Counts& counts() { return counts_; }

private:
    /// What a picture of one size takes.
    struct Easel {
        Easel(const Device& device, const RenderPass& terrainPass, const RenderPass& finishPass,
              IVec2 size);

        Canvas drawn;
        Canvas finished;
        Compositor compositor;
        DescriptorSet set;
    };

    Result<> upload(VkCommandBuffer commands, const Sight& sight, const Box& bounds,
                    const Style& style, IVec2 size);
    void preparePasses();
    Result<> drawTerrain(VkCommandBuffer commands, const Sight& sight, const Box& bounds,
                         const Style& style, const Canvas& canvas);

    const Device& device_;
    RenderPass terrainPass_;
    RenderPass finishPass_;
    vulkan::Renderer renderer_;
    std::map<Show, vulkan::Pass> passes_;
    vulkan::Pass surveyPass_;
    Sunlit sunlit_;
    std::optional<Quality> preparedFor_;
    std::map<int, Easel> easels_; ///< By the width of a pixel.
    const Easel* last_ = nullptr;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int uploadsSinceDraw_ = 0;
    std::uint64_t frameNumber_ = 0;
    Counts counts_;
};

} // namespace talus::examples
