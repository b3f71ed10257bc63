#include "program/sunlit.h"

#include "common/failure.h"

#include <sunlit.frag.h>

namespace talus::examples {

Sunlit::Sunlit(const Device& device, vulkan::Renderer& renderer, const vulkan::Target& target)
    : renderer_(renderer),
      maps_(device, renderer),
      pass_(orThrow(renderer.createPass({.name = "sunlit terrain",
                                         .target = target,
                                         .fragmentShader = sunlit_frag,
                                         .setLayouts = std::array{maps_.set().layout()}}))) {}

std::span<const View> Sunlit::fit(const CascadeDesc& desc) {
    cascades_ = fitCascades(desc);
    views_ = cascades_.viewsAfter(desc.view);
    return views_;
}

void Sunlit::prepare() {
    orThrow(maps_.prepare());
    orThrow(renderer_.prepare(pass_, DepthRange::OneToZero));
}

void Sunlit::drawShadows(VkCommandBuffer commands) {
    orThrow(maps_.draw(commands, cascades_, 1));
}

void Sunlit::bind(VkCommandBuffer commands) const {
    maps_.set().bind(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass_.layout());
}

} // namespace talus::examples
