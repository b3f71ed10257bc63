#include "io/models/wavefront_text.h"

#include "io/text_file.h"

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

std::string_view WavefrontText::takeTrimmedLine() {
    std::string_view line = takeLine(unread_);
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
    statement_ = takeTrimmedLine();
    if (statement_.ends_with('\\') && !statement_.starts_with('#')) {
        joined_ = statement_;
        while (joined_.ends_with('\\')) {
            joined_.back() = ' ';
            joined_ += takeTrimmedLine();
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

Result<> WavefrontText::refuseMalformedNumber() const {
    if (statement_.find_first_of("0123456789+-.,") == 0) {
        return damaged(inQuotes(asUtf8(statement_.substr(0, 60))),
                       " is not a number as OBJ and MTL write them, such as -0.5 or 1e3");
    }
    return {};
}

Error WavefrontText::atLine(const Error& error) const {
    return {error.code, sentence("line ", line_, ": ", error.message)};
}

std::string fileNameIn(std::string_view written) {
    const bool isQuoted = written.size() > 2 && written.starts_with('"') && written.ends_with('"');
    return asUtf8(isQuoted ? written.substr(1, written.size() - 2) : written);
}

} // namespace talus::io
