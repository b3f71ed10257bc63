#pragma once

#include <talus/result.h>

#include <stdexcept>

namespace talus::examples {

/// Ends what a program is doing, with a message fit to show to a user. The library throws nothing,
/// but its hosts may.
class Failure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline void orThrow(const Result<>& result) {
    if (!result) {
        throw Failure(result.error().message);
    }
}

template <class T>
    requires(!std::is_void_v<T>)
T orThrow(Result<T> result) {
    if (!result) {
        throw Failure(result.error().message);
    }
    return *std::move(result);
}

} // namespace talus::examples
