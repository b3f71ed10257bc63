#pragma once

#include <talus/packing_check.h>

#include <cassert>
#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace talus {

/// Later releases may add codes at the end. Messages are not for programs to match.
enum class ErrorCode {
    InvalidArgument, ///< A value makes no sense, or a call came at the wrong time.
    FileAccess,      ///< A file is missing, or cannot be read or written.
    DamagedData,     ///< Data does not follow its format.
    Unsupported,     ///< Valid, but this build or device cannot do it.
    LimitExceeded,   ///< Past a limit of Talus or of the device. The message names it.
    OutOfMemory,
    DeviceFailure, ///< The graphics API reported an error.
    Cancelled,     ///< The progress hook asked to stop.
    Outdated,      ///< A saved world is no longer the one that this was meant for.
};

struct Error {
    ErrorCode code = ErrorCode::InvalidArgument;
    std::string message; ///< Names the cause, in words fit to show to a user.
};

/// A value, or the reason why there is none. Talus throws nothing.
template <class T = void>
class [[nodiscard]] Result {
public:
    Result(T value) : content_(std::move(value)) {}
    Result(Error error) : content_(std::move(error)) {}

    explicit operator bool() const { return content_.index() == 0; }

    /// The value. Only for a result that is true.
    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }
    T* operator->() {
        assert(*this);
        return std::get_if<0>(&content_);
    }
    const T* operator->() const {
        assert(*this);
        return std::get_if<0>(&content_);
    }

    /// Only for a result that is false.
    const Error& error() const {
        assert(!*this);
        return *std::get_if<1>(&content_);
    }

private:
    std::variant<T, Error> content_;
};

/// Success, or the reason for a failure.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }

    /// Only for a result that is false.
    const Error& error() const {
        assert(error_);
        return *error_;
    }

private:
    std::optional<Error> error_;
};

} // namespace talus

/// Returns the error of a Result that has one, from a function that returns any kind of Result.
#define TALUS_TRY(...)                                                                             \
    do {                                                                                           \
        if (const auto& talusTried = (__VA_ARGS__); !talusTried)                                   \
            return talusTried.error();                                                             \
    } while (false)
