#pragma once

// The dialogue of `query` and `raycast`: a line of numbers in, a line of numbers out.

#include <talus/hit.h>
#include <talus/streaming.h>

#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace talus::examples {

/// What each line must hold.
struct LineForm {
    std::size_t count;            ///< Of numbers.
    std::string_view description; ///< Follows "expected" in the message for any other line.
};

/// No numbers are printed as "none".
using LineAnswer = std::function<std::vector<double>(std::span<const double> numbers)>;

/// Answers each line of standard input as it comes, and skips blank ones. Throws a Failure at the
/// first that does not have the form.
void answerLines(const LineForm& form, const LineAnswer& answer);

/// For a query that waits for its tiles. NotLoaded then means that one could not be read, and this
/// throws a Failure that names it.
void requireLoaded(QueryStatus status, const Streamer& streamer);

} // namespace talus::examples
