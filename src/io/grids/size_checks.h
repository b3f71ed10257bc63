#pragma once

// Whether the size that a header claims can be believed.

#include <talus/image.h>
#include <talus/io/file.h>

#include <string>

namespace talus::io {

/// "100 x 37".
std::string describe(IVec2 size);

/// Holds what a header claims against the limits. Every decoder asks before it allocates.
Result<> checkLimits(const ImageDesc& desc, const Limits& limits);

/// No deflate stream inflates to more than this many times its length.
inline constexpr std::uint64_t bestDeflateRatio = 1032;

/// For a header that claims more pixels than a file of that length can hold in its format.
Error claimsTooMuch(IVec2 size, std::uint64_t fileBytes);

} // namespace talus::io
