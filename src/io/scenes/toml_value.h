#pragma once

#include <talus/result.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace talus::io {

/// A parsed TOML value as plain data, which keeps the parser within one source file.
struct TomlValue {
    enum class Kind { Other, Boolean, Number, Text, Array, Table };

    Kind kind = Kind::Other;
    int line = 0;
    std::string key{}; ///< Under which its table holds it.

    bool boolean = false;
    double number = 0;
    std::optional<std::int64_t> integer{}; ///< Of a whole number, however it was written.
    std::string text{};
    std::vector<TomlValue> items{}; ///< Of an array or a table, in the file's order.
};

/// Gives the root table. `path` is for errors, which name it and the line.
Result<TomlValue> parseToml(std::string_view text, std::string_view path);

/// "scene.toml:12", or "line 12" for a scene with no name.
inline std::string placeOf(std::string_view path, int line) {
    return (path.empty() ? "line " : std::string(path) + ":") + std::to_string(line);
}

inline constexpr std::string_view backslashAdvice =
    "write a path that has backslashes in 'single quotes', or with forward slashes";

} // namespace talus::io
