#include "io/scenes/scene_section.h"

#include "base/services.h"
#include "io/file_access.h"

#include <algorithm>
#include <climits>
#include <cmath>
#include <numeric>

namespace talus::io {
namespace {

using Kind = TomlValue::Kind;

/// Levenshtein's: the fewest letters to add, drop or change.
std::size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t changed = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({changed, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

/// An array's items, or else the value by itself.
std::span<const TomlValue> asList(const TomlValue& value) {
    return value.kind == Kind::Array ? std::span(value.items) : std::span(&value, 1);
}

bool allAre(std::span<const TomlValue> values, Kind kind) {
    return std::ranges::all_of(values, [&](const TomlValue& value) { return value.kind == kind; });
}

bool isAllowed(double number, Numbers allowed) {
    switch (allowed) {
    case Numbers::Any: return true;
    case Numbers::Finite: return std::isfinite(number);
    case Numbers::NonZero: return std::isfinite(number) && number != 0;
    case Numbers::NotNegative: return std::isfinite(number) && number >= 0;
    case Numbers::Positive: return std::isfinite(number) && number > 0;
    case Numbers::Count: return number >= 0 && number <= INT_MAX && number == std::floor(number);
    case Numbers::Whole: return isAllowed(std::abs(number), Numbers::Count);
    }
    return false;
}

bool allAre(std::span<const TomlValue> values, Numbers allowed) {
    return std::ranges::all_of(values, [&](const TomlValue& value) {
        return value.kind == Kind::Number && isAllowed(value.number, allowed);
    });
}

std::optional<std::uint64_t> asUnsigned(const TomlValue& value) {
    if (value.integer && *value.integer >= 0) {
        return *value.integer;
    }
    std::uint64_t quoted = 0;
    std::from_chars(value.text.data(), value.text.data() + value.text.size(), quoted);
    return sentence(quoted) == value.text ? std::optional(quoted) : std::nullopt;
}

/// To follow the word "number" or "numbers".
std::string inWords(Numbers allowed) {
    switch (allowed) {
    case Numbers::Any: return "";
    case Numbers::Finite: return ", finite";
    case Numbers::NonZero: return ", finite and not zero";
    case Numbers::NotNegative: return ", finite and not negative";
    case Numbers::Positive: return ", finite and above zero";
    case Numbers::Count: return ", whole and from 0 to " + std::to_string(INT_MAX);
    case Numbers::Whole: return ", whole and at most " + std::to_string(INT_MAX) + " either way";
    }
    return "";
}

} // namespace

void SceneReport::warn(int line, const std::string& message) const {
    if (hooks_.log) {
        hooks_.log(LogLevel::Warning, placeOf(path_, line) + ": " + message);
    }
}

void SceneReport::fail(int line, const Error& error) {
    if (!error_) {
        error_ = inFile(placeOf(path_, line), error);
    }
}

void SceneReport::reach(int line) {
    reached_ = std::clamp(line, reached_, lineCount_);
    const float fraction = static_cast<float>(reached_) / static_cast<float>(lineCount_);
    if (!error_) {
        if (const Result<> told = reportProgress(hooks_, "Loading a scene", fraction); !told) {
            error_ = inFile(path_, told.error());
        }
    }
}

int SceneSection::line(std::string_view key) const {
    const TomlValue* value = find(key);
    return value ? value->line : line();
}

std::optional<bool> SceneSection::boolean(std::string_view key) {
    const TomlValue* value = ask(key, Kind::Boolean, "true or false");
    return value ? std::optional(value->boolean) : std::nullopt;
}

std::optional<std::string> SceneSection::text(std::string_view key) {
    const TomlValue* value = ask(key, Kind::Text, "text in quotes");
    return value ? std::optional(value->text) : std::nullopt;
}

std::optional<std::uint64_t> SceneSection::unsignedInteger(std::string_view key,
                                                           std::uint64_t most) {
    const TomlValue* value = ask(key);
    if (!value) {
        return std::nullopt;
    }
    if (const std::optional<std::uint64_t> number = asUnsigned(*value); number && *number <= most) {
        return number;
    }
    mustBe(key, most == UINT64_MAX ? "a number, whole and not negative"
                                   : sentence("a number, whole and from 0 to ", most));
    return std::nullopt;
}

std::vector<std::uint64_t> SceneSection::unsignedIntegerList(std::string_view key) {
    const TomlValue* value = ask(key);
    std::vector<std::uint64_t> numbers;
    for (const TomlValue& item : value ? asList(*value) : std::span<const TomlValue>()) {
        const std::optional<std::uint64_t> number = asUnsigned(item);
        if (!number) {
            mustBe(key, "a list of numbers, whole and not negative");
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<double> SceneSection::number(std::string_view key, Numbers allowed) {
    const std::string expected = "a number" + inWords(allowed);
    const TomlValue* value = ask(key, Kind::Number, expected);
    if (value && isAllowed(value->number, allowed)) {
        return value->number;
    }
    if (value) {
        mustBe(key, expected);
    }
    return std::nullopt;
}

std::optional<DVec2> SceneSection::pair(std::string_view key, Numbers allowed) {
    return vector<DVec2>(key, allowed, false);
}

std::optional<DVec3> SceneSection::triple(std::string_view key, Numbers allowed) {
    return vector<DVec3>(key, allowed, false);
}

std::optional<DVec2> SceneSection::numberOrPair(std::string_view key, Numbers allowed) {
    return vector<DVec2>(key, allowed, true);
}

std::optional<DVec3> SceneSection::numberOrTriple(std::string_view key, Numbers allowed) {
    return vector<DVec3>(key, allowed, true);
}

std::vector<double> SceneSection::numberList(std::string_view key) {
    std::vector<double> numbers;
    for (const TomlValue& item : askForList(key, Kind::Number, "a list of numbers")) {
        numbers.push_back(item.number);
    }
    return numbers;
}

std::vector<DVec3> SceneSection::tripleList(std::string_view key) {
    const std::string expected =
        "a list of [x, y, z], each of 3 numbers" + inWords(Numbers::Finite);
    std::vector<DVec3> triples;
    for (const TomlValue& item : askForList(key, Kind::Array, expected)) {
        if (item.items.size() != 3 || !allAre(item.items, Numbers::Finite)) {
            report_.fail(item.line,
                         {ErrorCode::InvalidArgument, inQuotes(key) + " must be " + expected});
            return {};
        }
        triples.emplace_back(item.items[0].number, item.items[1].number, item.items[2].number);
    }
    return triples;
}

std::optional<FileName> SceneSection::file(std::string_view key) {
    const TomlValue* value = ask(key, Kind::Text, "a path in quotes");
    return value ? std::optional(toFileName(*value, key)) : std::nullopt;
}

std::vector<FileName> SceneSection::fileList(std::string_view key) {
    std::vector<FileName> names;
    for (const TomlValue& item : askForList(key, Kind::Text, "a list of paths in quotes")) {
        names.push_back(toFileName(item, key));
    }
    return names;
}

std::optional<SceneSection> SceneSection::section(std::string_view key) {
    const TomlValue* table = ask(key, Kind::Table, "a table, [" + titleOf(key) + "]");
    return table ? std::optional(SceneSection(*table, titleOf(key), report_)) : std::nullopt;
}

std::vector<SceneSection> SceneSection::sectionList(std::string_view key) {
    std::vector<SceneSection> sections;
    for (const TomlValue& table :
         askForList(key, Kind::Table, "a list of tables, [[" + titleOf(key) + "]]")) {
        sections.emplace_back(table, titleOf(key), report_);
    }
    return sections;
}

void SceneSection::refuseUnknownKeys() {
    for (const TomlValue& value : table_.items) {
        const auto nearest = std::ranges::min_element(
            knownKeys_, {}, [&](const std::string& key) { return editDistance(value.key, key); });
        if (*nearest != value.key) {
            const std::string where = title_.empty() ? "outside [[terrain]]" : "in " + title_;
            refuse(value.key, "is an unknown key " + where + "; the nearest known key is " +
                                  inQuotes(*nearest));
            return;
        }
    }
}

void SceneSection::require(std::string_view key) {
    if (!has(key)) {
        refuse(key, "is missing from " + title_);
    }
}

void SceneSection::refuseBoth(std::string_view first, std::string_view second) {
    if (has(first) && has(second)) {
        refuse(second, "takes the place of " + inQuotes(first) + "; give only one of them");
    }
}

void SceneSection::refuseAlone(std::string_view key, std::string_view needed) {
    if (has(key) && !has(needed)) {
        refuse(key, "has no meaning without " + inQuotes(needed));
    }
}

void SceneSection::refuseAsOnlyFor(std::string_view kind,
                                   std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
        if (ask(key)) {
            refuse(key, "is only for " + std::string(kind));
        }
    }
}

void SceneSection::refuse(std::string_view key, const std::string& predicate) {
    report_.fail(line(key), {ErrorCode::InvalidArgument, inQuotes(key) + " " + predicate});
}

void SceneSection::mustBe(std::string_view key, const std::string& expected) {
    refuse(key, "must be " + expected);
}

const TomlValue* SceneSection::find(std::string_view key) const {
    const auto found = std::ranges::find(table_.items, key, &TomlValue::key);
    return found == table_.items.end() ? nullptr : &*found;
}

const TomlValue* SceneSection::ask(std::string_view key) {
    knownKeys_.emplace_back(key);
    return find(key);
}

const TomlValue* SceneSection::ask(std::string_view key, Kind kind, const std::string& expected) {
    const TomlValue* value = ask(key);
    if (value && value->kind != kind) {
        mustBe(key, expected);
        return nullptr;
    }
    return value;
}

std::span<const TomlValue> SceneSection::askForList(std::string_view key, Kind kind,
                                                    const std::string& expected) {
    const TomlValue* value = ask(key);
    if (value && allAre(asList(*value), kind)) {
        return asList(*value);
    }
    if (value) {
        mustBe(key, expected);
    }
    return {};
}

std::optional<std::size_t> SceneSection::indexAmong(std::string_view key,
                                                    std::span<const std::string_view> names) {
    std::string expected = "one of";
    for (const std::string_view name : names) {
        expected.append(name == names.front() ? " " : ", ").append(inQuotes(name));
    }
    const TomlValue* value = ask(key, Kind::Text, expected);
    if (!value) {
        return std::nullopt;
    }
    const auto found = std::ranges::find(names, value->text);
    if (found == names.end()) {
        mustBe(key, expected + ", not " + inQuotes(value->text));
        return std::nullopt;
    }
    return found - names.begin();
}

template <class Vector>
std::optional<Vector> SceneSection::vector(std::string_view key, Numbers allowed, bool oneForAll) {
    const TomlValue* value = ask(key);
    if (!value) {
        return std::nullopt;
    }
    const std::size_t length = Vector::length();
    const std::span<const TomlValue> items = asList(*value);
    const bool fits = value->kind == Kind::Array ? items.size() == length : oneForAll;
    if (!fits || !allAre(items, allowed)) {
        mustBe(key, (oneForAll ? "a number or a list of " : "a list of ") + std::to_string(length) +
                        " numbers" + inWords(allowed));
        return std::nullopt;
    }
    Vector result{};
    for (std::size_t i = 0; i < length; ++i) {
        result[static_cast<int>(i)] = items[i % items.size()].number;
    }
    return result;
}

FileName SceneSection::toFileName(const TomlValue& value, std::string_view key) {
    std::string path = value.text;
    if (path.empty()) {
        mustBe(key, "a path, and not empty");
    }
    // "maps\rock.png" is valid TOML, with a carriage return in it.
    if (std::ranges::any_of(path, [](unsigned char letter) { return letter < ' '; })) {
        refuse(key, "holds a control character; " + std::string(backslashAdvice));
    }
    std::ranges::replace(path, '\\', '/');
    return {path, value.line};
}

std::string SceneSection::titleOf(std::string_view key) const {
    return (title_.empty() ? "" : title_ + ".") + std::string(key);
}

} // namespace talus::io
