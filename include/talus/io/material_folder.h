#pragma once

#include <talus/io/file.h>
#include <talus/layer.h>

namespace talus::io {

/// Reads a folder on disk that holds one material's maps, and tells them apart by the names that
/// texture libraries and tools give them: Rock_2K_Color.jpg, rock_nor_gl_4k.exr, T_Rock_N.tga,
/// rock_arm.png. A lone image is the colour. Hooks::log hears of images that it passes over.
TALUS_IO_API Result<Material> loadMaterialFolder(std::string_view folder,
                                                 const ReadOptions& options = {});

} // namespace talus::io
