#pragma once

#include <cstddef>

namespace talus {

inline constexpr std::size_t cacheLine = 64; ///< Bytes.

/// Asks for memory that will be read soon.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace talus
