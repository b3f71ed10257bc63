#include "io/text_file.h"

#include <algorithm>
#include <bit>

namespace talus::io {
namespace {

/// The bytes of the character that `text` starts with, or 0 if it is not UTF-8 (RFC 3629).
std::size_t firstCharacterLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) {
        return 1;
    }
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) {
        return 0;
    }
    std::uint32_t code = lead & 0x7FU >> length;
    for (const unsigned char next : text.substr(1, length - 1)) {
        if (std::countl_one(next) != 1) {
            return 0;
        }
        code = code << 6U | (next & 0x3FU);
    }
    constexpr std::uint32_t lowest[] = {0x80, 0x800, 0x10000};
    const bool isSurrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[length - 2] && code <= 0x10FFFF && !isSurrogate ? length : 0;
}

} // namespace

Result<std::string_view> textIn(std::span<const std::byte> file) {
    const std::string_view text = asText(file);
    // With no mark, the first two letters give it away: every other byte is zero.
    const bool hasZeros = text.size() >= 4 && (text[0] == 0) == (text[2] == 0) &&
                          (text[1] == 0) == (text[3] == 0) && (text[0] == 0) != (text[1] == 0);
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || hasZeros) {
        return unsupported("the text is UTF-16, which Windows calls Unicode; save it as UTF-8");
    }
    return withoutByteOrderMark(text);
}

std::string asUtf8(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = firstCharacterLength(text);
        result += text.substr(0, length);
        if (length == 0) {
            const auto code = static_cast<unsigned char>(text.front());
            result += {static_cast<char>(0xC0U | code >> 6U), static_cast<char>(code & 0xBFU)};
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string markingBadUtf8(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const std::size_t length = firstCharacterLength(text);
        result += length > 0 ? text.substr(0, length) : "\xEF\xBF\xBD";
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

std::string_view takeLine(std::string_view& text) {
    const auto isEnd = [](char letter) { return letter == '\n' || letter == '\r'; };
    const std::string_view line(text.begin(), std::find_if(text.begin(), text.end(), isEnd));
    text.remove_prefix(line.size());
    // Windows text that was converted to Windows text again has two returns.
    text.remove_prefix(text.starts_with("\r\r\n") ? 3
                       : text.starts_with("\r\n") ? 2
                                                  : std::min<std::size_t>(text.size(), 1));
    return line;
}

} // namespace talus::io
