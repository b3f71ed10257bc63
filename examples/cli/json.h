#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace talus::examples {

/// A JSON value, as text on one line.
class Json {
public:
    using Member = std::pair<std::string_view, Json>;

    /// NaN and infinity become null.
    Json(double number);
    Json(std::string_view string);
    static Json array(std::span<const Json> items);
    static Json object(std::initializer_list<Member> members);

    const std::string& text() const { return text_; }

private:
    Json() = default;

    std::string text_;
};

} // namespace talus::examples
