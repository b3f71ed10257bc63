#include "common/opengl/offscreen.h"

#include "common/failure.h"

#include <algorithm>

namespace talus::examples::gl {
namespace {

template <class Texel>
void turnRows(std::vector<Texel>& texels, std::ptrdiff_t width) {
    for (auto top = texels.begin(), end = texels.end(); end - top > width; top += width) {
        end -= width;
        std::swap_ranges(top, top + width, end);
    }
}

} // namespace

Offscreen::Offscreen(const Functions& gl, const opengl::RendererDesc& desc, const Hooks& hooks)
    : gl_(gl),
      renderer_(orThrow(opengl::Renderer::create(desc, hooks))),
      timer_(GL_TIME_ELAPSED, gl.glCreateQueries, gl.glDeleteQueries) {}

Result<Picture> Offscreen::render(const Frame& frame, const Shot& shot) {
    return uploadAndDraw(frame, shot, false);
}

Result<Picture> Offscreen::renderSettled(const Frame& frame, const Shot& shot) {
    return uploadAndDraw(frame, shot, true);
}

Result<Picture> Offscreen::uploadAndDraw(const Frame& frame, const Shot& shot, bool settle) {
    if (shot.view >= frame.views.size()) {
        throw Failure("the frame has no view " + std::to_string(shot.view));
    }
    for (int attempt = 0; attempt < settlingLimit; ++attempt) {
        TALUS_TRY(renderer_.upload(frame));
        if (!settle || statistics().pendingUploads == 0) {
            return drawAgain(frame.views[shot.view].camera, shot);
        }
        gl_.glFinish(); // So that the next upload can use the same memory.
        if (shot.betweenUploads) {
            shot.betweenUploads(statistics());
        }
    }
    return Error{ErrorCode::LimitExceeded, "the picture does not settle: uploads never end"};
}

Result<Picture> Offscreen::drawAgain(const Camera& camera, const Shot& shot) {
    prepareCanvas(camera.viewport, shot);
    const Result<opengl::Pass> pass = passFor(shot);
    if (!pass) {
        return pass.error();
    }
    if (shot.beforePass) {
        shot.beforePass();
    }
    gl_.glBeginQuery(GL_TIME_ELAPSED, timer_);
    canvas_->begin(camera.depth, shot.upperLeftOrigin ? GL_UPPER_LEFT : GL_LOWER_LEFT);
    if (shot.beforeTerrain) {
        shot.beforeTerrain();
    }
    const Result<> drawn = renderer_.draw(*pass, shot.view);
    if (shot.insidePass) {
        shot.insidePass();
    }
    canvas_->end();
    gl_.glEndQuery(GL_TIME_ELAPSED);
    gl_.glFinish();

    if (!drawn) {
        return drawn.error();
    }
    return readBack(shot);
}

Result<opengl::Pass> Offscreen::passFor(const Shot& shot) {
    if (shot.pass) {
        return *shot.pass;
    }
    const std::pair key(shot.show, shot.fragmentShader);
    if (const auto known = passes_.find(key); known != passes_.end()) {
        return known->second;
    }
    Result<opengl::Pass> pass =
        renderer_.createPass({.show = shot.show, .fragmentShader = shot.fragmentShader});
    if (pass) {
        passes_.emplace(key, *pass);
    }
    return pass;
}

void Offscreen::prepareCanvas(IVec2 size, const Shot& shot) {
    if (shot.readDepth && shot.samples != 1) {
        throw Failure("depth can only be read with one sample per pixel");
    }
    const bool exact = shot.readColor && shot.samples == 1;
    const CanvasDesc desc{.size = size,
                          .colorFormat = exact ? GLenum{GL_RGBA32F} : GLenum{GL_RGBA16F},
                          .samples = shot.samples};
    if (!canvas_ || canvas_->desc() != desc) {
        canvas_.reset(); // First, so that both are never in memory at once.
        canvas_ = std::make_unique<Canvas>(gl_, desc);
    }
}

Picture Offscreen::readBack(const Shot& shot) const {
    GLuint64 nanoseconds = 0;
    gl_.glGetQueryObjectui64v(timer_, GL_QUERY_RESULT, &nanoseconds);
    Picture picture{.size = canvas_->desc().size,
                    .gpuSeconds = static_cast<double>(nanoseconds) * 1e-9};
    if (shot.readColor) {
        picture.color = canvas_->download<Vec4>(canvas_->color(), GL_RGBA, GL_FLOAT);
    }
    if (shot.readDepth) {
        picture.depth = canvas_->download<float>(canvas_->depth(), GL_DEPTH_COMPONENT, GL_FLOAT);
    }
    if (shot.bottomUp) {
        turnRows(picture.color, picture.size.x);
        turnRows(picture.depth, picture.size.x);
    }
    return picture;
}

} // namespace talus::examples::gl
