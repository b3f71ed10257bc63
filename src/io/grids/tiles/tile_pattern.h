#pragma once

// Paths with {x} and {y} where a tile's numbers stand.

#include <talus/vectors.h>

#include <optional>
#include <string>

namespace talus::io {

bool isTilePattern(std::string_view path);

/// The pattern of a file's name that has numbers after an x and a y, in either order and case.
std::optional<std::string> patternOfTile(std::string_view name);

/// What is left of such a pattern without its numbers and its ending.
std::string nameInPattern(std::string_view pattern);

/// Nothing, unless `name` is the pattern with numbers in it.
std::optional<IVec2> numbersOfTile(std::string_view pattern, std::string_view name);

/// With zeros before a number that has fewer digits.
std::string pathOfTile(std::string pattern, IVec2 numbers, std::size_t digits);

} // namespace talus::io
