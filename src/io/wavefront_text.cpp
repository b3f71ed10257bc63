#include "io/wavefront_text.h"

#include "base/errors.h"
#include "io/file_access.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace talus::io {
namespace {

constexpr auto isBlank = [](unsigned char letter) { return letter <= ' '; };

std::string_view withoutLeadingBlanks(std::string_view text) {
    return {std::ranges::find_if_not(text, isBlank), text.end()};
}

} // namespace

WavefrontText::WavefrontText(std::string_view text)
    : unread_(withoutByteOrderMark(text)),
      lineEnd_(text.find('\n') != std::string_view::npos ? '\n' : '\r') {}

std::string_view WavefrontText::takeLine() {
    std::string_view line = unread_.substr(0, unread_.find(lineEnd_));
    unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
    ++line_;
    while (!line.empty() && isBlank(line.back())) {
        line.remove_suffix(1);
    }
    return withoutLeadingBlanks(line);
}

bool WavefrontText::next() {
    if (unread_.empty()) {
        return false;
    }
    statement_ = takeLine();
    if (statement_.ends_with('\\') && !statement_.starts_with('#')) {
        joined_ = statement_;
        while (joined_.ends_with('\\')) {
            joined_.back() = ' ';
            joined_ += takeLine();
        }
        statement_ = joined_;
    }
    return true;
}

std::string_view WavefrontText::word() {
    const std::string_view taken(statement_.begin(), std::ranges::find_if(statement_, isBlank));
    statement_ = withoutLeadingBlanks(statement_.substr(taken.size()));
    return taken;
}

std::optional<double> WavefrontText::preciseNumber() {
    const std::string_view digits = statement_.substr(statement_.starts_with('+') ? 1 : 0);
    const char* const end = digits.data() + digits.size();
    double value = 0; // A float would refuse the 1e-50 that exporters write for zero.
    const auto [stop, error] = std::from_chars(end - digits.size(), end, value);
    if (error != std::errc() || (stop != end && !isBlank(*stop) && *stop != '#')) {
        return std::nullopt;
    }
    statement_ = withoutLeadingBlanks({stop, end});
    return std::abs(value) > std::numeric_limits<float>::max() ? HUGE_VAL : value;
}

std::optional<float> WavefrontText::number() {
    return std::optional<float>(preciseNumber());
}

std::string_view WavefrontText::rest() const {
    return statement_;
}

Error WavefrontText::atLine(const Error& error) const {
    return {error.code, sentence("line ", line_, ": ", error.message)};
}

} // namespace talus::io
