#pragma once

#include "io/scenes/scene_names.h"

#include <algorithm>
#include <concepts>

namespace talus::io {

// Values as TOML. Numbers read back exactly, whatever the locale.
std::string toToml(bool value);
std::string toToml(int value);
std::string toToml(std::uint64_t value); ///< In quotes, if it is past TOML's integers.
std::string toToml(float value);
std::string toToml(double value);
std::string toToml(const std::string& text);

template <class Item>
std::string toToml(const std::vector<Item>& items);

template <int Length, class Number>
std::string toToml(const glm::vec<Length, Number, glm::packed_highp>& vector) {
    std::vector<Number> parts(Length);
    for (int i = 0; i < Length; ++i) {
        parts[static_cast<std::size_t>(i)] = vector[i];
    }
    return toToml(parts);
}

template <class Item>
std::string toToml(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) {
        text.append(text.empty() ? "" : ", ").append(toToml(item));
    }
    return "[" + text + "]";
}

/// A TOML file that is being written, from the top.
class TomlText {
public:
    /// `header` has its brackets.
    void table(std::string_view header) {
        text_.append(text_.empty() ? "" : "\n").append(header).append("\n");
    }

    template <class Value>
    void set(std::string_view key, const Value& value) {
        text_.append(key).append(" = ").append(toToml(value)).append("\n");
    }

    /// These leave the key out where the reader would assume the same.
    template <class Value>
    void set(std::string_view key, const Value& value, const std::type_identity_t<Value>& usual) {
        if (value != usual) {
            set(key, value);
        }
    }
    template <class Value>
    void set(std::string_view key, const std::optional<Value>& value) {
        if (value) {
            set(key, *value);
        }
    }
    template <class Value, std::size_t Count>
    void choose(std::string_view key, Value value, const Named<Value> (&names)[Count]) {
        const std::string_view name = std::ranges::find(names, value, &Named<Value>::second)->first;
        set(key, std::string(name), std::string(names[0].first));
    }

    const std::string& text() const { return text_; }

private:
    std::string text_;
};

} // namespace talus::io
