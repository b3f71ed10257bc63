#pragma once

// The forms that options' values take. Each reader throws a UsageError that says what it expected.

#include "program/command_line.h"

#include <talus/vectors.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace talus::examples {

/// From `fewest` to `most` numbers between commas. They may be NaN or infinite.
std::vector<double> readNumbers(std::string_view text, std::size_t fewest, std::size_t most);

/// Exactly `count` numbers between commas, each of which could be a length in metres.
std::vector<double> readLengths(std::string_view text, std::size_t count);

int readWholeNumber(std::string_view text, int least);

/// WxH, both at least 1.
IVec2 readSize(std::string_view text);

/// A file's name: anything but nothing.
std::string readPath(std::string_view text);

template <class Value>
struct Choice {
    const char* name;
    Value value;
};

/// `value` is one of the choices.
template <class Value, std::size_t Count>
const char* nameOf(const std::array<Choice<Value>, Count>& choices, Value value) {
    return std::ranges::find(choices, value, &Choice<Value>::value)->name;
}

/// Adds an option whose value is the name of one of `choices`, which must outlive the command.
template <class Choices, class Target>
void addChoiceOption(Command& command, const std::string& name, const std::string& help,
                     const Choices& choices, Target& target) {
    std::string names;
    for (const auto& choice : choices) {
        names.append(names.empty() ? "" : ", ").append(choice.name);
    }
    command.addOption(name, "NAME", help + ": " + names,
                      [names, &choices, &target](const std::string& text) {
                          for (const auto& choice : choices) {
                              if (text == choice.name) {
                                  target = choice.value;
                                  return;
                              }
                          }
                          throw UsageError("expected one of " + names);
                      });
}

} // namespace talus::examples
