#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace talus::examples {

/// A JSON value, as text on one line.
class Json {
public:
    using Member = std::pair<std::string_view, Json>;

    /// NaN and infinity become null.
    Json(double number);
    Json(std::string_view string);
    static Json array(std::span<const Json> items);
    static Json object(const std::vector<Member>& members);

    const std::string& text() const { return text_; }

private:
    Json() = default;

    std::string text_;
};

} // namespace talus::examples
