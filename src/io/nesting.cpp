#include "io/nesting.h"

#include "base/errors.h"

#include <algorithm>
#include <utility>
#include <vector>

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
