#pragma once

#include <talus/result.h>
#include <talus/vectors.h>

#include <array>
#include <charconv>
#include <string_view>
#include <type_traits>

namespace talus {

inline void append(std::string& text, std::string_view part) {
    text += part;
}

template <class Number>
    requires std::is_arithmetic_v<Number>
void append(std::string& text, Number number) {
    std::array<char, 32> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr;
    text.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

inline void append(std::string& text, IVec2 size) {
    append(text, size.x);
    text += 'x';
    append(text, size.y);
}

/// Joins words, numbers and sizes into a message, whatever the locale.
template <class... Parts>
std::string sentence(const Parts&... parts) {
    std::string text;
    (append(text, parts), ...);
    return text;
}

template <class... Parts>
Error invalid(const Parts&... parts) {
    return {ErrorCode::InvalidArgument, sentence(parts...)};
}

template <class... Parts>
Error overLimit(const Parts&... parts) {
    return {ErrorCode::LimitExceeded, sentence(parts...)};
}

template <class... Parts>
Error damaged(const Parts&... parts) {
    return {ErrorCode::DamagedData, sentence(parts...)};
}

template <class... Parts>
Error unsupported(const Parts&... parts) {
    return {ErrorCode::Unsupported, sentence(parts...)};
}

/// Refuses NaN too.
template <class Number>
Result<> checkWithin(Number value, std::type_identity_t<Number> low,
                     std::type_identity_t<Number> high, std::string_view name) {
    if (!(value >= low && value <= high))
        return invalid(name, " must be from ", low, " to ", high, ", but it is ", value);
    return {};
}

/// Remembers the first error, for steps that the work can go on without.
class FirstError {
public:
    void note(Result<> step) {
        if (result && !step)
            result = std::move(step);
    }
    Result<> result;
};

/// For values that are passed row by row.
inline Result<> checkCount(const Rect& rect, std::size_t count) {
    if (rect.size.x < 0 || rect.size.y < 0 ||
        count != static_cast<std::size_t>(rect.size.x) * static_cast<std::size_t>(rect.size.y))
        return invalid("a rectangle of ", rect.size, " does not have ", count, " values");
    return {};
}

} // namespace talus
