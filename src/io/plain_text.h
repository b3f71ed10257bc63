#pragma once

// ASCII words and numbers, whatever the locale.

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>

namespace talus::io {

inline std::string inLowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter += 'a' - 'A';
        }
    }
    return lower;
}

/// The number that `text` starts with, after any spaces.
inline std::optional<double> leadingNumber(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t+"), text.size()));
    double number = 0;
    const std::from_chars_result read =
        std::from_chars(text.data(), text.data() + text.size(), number);
    return read.ec == std::errc() ? std::optional(number) : std::nullopt;
}

/// What follows the first `mark`. Empty if there is none.
inline std::string_view textAfter(std::string_view text, std::string_view mark) {
    const std::size_t at = text.find(mark);
    return at == std::string_view::npos ? std::string_view() : text.substr(at + mark.size());
}

} // namespace talus::io
