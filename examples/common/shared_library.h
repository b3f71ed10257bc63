#pragma once

namespace talus::examples {

using AnyFunction = void (*)();

/// Opens a library for good, since drivers leave threads and exit handlers behind. Null if the
/// library or the function is missing.
AnyFunction findInLibrary(const char* library, const char* function);

} // namespace talus::examples
