#pragma once

// Dear ImGui's own backends are missing from some of its packages, and differ between the versions
// that distributions carry. The little that the viewer needs is the same in all of them.

#include "common/vulkan/pipeline.h"
#include "common/vulkan/resources.h"
#include "viewer/window.h"

struct ImDrawList;

namespace talus::examples {

/// Dear ImGui's context, and its input.
class Gui {
public:
    explicit Gui(float scale);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// Runs a frame of the interface, in which `declare` calls Dear ImGui.
    void update(const Events& events, IVec2 windowSize, const std::function<void()>& declare);

    /// Whether the pointer is on the interface, or dragging a part of it.
    bool hasMouse() const;
};

/// Draws what the Gui last declared.
class GuiRenderer {
public:
    /// There must be a Gui.
    GuiRenderer(const Device& device, const vulkan::Target& target, std::size_t framesInFlight);

    /// The GPU has finished the last frame that had this `slot`.
    void draw(VkCommandBuffer commands, std::size_t slot);

private:
    void drawList(VkCommandBuffer commands, const ImDrawList& list, const HostBuffer& geometry,
                  std::size_t offset) const;

    const Device& device_;
    GpuImage font_;
    DescriptorSet fontSet_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
    std::vector<HostBuffer> geometry_; ///< By slot: each list's vertices, then its indices.
};

} // namespace talus::examples
