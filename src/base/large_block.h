#pragma once

#include <talus/hooks.h>

#include <memory>

namespace talus {

/// Uninitialised bytes in the host's bulk memory, aligned to a cache line, for data that is read at
/// random. Where the memory is our own, it asks the system for huge pages: with small ones, half of
/// a lookup's time goes to translating its address.
std::shared_ptr<std::byte> allocateLargeBlock(const Hooks& hooks, std::size_t bytes);

} // namespace talus
