#pragma once

#include <cstddef>

namespace talus::test {

/// The calls of operator new that this thread has made. Linking allocations.cpp counts them.
std::size_t allocationCount();

} // namespace talus::test
