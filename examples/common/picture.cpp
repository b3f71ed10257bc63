#include "common/picture.h"

#include "common/failure.h"

#include <algorithm>
#include <string>

namespace talus::examples {

void requireDrawableSize(IVec2 size, std::int64_t longestSide) {
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > longestSide) {
        throw Failure("cannot draw " + std::to_string(size.x) + "x" + std::to_string(size.y) +
                      " pixels: the graphics device's limit is 1 to " +
                      std::to_string(longestSide) + " a side");
    }
}

} // namespace talus::examples
