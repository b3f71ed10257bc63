#pragma once

// Text as people save it.

#include "io/file_access.h"

namespace talus::io {

/// A file's text, without its byte-order mark. Refuses UTF-16 by name.
Result<std::string_view> textIn(std::span<const std::byte> file);

/// Leaves UTF-8 as it is, and takes any other byte for Latin-1.
std::string asUtf8(std::string_view text);

/// The same text, with U+FFFD for each byte that is not UTF-8.
std::string markingBadUtf8(std::string_view text);

/// Takes a line and its end, be that Unix's, Windows's or the old Mac's.
std::string_view takeLine(std::string_view& text);

} // namespace talus::io
