#include "io/scenes/writer/toml_text.h"

#include "io/text_file.h"

#include <cmath>

namespace talus::io {
namespace {

/// Digits alone would be an integer, of which TOML's end at 2^63.
std::string withPointIfLong(const std::string& number) {
    const bool isInteger = number.find_first_not_of("-0123456789") == std::string::npos;
    return isInteger && number.size() > 15 ? number + ".0" : number;
}

} // namespace

std::string toToml(bool value) {
    return value ? "true" : "false";
}

std::string toToml(int value) {
    return sentence(value);
}

std::string toToml(std::uint64_t value) {
    return value >> 63U == 0 ? sentence(value) : toToml(sentence(value));
}

std::string toToml(float value) {
    // It is read as a double. Rounded twice, a float's own digits may give its neighbour.
    const std::string digits = sentence(value);
    double read = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), read);
    return toToml(static_cast<float>(read) == value ? read : static_cast<double>(value));
}

std::string toToml(double value) {
    return withPointIfLong(sentence(value + 0.0)); // Adding turns -0 to 0.
}

std::string toToml(const std::string& text) {
    constexpr std::string_view hexDigits = "0123456789ABCDEF";
    std::string quoted = "\"";
    for (const char letter : markingBadUtf8(text)) {
        if (const auto code = static_cast<unsigned char>(letter); code < 0x20 || code == 0x7F) {
            quoted.append("\\u00").append({hexDigits[code / 16], hexDigits[code % 16]});
        } else {
            quoted.append(letter == '"' || letter == '\\' ? "\\" : "").push_back(letter);
        }
    }
    return quoted + '"';
}

} // namespace talus::io
