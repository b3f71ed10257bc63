#pragma once

/// For the few steps of a query that must not be calls. A short query lets the processor start on
/// the next one while it waits for memory.
#if defined(__GNUC__)
#define TALUS_ALWAYS_INLINE [[gnu::always_inline]] inline
#elif defined(_MSC_VER)
#define TALUS_ALWAYS_INLINE __forceinline
#else
#define TALUS_ALWAYS_INLINE inline
#endif
