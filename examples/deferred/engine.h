#pragma once

#include "common/vulkan/shadow_maps.h"
#include "deferred/boulders.h"
#include "deferred/crater.h"
#include "deferred/screen_passes.h"

namespace talus::examples {

struct EngineDesc {
    IVec2 size{1280, 720};
    float blendLength = 0.52f; ///< Metres that the ground climbs up a boulder of radius 1.
};

/// A deferred renderer with Talus in it.
class Engine {
public:
    static constexpr std::uint32_t framesInFlight = 3;

    /// Loads what `first` sees, and compiles every pipeline. It keeps the world, and edits it.
    Engine(const Device& device, World& world, const Viewpoint& first, const EngineDesc& desc,
           const Hooks& hooks);

    /// Submits a frame and does not wait for it. Returns whether a crater has reached the world.
    bool drawFrame(const Viewpoint& viewpoint);

    /// Has one of the next frames dig a crater.
    void explode(const CraterShape& crater) { toDig_ = crater; }

    /// Waits for the last frame.
    Picture picture() const { return screen_.picture(); }
    MemoryUse memory() const { return renderer_.memory(); }

private:
    /// What each frame in flight has to itself.
    struct Slot {
        Slot(const Device& device);

        HostBuffer uniforms;
        DescriptorSet scene;
    };

    View viewFrom(const Viewpoint& viewpoint) const;
    Cascades cascadesFor(const View& view) const;
    void upload(VkCommandBuffer commands, const View& view, const Cascades& cascades);
    void writeUniforms(const Slot& slot, const View& view);
    void drawGround(VkCommandBuffer commands, const DescriptorSet& scene);

    const Device& device_;
    World& world_;
    EngineDesc desc_;
    std::uint64_t frame_ = 0; ///< 0 while loading.
    Mat4 toLastClip_{1};
    std::optional<CraterShape> toDig_;
    CraterShape lastDug_{};
    Embers embers_{.radius = 1};

    vulkan::Renderer renderer_;
    std::array<Slot, framesInFlight> slots_;
    ShadowMaps shadows_;
    GpuImage depthStencil_;
    Attachments gBuffer_;
    vulkan::Pass ground_;
    Boulders boulders_;
    CraterDigger digger_;
    ScreenPasses screen_;
    std::array<Commands, framesInFlight> commands_; ///< Last, as they wait when they are destroyed.
};

} // namespace talus::examples
