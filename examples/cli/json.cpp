#include "cli/json.h"

#include "program/numbers.h"

#include <cmath>

namespace talus::examples {

Json::Json(double number) : text_(std::isfinite(number) ? formatNumber(number) : "null") {}

Json::Json(std::string_view string) : text_("\"") {
    constexpr std::string_view hexDigits = "0123456789abcdef";
    for (const char character : string) {
        const auto code = static_cast<unsigned char>(character);
        if (code < 0x20) {
            text_.append("\\u00").append({hexDigits[code / 16], hexDigits[code % 16]});
        } else if (character == '"' || character == '\\') {
            text_.append({'\\', character});
        } else {
            text_ += character;
        }
    }
    text_ += '"';
}

Json Json::array(std::span<const Json> items) {
    Json json;
    for (const Json& item : items) {
        json.text_.append(json.text_.empty() ? "" : ", ").append(item.text_);
    }
    json.text_ = '[' + json.text_ + ']';
    return json;
}

Json Json::object(const std::vector<Member>& members) {
    Json json;
    for (const auto& [name, value] : members) {
        json.text_.append(json.text_.empty() ? "" : ", ").append(Json(name).text_);
        json.text_.append(": ").append(value.text_);
    }
    json.text_ = '{' + json.text_ + '}';
    return json;
}

} // namespace talus::examples
