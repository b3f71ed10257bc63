#pragma once

#include <talus/result.h>

#include <optional>
#include <string_view>

namespace talus::io {

/// Reads OBJ and MTL text: statements of words, one to a line unless it ends in a backslash.
class WavefrontText {
public:
    explicit WavefrontText(std::string_view text) : unread_(text) {}

    /// Moves to the next statement. False at the end.
    bool next();

    /// Takes the next word. Empty at the statement's end.
    std::string_view word();
    /// Takes the next word if it is a number, which may be NaN or infinite.
    std::optional<double> preciseNumber();
    std::optional<float> number();
    /// All the words that are left, as they are written: a name that may have spaces in it.
    std::string_view rest() const;
    /// For where numbers may be left out, so that "0,5" is not taken for that.
    Result<> refuseMalformedNumber() const;

    std::size_t unreadBytes() const { return unread_.size(); }

    /// The same error, with its message starting at the statement's line.
    Error atLine(const Error& error) const;

private:
    std::string_view takeTrimmedLine();

    std::string_view unread_;
    std::string_view statement_;
    std::string joined_; ///< Holds a statement of several lines.
    std::size_t line_ = 0;
};

/// In UTF-8, and without the quotes that some exporters put around it.
std::string fileNameIn(std::string_view written);

} // namespace talus::io
