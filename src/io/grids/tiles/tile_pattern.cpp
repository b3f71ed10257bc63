#include "io/grids/tiles/tile_pattern.h"

#include "io/plain_text.h"

#include <array>

namespace talus::io {
namespace {

constexpr std::array<std::string_view, 2> numberMarks{"{x}", "{y}"};
constexpr std::string_view nameSeparators = "_-. ";

std::optional<int> takeTileNumber(std::string_view& text) {
    constexpr int largest = 1 << 24; // So that sums and differences cannot overflow.
    int number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || number < -largest || number > largest) {
        return std::nullopt;
    }
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

/// Moves such as "X03" from `name` to `pattern`, as "X{x}", and gives its axis.
std::optional<int> takeCoordinate(std::string_view& name, std::string& pattern) {
    const std::size_t letter = name.empty() ? 4 : std::string_view("xyXY").find(name[0]);
    std::string_view rest = letter < 4 ? name.substr(1) : "";
    if (!takeTileNumber(rest)) {
        return std::nullopt;
    }
    pattern.append(1, name[0]).append(numberMarks[letter % 2]);
    name = rest;
    return static_cast<int>(letter % 2);
}

} // namespace

bool isTilePattern(std::string_view path) {
    return std::ranges::all_of(numberMarks,
                               [&](std::string_view mark) { return path.find(mark) != path.npos; });
}

std::optional<std::string> patternOfTile(std::string_view name) {
    // From the end, where exporters put them: a project may be called anything.
    for (std::size_t start = name.size(); start-- > 0;) {
        std::string pattern(name.substr(0, start));
        std::string_view rest = name.substr(start);
        const std::optional<int> axis = takeCoordinate(rest, pattern);
        if (rest.find_first_of(nameSeparators) == 0) {
            pattern += rest[0];
            rest.remove_prefix(1);
        }
        if (axis && takeCoordinate(rest, pattern) == 1 - *axis) {
            return pattern.append(rest);
        }
    }
    return std::nullopt;
}

std::string nameInPattern(std::string_view pattern) {
    const auto trimmed = [](std::string_view text) {
        text.remove_prefix(std::min(text.find_first_not_of(nameSeparators), text.size()));
        return std::string(text.substr(0, text.find_last_not_of(nameSeparators) + 1));
    };
    pattern = pattern.substr(0, pattern.rfind('.'));
    const auto [first, last] =
        std::minmax({pattern.rfind(numberMarks[0]), pattern.rfind(numberMarks[1])});
    return trimmed(trimmed(pattern.substr(0, first - 1)) + "_" +
                   trimmed(pattern.substr(last + numberMarks[0].size())));
}

std::optional<IVec2> numbersOfTile(std::string_view pattern, std::string_view name) {
    IVec2 numbers(0);
    while (!pattern.empty()) {
        const auto mark = std::ranges::find(numberMarks, pattern.substr(0, numberMarks[0].size()));
        if (mark != numberMarks.end()) {
            const std::optional<int> number = takeTileNumber(name);
            if (!number) {
                return std::nullopt;
            }
            numbers[mark == numberMarks.begin() ? 0 : 1] = *number;
            pattern.remove_prefix(mark->size());
        } else if (name.starts_with(pattern[0])) {
            name.remove_prefix(1);
            pattern.remove_prefix(1);
        } else {
            return std::nullopt;
        }
    }
    return name.empty() ? std::optional(numbers) : std::nullopt;
}

std::string pathOfTile(std::string pattern, IVec2 numbers, std::size_t digits) {
    for (const int axis : {0, 1}) {
        const std::string_view mark = numberMarks[axis];
        std::string number = std::to_string(numbers[axis]);
        number.insert(0, digits - std::min(digits, number.size()), '0');
        for (std::size_t at = pattern.find(mark); at != pattern.npos; at = pattern.find(mark, at)) {
            pattern.replace(at, mark.size(), number);
        }
    }
    return pattern;
}

} // namespace talus::io
