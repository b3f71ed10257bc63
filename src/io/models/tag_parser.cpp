#include "io/models/model_parts.h"
#include "io/nesting.h"

#include <nlohmann/json.hpp>

namespace talus::io {

Result<Tag> parseTag(std::string_view json, const Limits& limits) {
    TALUS_TRY(checkNesting(json, Syntax::Json, limits));
    const nlohmann::json root = nlohmann::json::parse(json, nullptr, false);
    bool isSound = root.is_object();
    const auto read = [&](const nlohmann::json& value, std::string& text) {
        isSound = isSound && value.is_string();
        if (isSound) {
            text = value.get<std::string>();
        }
    };

    Tag tag;
    for (const auto& [key, text] :
         {std::pair("name", &tag.name), {"author", &tag.author}, {"version", &tag.version}}) {
        if (const auto found = root.find(key); found != root.end()) {
            read(*found, *text);
        }
    }
    if (const auto values = root.find("values"); values != root.end()) {
        isSound = isSound && values->is_object();
        for (const auto& item : values->items()) {
            read(item.value(), tag.values[item.key()]);
        }
    }
    if (!isSound) {
        return damaged(
            "the tag must be a JSON object whose name, author, version and values are text");
    }
    return tag;
}

} // namespace talus::io
