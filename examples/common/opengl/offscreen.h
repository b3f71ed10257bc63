#pragma once

#include "common/opengl/canvas.h"

#include <map>

namespace talus::examples::gl {

/// How to draw a frame, and what to bring back. Its size is the view's viewport.
struct Shot {
    std::size_t view = 0;
    Show show = Show::Lit;
    std::string fragmentShader{}; ///< See opengl::PassDesc.
    int samples = 1;
    /// One of the caller's, in place of `show` and `fragmentShader`.
    std::optional<opengl::Pass> pass{};

    /// @name The first row is taken for the top, which suits the cameras of "camera.h". A
    /// projection with Y up needs one of these two.
    /// @{
    bool upperLeftOrigin = false; ///< Draws with that clip origin.
    bool bottomUp = false;        ///< Draws as is usual in OpenGL, and turns the rows it reads.
    /// @}

    /// With one sample per pixel, colour that is read is drawn as RGBA32F. All other is RGBA16F.
    bool readColor = false;
    bool readDepth = false; ///< Only with one sample per pixel.

    /// While settling, after each upload that leaves something pending: the time to load tiles.
    std::function<void(const FrameStatistics&)> betweenUploads{};
    /// The caller's work after the upload, before the framebuffer is bound and cleared.
    std::function<void()> beforePass{};
    /// The caller's state and bindings, just before the terrain's draws.
    std::function<void()> beforeTerrain{};
    /// The caller's draws after the terrain's. Whatever would disturb a read must be undone here.
    std::function<void()> insidePass{};
};

/// A renderer with no window, in the current context. It waits for each frame. The renderer's
/// errors are returned, since it stays usable; all others are thrown as a Failure.
class Offscreen {
public:
    /// `desc` is context.rendererDesc(), changed at will.
    Offscreen(const Functions& gl, const opengl::RendererDesc& desc, const Hooks& hooks = {});

    /// Uploads and draws one frame.
    Result<Picture> render(const Frame& frame, const Shot& shot = {});

    /// Uploads frames until nothing is pending, and draws the last.
    Result<Picture> renderSettled(const Frame& frame, const Shot& shot = {});

    /// Draws the frame that was last uploaded, even if that upload gave an error.
    Result<Picture> drawAgain(const Camera& camera, const Shot& shot = {});

    opengl::Renderer& renderer() { return renderer_; }
    const FrameStatistics& statistics() const { return renderer_.statistics(); }

    /// The texture of the last picture's colour. It lasts until the next is drawn.
    GLuint color() const { return canvas_->color(); }

private:
    Result<Picture> uploadAndDraw(const Frame& frame, const Shot& shot, bool settle);
    Result<opengl::Pass> passFor(const Shot& shot);
    void prepareCanvas(IVec2 size, const Shot& shot);
    Picture readBack(const Shot& shot) const;

    const Functions& gl_;
    std::unique_ptr<Canvas> canvas_;
    opengl::Renderer renderer_;
    std::map<std::pair<Show, std::string>, opengl::Pass> passes_;
    Object timer_;
};

} // namespace talus::examples::gl
