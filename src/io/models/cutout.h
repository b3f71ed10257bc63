#pragma once

#include <talus/image.h>

namespace talus::io {

/// For a file that asks for transparency, and gives no cutoff.
inline constexpr float usualAlphaCutoff = 0.5f;

/// `color`, or white if that is empty, with a channel of `opacity` for its alpha. It has the size
/// of the larger.
Image withAlpha(const Image& color, const Image& opacity, Channel channel, const Hooks& hooks);

} // namespace talus::io
