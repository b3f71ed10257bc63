#pragma once

// The limit on how deeply JSON and TOML nest.

#include <talus/io/file.h>

#include <string_view>

namespace talus::io {

enum class Syntax { Json, Toml };

/// Parsers recurse, so this comes before them. It passes over any other fault in the text.
Result<> checkNesting(std::string_view text, Syntax syntax, const Limits& limits);

} // namespace talus::io
