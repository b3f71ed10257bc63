#include "program/numbers.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace talus::examples {
namespace {

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const char* begin = text.data();
    const char* end = begin + text.size();
    const auto [stop, error] = std::from_chars(begin, end, value);
    return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

} // namespace

std::string formatNumber(double value) {
    // Left alone, to_chars writes a round count such as 100000 as 1e+05.
    const bool isCount = std::abs(value) < 1e15 && value == std::floor(value);
    if (isCount) {
        return std::to_string(static_cast<long long>(value));
    }
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

std::string formatNumbers(std::span<const double> values, std::string_view separator) {
    std::string text;
    for (const double value : values) {
        text.append(text.empty() ? "" : separator).append(formatNumber(value));
    }
    return text;
}

std::optional<std::vector<double>> parseNumbers(std::string_view text,
                                                std::string_view separators) {
    std::vector<double> numbers;
    for (std::size_t start = text.find_first_not_of(separators); start < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
        const std::optional<double> number = parseNumber(text.substr(start, end - start));
        if (!number) {
            return std::nullopt;
        }
        numbers.push_back(*number);
        start = text.find_first_not_of(separators, end);
    }
    return numbers;
}

} // namespace talus::examples
