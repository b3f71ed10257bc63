#pragma once

#include <talus/triangle_mesh.h>

#include <nlohmann/json.hpp>

namespace talus::io {

inline nlohmann::json toJson(const Tag& tag) {
    return {{"name", tag.name},
            {"author", tag.author},
            {"version", tag.version},
            {"values", tag.values}};
}

/// By default, text that is not UTF-8 would end the program.
inline std::string toOneLine(const nlohmann::json& json) {
    return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

} // namespace talus::io
