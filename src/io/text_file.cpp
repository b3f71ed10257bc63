#include "io/text_file.h"

#include <algorithm>
#include <bit>

namespace talus::io {
namespace {

/// Takes the string that `text` starts with, in any of TOML's four kinds of quotes.
void skipString(std::string_view& text) {
    const char quote = text.front();
    const std::string tripled(3, quote);
    const std::string_view end = text.substr(0, text.starts_with(tripled) ? 3 : 1);
    std::size_t at = end.size();
    while (at < text.size() && (text[at] != quote || !text.substr(at).starts_with(end))) {
        at += text[at] == '\\' && quote == '"' ? 2 : 1;
    }
    // Quotes just before a triple one are part of the string.
    at = end.size() == 3 ? text.find_first_not_of(quote, at) : at + 1;
    text.remove_prefix(std::min(at, text.size()));
}

/// Follows how many tables and arrays are open. In TOML, each dot of a key opens a table too.
class NestingDepth {
public:
    explicit NestingDepth(Syntax syntax) : isToml_(syntax == Syntax::Toml), inKey_(isToml_) {}

    /// Takes a letter that is in no string and no comment.
    int after(char letter) {
        if (letter == '[' && inKey_ && brackets_.empty()) { // A [header] or an [[array.header]].
            headerDepth_ = depth_ = std::exchange(inHeader_, true) ? depth_ + 1 : 1;
        } else if (letter == '[' || letter == '{') {
            brackets_.push_back({++depth_, letter == '{' && isToml_});
            inKey_ = brackets_.back().holdsKeys;
        } else if (letter == '.' && inKey_) {
            ++depth_;
            headerDepth_ += inHeader_ ? 1 : 0;
        } else if (letter == '=') {
            inKey_ = false;
        } else if (letter == '\n' && brackets_.empty()) {
            depth_ = headerDepth_;
            inKey_ = isToml_;
            inHeader_ = false;
        } else if (letter == ',' && !brackets_.empty()) {
            depth_ = brackets_.back().depth;
            inKey_ = brackets_.back().holdsKeys;
        } else if ((letter == ']' || letter == '}') && !brackets_.empty()) {
            brackets_.pop_back();
            inKey_ = false;
        }
        return depth_;
    }

private:
    struct Bracket {
        int depth;
        bool holdsKeys;
    };

    bool isToml_;
    bool inKey_;
    bool inHeader_ = false;
    int headerDepth_ = 0;
    int depth_ = 0;
    std::vector<Bracket> brackets_;
};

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

Result<> checkNesting(std::string_view text, Syntax syntax, const Limits& limits) {
    NestingDepth depth(syntax);
    while (!text.empty()) {
        if (text.front() == '"' || text.front() == '\'') {
            skipString(text);
        } else if (text.front() == '#') {
            text.remove_prefix(std::min(text.find('\n'), text.size()));
        } else if (depth.after(text.front()) <= limits.nesting) {
            text.remove_prefix(1);
        } else {
            return overLimit(syntax == Syntax::Json ? "the JSON" : "the TOML",
                             " is nested more deeply than the limit of ", limits.nesting,
                             " (Limits::nesting)");
        }
    }
    return {};
}

} // namespace talus::io
