#pragma once

#include "common/vulkan/pipeline.h"
#include "common/vulkan/resources.h"
#include "viewer/panels/textures.h"

#include <map>

namespace talus::examples {

/// Draws what the Gui last declared.
class GuiRenderer {
public:
    /// There must be a Gui.
    GuiRenderer(const Device& device, const vulkan::Target& target, std::size_t framesInFlight);

    /// These two may wait for the device.
    void uploadFont();
    void upload(const Thumbnails& thumbnails);

    /// The GPU has finished the last frame that had this `slot`. `scene` may be null.
    void draw(VkCommandBuffer commands, std::size_t slot, const DescriptorSet* scene);

private:
    struct Uploaded {
        Uploaded(const Device& device, IVec2 size, std::span<const std::byte> pixels);

        GpuImage image;
        DescriptorSet set;
    };

    void drawList(VkCommandBuffer commands, const ImDrawList& list, const HostBuffer& geometry,
                  std::size_t offset, const DescriptorSet* scene) const;

    const Device& device_;
    DescriptorSet model_; ///< Only its layout is used.
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
    std::map<Texture, Uploaded> textures_;
    std::vector<HostBuffer> geometry_; ///< By slot: each list's vertices, then its indices.
};

} // namespace talus::examples
