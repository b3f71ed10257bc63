#include "cli/number_lines.h"

#include "common/failure.h"
#include "program/numbers.h"

#include <algorithm>
#include <iostream>

namespace talus::examples {
namespace {

std::string_view withoutByteOrderMark(std::string_view line) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return line.substr(line.starts_with(mark) ? mark.size() : 0);
}

/// The line's start, with a question mark for each character that would not show.
std::string excerptOf(std::string_view line) {
    constexpr std::size_t longest = 60;
    std::string excerpt(line.substr(0, longest));
    std::ranges::replace_if(
        excerpt, [](unsigned char code) { return code < ' ' && code != '\t'; }, '?');
    return excerpt;
}

/// As a spreadsheet writes an empty cell. Passing over it would shift the numbers after it.
bool hasEmptyField(std::string_view line) {
    bool filled = false;
    for (const char code : line) {
        const bool endsField = code == ',' || code == ';';
        if (endsField && !filled) {
            return true;
        }
        filled = !endsField && (filled || (code != ' ' && code != '\t'));
    }
    return false;
}

/// Empty for a blank line.
std::vector<double> readLine(std::string_view line, std::size_t lineNumber, const LineForm& form) {
    constexpr std::string_view separators = " \t,;";
    const std::optional<std::vector<double>> numbers = parseNumbers(line, separators);
    // Empty cells after the last number shift nothing.
    const std::string_view used = line.substr(0, line.find_last_not_of(separators) + 1);
    if (!numbers || (!numbers->empty() && numbers->size() != form.count) || hasEmptyField(used)) {
        throw Failure("standard input, line " + std::to_string(lineNumber) + ": expected " +
                      std::string(form.description) + ", but found \"" + excerptOf(line) + "\"");
    }
    return *numbers;
}

void printAnswer(const LineAnswer& answer, const std::vector<double>& question) {
    if (!question.empty()) {
        const std::vector<double> numbers = answer(question);
        std::cout << (numbers.empty() ? "none" : formatNumbers(numbers, " ")) << '\n' << std::flush;
    }
}

} // namespace

void answerLines(const LineForm& form, const LineAnswer& answer) {
    std::size_t lineNumber = 0;
    for (std::string text; std::cout && std::getline(std::cin, text);) {
        std::string_view lines = withoutByteOrderMark(text); // Several, from an old Mac.
        lines = lines.substr(0, lines.find_last_not_of('\r') + 1);
        for (std::size_t start = 0; start <= lines.size();) {
            const std::size_t end = std::min(lines.find('\r', start), lines.size());
            printAnswer(answer, readLine(lines.substr(start, end - start), ++lineNumber, form));
            start = end + 1;
        }
    }
}

void requireLoaded(QueryStatus status, const Streamer& streamer) {
    if (status != QueryStatus::NotLoaded) {
        return;
    }
    std::string causes;
    for (const Error& error : streamer.failures()) {
        causes += (causes.empty() ? "" : "; ") + error.message;
    }
    throw Failure(causes.empty() ? "a tile could not be loaded" : causes);
}

} // namespace talus::examples
