#pragma once

#include "io/scenes/toml_value.h"

#include <talus/hooks.h>
#include <talus/vectors.h>

#include <initializer_list>
#include <span>

namespace talus::io {

/// Puts a scene file's path and line before what is wrong in it, and keeps the first error. So a
/// reader can go straight through its keys and ask once, at the end.
class SceneReport {
public:
    SceneReport(std::string_view path, int lineCount, const Hooks& hooks)
        : path_(path), lineCount_(lineCount), hooks_(hooks) {}

    void warn(int line, const std::string& message) const;
    void fail(int line, const Error& error);
    /// Tells the host that the work has come to this line, and fails if the host cancels.
    void reach(int line);

    /// Ends a step: fails with the result's error, or reaches the line. Returns whether it had
    /// none.
    template <class T>
    bool check(int line, const Result<T>& result) {
        if (!result) {
            fail(line, result.error());
        }
        reach(line);
        return static_cast<bool>(result);
    }

    const std::optional<Error>& error() const { return error_; }

private:
    std::string_view path_;
    int lineCount_;
    int reached_ = 0;
    const Hooks& hooks_;
    std::optional<Error> error_;
};

/// A file as a scene names it, with forward slashes.
struct FileName {
    std::string path{};
    int line = 0;
};

/// Which numbers a key takes.
enum class Numbers { Any, Finite, NonZero, NotNegative, Positive, Count, Whole };

/// Reads the keys of one table. Each call gives nothing for a key that is absent, and also for one
/// that is wrong, which it reports. Asking for a key is what makes it a known one.
class SceneSection {
public:
    /// `title` is the table's dotted name; it is empty for the root.
    SceneSection(const TomlValue& table, std::string title, SceneReport& report)
        : table_(table), title_(std::move(title)), report_(report) {}

    bool has(std::string_view key) const { return find(key) != nullptr; }
    int line() const { return table_.line; }
    /// That of the table where the key is absent.
    int line(std::string_view key) const;

    std::optional<bool> boolean(std::string_view key);
    std::optional<std::string> text(std::string_view key);
    /// These may be in quotes, and must be from 2^63 on, where TOML's integers end.
    std::optional<std::uint64_t> unsignedInteger(std::string_view key,
                                                 std::uint64_t most = UINT64_MAX);
    std::vector<std::uint64_t> unsignedIntegerList(std::string_view key);
    std::optional<double> number(std::string_view key, Numbers allowed = Numbers::Finite);
    std::optional<DVec2> pair(std::string_view key, Numbers allowed = Numbers::Finite);
    std::optional<DVec3> triple(std::string_view key, Numbers allowed = Numbers::Finite);
    /// These two also take one number, for all places.
    std::optional<DVec2> numberOrPair(std::string_view key, Numbers allowed = Numbers::Finite);
    std::optional<DVec3> numberOrTriple(std::string_view key, Numbers allowed = Numbers::Finite);
    std::vector<double> numberList(std::string_view key);
    std::vector<DVec3> tripleList(std::string_view key);

    std::optional<FileName> file(std::string_view key);
    std::vector<FileName> fileList(std::string_view key);

    std::optional<SceneSection> section(std::string_view key);
    std::vector<SceneSection> sectionList(std::string_view key);

    /// The value that goes with the name which the key gives.
    template <class T>
    std::optional<T> choice(std::string_view key,
                            std::initializer_list<std::pair<std::string_view, T>> choices) {
        return choice<T>(key, std::span(choices));
    }
    template <class T>
    std::optional<T> choice(std::string_view key,
                            std::span<const std::pair<std::string_view, T>> choices) {
        std::vector<std::string_view> names;
        for (const auto& entry : choices) {
            names.push_back(entry.first);
        }
        const std::optional<std::size_t> index = indexAmong(key, names);
        return index ? std::optional(choices[*index].second) : std::nullopt;
    }

    /// Comes after the last key has been asked for.
    void refuseUnknownKeys();
    /// Comes after that, so that a misspelt key is not reported as a missing one.
    void require(std::string_view key);
    void refuseBoth(std::string_view first, std::string_view second);
    void refuseAlone(std::string_view key, std::string_view needed);
    /// For keys that belong to another kind of terrain. `kind` follows the words "is only for".
    void refuseAsOnlyFor(std::string_view kind, std::initializer_list<std::string_view> keys);
    void mustBe(std::string_view key, const std::string& expected);

    SceneReport& report() { return report_; }

private:
    void refuse(std::string_view key, const std::string& predicate);

    const TomlValue* find(std::string_view key) const;
    const TomlValue* ask(std::string_view key);
    const TomlValue* ask(std::string_view key, TomlValue::Kind kind, const std::string& expected);
    /// A single value counts as a list of one.
    std::span<const TomlValue> askForList(std::string_view key, TomlValue::Kind kind,
                                          const std::string& expected);

    std::optional<std::size_t> indexAmong(std::string_view key,
                                          std::span<const std::string_view> names);
    template <class Vector>
    std::optional<Vector> vector(std::string_view key, Numbers allowed, bool oneForAll);
    FileName toFileName(const TomlValue& value, std::string_view key);
    std::string titleOf(std::string_view key) const;

    const TomlValue& table_;
    std::string title_;
    SceneReport& report_;
    std::vector<std::string> knownKeys_;
};

/// Leaves the field at its default where the key is absent.
template <class Field, class Value>
void set(Field& field, const std::optional<Value>& value) {
    if (value) {
        field = static_cast<Field>(*value);
    }
}

} // namespace talus::io
