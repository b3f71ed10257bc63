#pragma once

// Numbers as text, the same in every locale.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace talus::examples {

/// The shortest text that reads back as exactly this number.
std::string formatNumber(double value);

std::string formatNumbers(std::span<const double> values, std::string_view separator);

/// Reads numbers that stand between runs of `separators`. Nothing, if there is anything else.
std::optional<std::vector<double>> parseNumbers(std::string_view text, std::string_view separators);

} // namespace talus::examples
