#pragma once

#include <talus/handle.h>
#include <talus/image.h>
#include <talus/packing_check.h>

namespace talus {

/// Adds an image to the ground without changing the samples under it: scale * m at each, where
///
///     8 bits:  m = (p - 127) / 254      for p <= 127,   (p - 128) / 254      otherwise
///     16 bits: m = (p - 32767) / 65534  for p <= 32767, (p - 32768) / 65534  otherwise
///     32 bits: likewise.                Signed and float pixels: m = p, and NaN counts as 0
///
/// Each term is rounded to 2^-20 m and they are added as integers. So their order changes no bit,
/// and removing one restores the ground exactly.
struct HeightModifier {
    Image image{};     ///< Grey, of any size; mid-grey is neutral.
    IVec2 position{0}; ///< The sample under the top-left pixel. It may lie outside the map.
    float scale = 1;   ///< Local metres from black to white. No term may pass 1,000 km.

    bool operator==(const HeightModifier&) const = default;
};

using ModifierId = Handle<HeightModifier>;

} // namespace talus
