#include "common/opengl/shadow_maps.h"

#include "common/failure.h"

namespace talus::examples::gl {
namespace {

std::array<opengl::Pass, 2> createSides(const opengl::Renderer& renderer) {
    const opengl::Pass sunny = orThrow(renderer.createPass(
        {.name = "shadows", .show = Show::Depth, .depthBias = {{.slope = -sunnySlopeBias}}}));
    return {sunny,
            orThrow(renderer.createPass(
                {.name = "shadows, back faces", .show = Show::Depth, .faces = Faces::Back}))};
}

void makeComparing(const Functions& gl, GLuint texture) {
    gl.glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl.glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    gl.glTextureParameteri(texture, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl.glTextureParameteri(texture, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
}

} // namespace

ShadowMaps::ShadowMaps(const Functions& gl, opengl::Renderer& renderer, int mapSize)
    : gl_(gl),
      renderer_(renderer),
      atlas_(gl, {.size = atlasSize(mapSize), .colorFormat = GL_NONE}),
      block_(createBuffer(gl, sizeof(ShadowBlock))),
      sides_(createSides(renderer)) {
    makeComparing(gl, atlas_.depth());
}

Result<> ShadowMaps::draw(const Cascades& cascades, std::size_t firstView) {
    gl_.glNamedBufferSubData(block_, 0, sizeof(cascades.block), &cascades.block);
    atlas_.begin();
    for (std::size_t i = 0; i < cascades.views.size(); ++i) {
        const auto& [corner, size] = atlasTile(i, mapSize());
        gl_.glViewport(corner.x, corner.y, size.x, size.y);
        for (const opengl::Pass& side : sides_) {
            TALUS_TRY(renderer_.draw(side, firstView + i));
        }
    }
    return {};
}

void ShadowMaps::bind(GLuint binding) const {
    gl_.glBindBufferBase(GL_UNIFORM_BUFFER, binding, block_);
    gl_.glBindTextureUnit(binding, atlas_.depth());
}

} // namespace talus::examples::gl
