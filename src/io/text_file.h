#pragma once

// Text as people save it, and the limit on how deeply it nests.

#include "io/file_access.h"

namespace talus::io {

/// A file's text, without its byte-order mark. Refuses UTF-16 by name.
Result<std::string_view> textIn(std::span<const std::byte> file);

/// The bytes of the character that `text` starts with, or 0 if it is not UTF-8 (RFC 3629).
std::size_t firstCharacterLength(std::string_view text);

/// Leaves UTF-8 as it is, and takes any other byte for Latin-1.
std::string asUtf8(std::string_view text);

/// Takes a line and its end, be that Unix's, Windows's or the old Mac's.
std::string_view takeLine(std::string_view& text);

enum class Syntax { Json, Toml };

/// Parsers recurse, so this comes before them. It passes over any other fault in the text.
Result<> checkNesting(std::string_view text, Syntax syntax, const Limits& limits);

} // namespace talus::io
