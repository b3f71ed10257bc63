#pragma once

#include <talus/hit.h>
#include <talus/result.h>

#include <gmock/gmock.h>

#include <stdexcept>

namespace talus::test {

template <class T>
::testing::AssertionResult succeeded(const Result<T>& result) {
    return result ? ::testing::AssertionSuccess()
                  : ::testing::AssertionFailure() << result.error().message;
}

/// An error ends the test with its message.
inline void unwrap(const Result<>& result) {
    if (!result)
        throw std::runtime_error(result.error().message);
}

template <class T>
T unwrap(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().message);
    return *std::move(result);
}

/// The layer's index. If there is none, that ends the test.
inline std::size_t unwrap(const DominantLayer& layer) {
    if (!layer)
        throw std::runtime_error("no layer was found");
    return layer.index;
}

// NOLINTNEXTLINE: GoogleMock names matchers like types.
MATCHER_P2(FailsWith, code, words, "fails with a message that has \"" + std::string(words) + '"') {
    if (arg) {
        *result_listener << "it succeeded";
        return false;
    }
    *result_listener << "its code is " << static_cast<int>(arg.error().code)
                     << " and its message is \"" << arg.error().message << '"';
    return arg.error().code == code && arg.error().message.find(words) != std::string::npos;
}

} // namespace talus::test

#define ASSERT_OK(result) ASSERT_TRUE(::talus::test::succeeded(result))
#define EXPECT_OK(result) EXPECT_TRUE(::talus::test::succeeded(result))
