#include "io/grids/size_checks.h"

#include "base/errors.h"

#include <algorithm>

namespace talus::io {

std::string describe(IVec2 size) {
    return sentence(size.x, " x ", size.y);
}

Result<> checkLimits(const ImageDesc& desc, const Limits& limits) {
    const auto exceeds = [&](std::uint64_t limit, const char* unit) {
        return overLimit(describe(desc.size), " pixels are more than the limit of ", limit, unit);
    };
    if (desc.size.x > maxSide || desc.size.y > maxSide) {
        return exceeds(maxSide, " a side");
    }
    const std::uint64_t pixels = static_cast<std::uint64_t>(desc.size.x) * desc.size.y;
    if (pixels > limits.pixels) {
        return exceeds(limits.pixels, " pixels");
    }
    const std::uint64_t byteLimit = std::min<std::uint64_t>(limits.bytes, PTRDIFF_MAX);
    if (pixels * desc.pixelBytes() > byteLimit) {
        return exceeds(byteLimit, " bytes");
    }
    return {};
}

Error claimsTooMuch(IVec2 size, std::uint64_t fileBytes) {
    return damaged("the file is cut short or damaged: its ", fileBytes, " bytes cannot hold the ",
                   describe(size), " pixels that it claims");
}

} // namespace talus::io
