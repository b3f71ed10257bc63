#include "benchmarks/frame_race.h"
#include "benchmarks/rows.h"
#include "common/opengl/context.h"
#include "common/opengl/offscreen.h"
#include "common/vulkan/offscreen.h"

namespace talus::bench {

Figures frameOpenGl(Context& context) {
    const examples::Device& device = context.device();
    const examples::gl::Context gl;
    std::cerr << "  OpenGL is on " << gl.deviceName() << '\n';

    // The same filtering on both, whatever each driver offers.
    opengl::RendererDesc ourDesc = gl.rendererDesc();
    vulkan::RendererDesc peerDesc = device.rendererDesc();
    if (peerDesc.features.samplerAnisotropy == VK_FALSE)
        peerDesc.anisotropy = 1;
    ourDesc.anisotropy = peerDesc.anisotropy = std::min(ourDesc.anisotropy, peerDesc.anisotropy);

    const Terrain terrain = context.workload().paintedTerrain(4);
    Side ours(std::make_unique<examples::gl::Offscreen>(gl, ourDesc, context.hooks()), terrain);
    Side peer(std::make_unique<examples::Offscreen>(device, peerDesc, context.hooks()), terrain);
    return compare(context, ours, peer, 11, Likeness::Exact);
}

} // namespace talus::bench
