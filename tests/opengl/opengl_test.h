#pragma once

#include "common/failure.h"
#include "common/opengl/canvas.h"
#include "common/opengl/context.h"
#include "support/cameras.h"
#include "support/pictures.h"
#include "support/scenes.h"

/// Calls a function in the current context. Tests need many that no example does.
#define GL(name) reinterpret_cast<decltype(&::name)>(desc.getProcAddress(#name))

namespace talus::test {

using examples::gl::Canvas;
using examples::gl::Object;

/// Each test has a new context, and fails on any of its debug output.
class OpenGlTest : public ::testing::Test {
protected:
    void SetUp() override {
        try {
            context.emplace(examples::gl::ContextDesc{.validation = &validation});
        } catch (const examples::Failure& failure) {
            skipForLackOfGpu(failure.what());
            return;
        }
        desc = context->rendererDesc();
        canvas.emplace(*context, examples::gl::CanvasDesc{view.camera.viewport, GL_RGBA32F});
        canvas->begin(view.camera.depth);
    }

    void TearDown() override {
        canvas.reset();
        context.reset();
        EXPECT_THAT(validation.take(), ::testing::IsEmpty());
    }

    void useCanvasWithStencil(int samples = 1) {
        canvas.emplace(*context, examples::gl::CanvasDesc{view.camera.viewport, GL_RGBA32F,
                                                          GL_DEPTH32F_STENCIL8, samples});
        context->glNamedFramebufferTexture(canvas->framebuffer(), GL_STENCIL_ATTACHMENT,
                                           canvas->depth(), 0);
    }

    opengl::Renderer createRenderer() const { return unwrap(opengl::Renderer::create(desc)); }

    Frame frame() const {
        return {.terrains = terrains,
                .meshTerrains = meshes,
                .views = {&view, 1},
                .uploadBudget = unlimited};
    }

    /// What the canvas holds.
    Picture picture() const {
        return {canvas->desc().size, canvas->download<Vec4>(canvas->color(), GL_RGBA, GL_FLOAT),
                canvas->download<float>(canvas->depth(), GL_DEPTH_COMPONENT, GL_FLOAT)};
    }

    /// Draws with a new renderer, over what the canvas holds.
    Picture draw(const opengl::PassDesc& pass = {.show = Show::Albedo}) const {
        opengl::Renderer renderer = createRenderer();
        unwrap(renderer.upload(frame()));
        unwrap(renderer.draw(unwrap(renderer.createPass(pass))));
        return picture();
    }

    examples::ValidationLog validation;
    std::optional<examples::gl::Context> context;
    opengl::RendererDesc desc;
    std::optional<Canvas> canvas; ///< Bound and cleared.

    std::vector<Terrain> terrains{dappledHills()};
    std::vector<MeshTerrain> meshes{
        block({.position = {0, 25, 0}, .scale = DVec3(8)}, {1, 0.5, 0})};
    View view{lookAt({-40, 40, 50}, Vec3(0), {48, 32})};
};

} // namespace talus::test
