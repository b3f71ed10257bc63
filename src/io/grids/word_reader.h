#pragma once

#include "io/file_access.h"

namespace talus::io {

/// Goes through a text file of any length, word by word. The words are ASCII, which may have been
/// saved as UTF-8 or as UTF-16.
class WordReader {
public:
    explicit WordReader(const OpenFile& file) : cursor_(file) {}

    /// Moves to the next word, which is empty at the end.
    Result<> advance();
    std::string_view word() const { return word_; }

    /// An error that starts at the line of the last word.
    template <class... Parts>
    Error atLine(const Parts&... parts) const {
        return damaged("line ", lineOfWord_, ": ", parts...);
    }

    /// The start of a file, with no byte-order mark and one byte to a letter.
    static std::string plainStart(std::string_view start);

private:
    /// Adds to what is unread. False at the end.
    Result<bool> refill();
    void skipBlanks();

    FileCursor cursor_;
    bool isUtf16_ = false;
    std::string text_;
    std::size_t at_ = 0;
    std::string_view word_;
    std::uint64_t line_ = 1;
    std::uint64_t lineOfWord_ = 1;
    bool afterReturn_ = false;
};

} // namespace talus::io
