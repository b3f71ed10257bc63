#pragma once

#include <span>

namespace talus::io {

/// 4 x 4 RGBA texels of a normal slice as a block of BC7.
void compressNormals(std::span<const unsigned char, 64> texels, std::span<unsigned char, 16> block);

} // namespace talus::io
