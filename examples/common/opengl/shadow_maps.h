#pragma once

#include "common/cascades.h"
#include "common/opengl/canvas.h"

namespace talus::examples::gl {

/// The sun's shadow maps in an OpenGL context. In each frame: fit the cascades, add their views to
/// the frame, upload it, call draw, and call bind for fragment shaders that include "shadows.glsl".
class ShadowMaps {
public:
    /// The renderer must outlive this, and the cascades must have this map size.
    ShadowMaps(const Functions& gl, opengl::Renderer& renderer, int mapSize = defaultMapSize);

    int mapSize() const { return atlas_.desc().size.x / atlasColumns; }

    /// `firstView` is where the cascades' views start among the frame's. Empty cascades turn
    /// shadows off. It changes the framebuffer, the viewport and the clip control.
    Result<> draw(const Cascades& cascades, std::size_t firstView);

    /// Binds the block and the atlas, at the shader's SHADOW_BINDING.
    void bind(GLuint binding = 0) const;

private:
    const Functions& gl_;
    opengl::Renderer& renderer_;
    Canvas atlas_;
    Object block_;
    std::array<opengl::Pass, 2> sides_; ///< For the faces towards the sun, and those away from it.
};

} // namespace talus::examples::gl
