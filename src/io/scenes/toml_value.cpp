#include "io/scenes/toml_value.h"

#include "io/file_access.h"
#include "io/scenes/toml_parser.h"

#include <algorithm>
#include <cmath>

namespace talus::io {
namespace {

/// No key of a scene lies as deep. What does is left as Kind::Other.
constexpr int deepestNesting = 16;

std::optional<std::int64_t> wholeNumber(double number) {
    if (std::abs(number) < 0x1p63 && number == std::floor(number)) {
        return static_cast<std::int64_t>(number);
    }
    return std::nullopt;
}

TomlValue convert(const toml::node& node, int depth) {
    TomlValue value{.line = static_cast<int>(node.source().begin.line)};
    if (depth > deepestNesting) {
        return value;
    }
    if (const auto* boolean = node.as_boolean()) {
        value.kind = TomlValue::Kind::Boolean;
        value.boolean = boolean->get();
    } else if (const auto* integer = node.as_integer()) {
        value.kind = TomlValue::Kind::Number;
        value.number = static_cast<double>(integer->get());
        value.integer = integer->get();
    } else if (const auto* number = node.as_floating_point()) {
        value.kind = TomlValue::Kind::Number;
        value.number = number->get();
        value.integer = wholeNumber(value.number);
    } else if (const auto* text = node.as_string()) {
        value.kind = TomlValue::Kind::Text;
        value.text = text->get();
    } else if (const toml::array* array = node.as_array()) {
        value.kind = TomlValue::Kind::Array;
        for (const toml::node& item : *array) {
            value.items.push_back(convert(item, depth + 1));
        }
    } else if (const toml::table* table = node.as_table()) {
        value.kind = TomlValue::Kind::Table;
        for (const auto& [key, item] : *table) {
            value.items.push_back(convert(item, depth + 1));
            value.items.back().key = key.str();
        }
        std::ranges::sort(value.items, {}, &TomlValue::line);
    }
    return value;
}

} // namespace

Result<TomlValue> parseToml(std::string_view text, std::string_view path) {
    const toml::parse_result parsed = toml::parse(text);
    if (parsed) {
        return convert(parsed.table(), 0);
    }
    std::string cause(parsed.error().description());
    if (cause.find("escape sequence") != std::string::npos ||
        cause.find("unicode scalar") != std::string::npos) {
        cause.append("; ").append(backslashAdvice);
    }
    const int line = static_cast<int>(parsed.error().source().begin.line);
    return inFile(placeOf(path, line), {ErrorCode::DamagedData, cause});
}

} // namespace talus::io
