#pragma once

// The OpenGL 4.5 backend. This header needs none of OpenGL's: objects are given by their names.

#include <talus/frame.h>
#include <talus/map_edit.h>
#include <talus/packing_check.h>

#include <functional>
#include <string>
#include <string_view>

namespace talus::opengl {

/// Any function of OpenGL's.
using Function = void (*)();

struct RendererDesc {
    /// The host's loader, such as glfwGetProcAddress. It must find OpenGL 1.1's functions too.
    std::function<Function(const char* name)> getProcAddress{};

    /// Talus uses eight texture units from this one, and this one uniform buffer binding. A host's
    /// shader that includes ours must keep clear of them.
    std::uint32_t firstTextureUnit = 8;
    std::uint32_t uniformBinding = 8;

    /// For layer maps, where the driver has anisotropic filtering.
    float anisotropy = 8;

    /// Whether uploads and passes push debug groups, of which the debug output hears.
    bool debugGroups = false;

    /// Holds the renderer below the driver's own limits.
    std::optional<BackendLimits> limits{};

    RendererSettings settings{};
};

/// As in glPolygonOffset. With reversed depth, negative is farther.
struct DepthBias {
    float constant = 0;
    float slope = 0;
};

/// One way of drawing terrains.
struct PassDesc {
    std::string name = "terrain"; ///< Labels its programs and its debug group.

    /// What the default shader writes, to draw buffer 0 alone.
    Show show = Show::Lit;
    Faces faces = Faces::Front;

    /// In place of the default shader: GLSL that includes "talus/fragment.glsl". It draws both
    /// kinds of terrain. It is linked into several programs, so its own textures and uniform blocks
    /// need a binding in the source, and it can have no loose uniforms.
    std::string fragmentShader{};

    /// The test is always "nearer or equal", so a pass can follow a depth-only one of its view.
    bool depthWrite = true;
    bool depthClamp = false;
    std::optional<DepthBias> depthBias{};

    /// @name Which of the host's state stays in force. By default these are off while Talus draws.
    /// @{
    bool useScissor = false;
    bool useStencil = false;
    bool useBlending = false; ///< With the colour masks.
    /// @}
};

class Programs;

/// The programs of a PassDesc. Copies share them. Drop the last while the context is current.
class Pass {
public:
    /// The empty pass, which cannot be drawn.
    Pass() = default;

private:
    friend class Renderer;
    std::shared_ptr<Programs> programs_;
};

/// Part of a 2D texture of the host's, or of a layer of a 2D array. Its first row is the map's top.
struct ImageRegion {
    /// Of unsigned normalised, sRGB, float or depth texels, or of 32-bit unsigned integers.
    std::uint32_t texture = 0;
    Rect rect{}; ///< Texels of that mip level.
    int mipLevel = 0;
    int layer = 0;
};

/// A file of the host's, by the name that its shaders include it with.
struct ShaderFile {
    std::string_view name;
    std::string_view text;
};

/// Draws terrains in the host's context, which must be current for every call, and when the
/// renderer is destroyed. It never waits for the GPU, and leaves all of the context's state as it
/// was, but for this: after it has allocated memory, it takes the error flags.
///
/// Use it from one thread at a time. It holds nothing that a new one cannot rebuild, but for
/// readbacks that were not applied.
class Renderer {
public:
    TALUS_OPENGL_API static Result<Renderer> create(const RendererDesc& desc,
                                                    const Hooks& hooks = {});

    TALUS_OPENGL_API Renderer(Renderer&& other) noexcept;
    TALUS_OPENGL_API Renderer& operator=(Renderer&& other) noexcept;
    TALUS_OPENGL_API ~Renderer();

    /// For this renderer only. It compiles nothing yet.
    TALUS_OPENGL_API Result<Pass> createPass(const PassDesc& desc = {}) const;

    /// Compiles, so that drawing the pass never does. The terrains of the last frame get programs
    /// that leave out what they do not use. Whatever comes later is drawn with general ones, until
    /// this is called again.
    TALUS_OPENGL_API Result<> prepare(const Pass& pass);

    /// Selects for all the frame's views, and sends what they need. Call it once a frame.
    /// Frame::number is not used: fences tell when memory may be reused.
    TALUS_OPENGL_API Result<> upload(const Frame& frame);

    /// Draws a view, by its index in the frame, any number of times a frame. The bound framebuffer,
    /// the viewport, the clip control and GL_FRAMEBUFFER_SRGB apply as the host has set them. A
    /// pass that was not prepared compiles what it lacks.
    TALUS_OPENGL_API Result<> draw(const Pass& pass, std::size_t view = 0);

    /// Starts a copy of `source` to the CPU, as an edit of a terrain of the frame that was last
    /// uploaded. It adds the barrier that a shader's writes need.
    TALUS_OPENGL_API Result<> readBack(const ImageRegion& source, std::size_t terrain,
                                       const MapEdit& edit);

    /// Makes the edits whose copies have arrived, in order, and returns their count. Each goes to
    /// its terrain wherever that now is in the list; if it is gone, or refuses the edit, that one
    /// is dropped, the rest are made, and the error is returned.
    TALUS_OPENGL_API Result<std::size_t> applyReadbacks(std::span<Terrain> terrains);

    /// Lasts until the next upload.
    TALUS_OPENGL_API const FrameStatistics& statistics() const;
    TALUS_OPENGL_API MemoryUse memory() const;

    /// Makes GLSL fit for glShaderSource: puts in the files that it includes from "talus/" or from
    /// `ownFiles`, and this renderer's bindings. The compiler's messages keep their line numbers.
    TALUS_OPENGL_API Result<std::string>
    expandIncludes(std::string_view source, std::span<const ShaderFile> ownFiles = {}) const;

    /// For the host's own shaders that include "talus/terrain.glsl": binds the eight textures, and
    /// no samplers, and leaves them so. An upload may replace them, so call it in each frame.
    TALUS_OPENGL_API Result<> bindTextures() const;

    /// For talusDrawnHeight, by index into the views and terrains of the last frame.
    TALUS_OPENGL_API Result<ShaderLod> shaderLod(std::size_t view, std::size_t terrain) const;

private:
    class Implementation;
    explicit Renderer(std::unique_ptr<Implementation> implementation);
    std::unique_ptr<Implementation> implementation_;
};

} // namespace talus::opengl
