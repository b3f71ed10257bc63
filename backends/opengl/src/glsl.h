#pragma once

// OpenGL compiles text, and knows no #include.

#include <talus/opengl.h>

namespace talus::opengl {

/// A file of the shaders' folder, such as "terrain.vert". It must be one.
std::string_view ownShader(std::string_view name);

/// As Renderer::expandIncludes.
Result<std::string> expandGlsl(std::string_view source, std::span<const ShaderFile> hostFiles,
                               const RendererDesc& desc);

/// Defines a macro after the #version line of expanded text.
std::string withMacro(std::string_view expanded, std::string_view name, std::uint32_t value);

} // namespace talus::opengl
