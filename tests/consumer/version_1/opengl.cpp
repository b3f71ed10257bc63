// The OpenGL backend. There is no context here, so a frame is only compiled and linked.

#include "host.h"

#include <talus/opengl.h>

namespace host {
namespace {

opengl::PassDesc passDesc(const std::string& shader) {
    return {.name = "ground",
            .show = Show::Lit,
            .faces = Faces::Front,
            .fragmentShader = shader,
            .depthWrite = true,
            .depthClamp = false,
            .depthBias = opengl::DepthBias{.constant = 1, .slope = 2},
            .useScissor = true,
            .useStencil = true,
            .useBlending = true};
}

void drawFrame(opengl::Renderer& renderer) {
    Terrain terrain = ramp();
    const MeshTerrain mesh = take(MeshTerrain::create(triangle()));
    const View view = viewFromAbove();

    const opengl::ShaderFile own{.name = "own.glsl", .text = "void main() {}"};
    const std::string shader =
        take(renderer.expandIncludes("#version 450\n#include \"own.glsl\"\n", {&own, 1}));
    opengl::Pass pass;
    pass = take(renderer.createPass(passDesc(shader)));
    take(renderer.prepare(pass));
    take(renderer.upload(frameOf(terrain, mesh, view)));
    take(renderer.draw(pass, 0));
    take(renderer.bindTextures());
    take(renderer.shaderLod(0, 0));
    REQUIRE(renderer.statistics().views.size() == 1 && renderer.memory().resident() > 0);

    const opengl::ImageRegion source{
        .texture = 1, .rect = {{0, 0}, {8, 8}}, .mipLevel = 0, .layer = 0};
    take(renderer.readBack(source, 0, {into::Heights{}}));
    REQUIRE(take(renderer.applyReadbacks({&terrain, 1})) <= 1);
}

} // namespace

void useOpenGl() {
    const opengl::RendererDesc desc{
        .getProcAddress = [](const char*) -> opengl::Function { return nullptr; },
        .firstTextureUnit = 4,
        .uniformBinding = 2,
        .anisotropy = 16,
        .debugGroups = true,
        .limits = BackendLimits{},
        .settings = rendererSettings()};
    Result<opengl::Renderer> made = opengl::Renderer::create(desc, Hooks{});
    if (made) {
        opengl::Renderer renderer(std::move(*made));
        drawFrame(renderer);
        *made = std::move(renderer);
    }
    REQUIRE(!made);
}

} // namespace host
