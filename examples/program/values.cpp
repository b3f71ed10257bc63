#include "program/values.h"

#include "program/numbers.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace talus::examples {

std::vector<double> readNumbers(std::string_view text, std::size_t fewest, std::size_t most) {
    const auto numbers = parseNumbers(text, ", ");
    if (numbers && numbers->size() >= fewest && numbers->size() <= most) {
        return *numbers;
    }
    if (most == 1) {
        throw UsageError("expected a number");
    }
    const std::string range = fewest == most ? "" : std::to_string(fewest) + " to ";
    throw UsageError("expected " + range + std::to_string(most) + " numbers between commas");
}

std::vector<double> readLengths(std::string_view text, std::size_t count) {
    std::vector<double> lengths = readNumbers(text, count, count);
    // Past this, their squares no longer fit the floats that shaders work with.
    if (!std::ranges::all_of(lengths, [](double metres) { return std::abs(metres) <= 1e15; })) {
        throw UsageError("expected finite numbers, of at most 1e15");
    }
    return lengths;
}

int readWholeNumber(std::string_view text, int least) {
    const double number = readNumbers(text, 1, 1)[0];
    if (!(number >= least && number <= std::numeric_limits<int>::max()) ||
        number != std::floor(number)) {
        throw UsageError("expected a whole number, of at least " + std::to_string(least));
    }
    return static_cast<int>(number);
}

IVec2 readSize(std::string_view text) {
    const auto isSide = [](double side) {
        return side >= 1 && side <= std::numeric_limits<int>::max() && side == std::floor(side);
    };
    const auto sides = parseNumbers(text, "xX");
    if (!sides || sides->size() != 2 || !std::ranges::all_of(*sides, isSide)) {
        throw UsageError("expected WxH, with whole numbers above zero");
    }
    return {sides->front(), sides->back()};
}

std::string readPath(std::string_view text) {
    if (text.empty()) {
        throw UsageError("expected a file's name");
    }
    return std::string(text);
}

} // namespace talus::examples
