#pragma once

// Reading files, from wherever they are. Errors do not name the file.

#include "base/errors.h"
#include "io/paths.h"

namespace talus::io {

/// Refuses a file that is empty or past the limit. Reading past its end says that it is cut short.
Result<OpenFile> openSource(const Source& source, const ReadOptions& options);

Result<std::vector<std::byte>> readWhole(const OpenFile& file);
Result<std::vector<std::byte>> readFile(const Source& source, const ReadOptions& options);

/// Goes through a file in order, for a parser that takes a few bytes at a time.
class FileCursor {
public:
    explicit FileCursor(OpenFile file, std::uint64_t offset = 0)
        : file_(std::move(file)), next_(offset) {}

    /// Of the next byte that it gives.
    std::uint64_t offset() const { return next_ - unread_.size(); }

    Result<> read(std::span<std::byte> into);

    /// As many of the next bytes as are at hand, which last until the next call. None at the end.
    Result<std::span<const std::byte>> readSome();

private:
    OpenFile file_;
    std::uint64_t next_;
    std::vector<std::byte> buffer_;
    std::span<const std::byte> unread_;
};

/// Of one to four bytes.
inline std::uint32_t littleEndianAt(std::span<const std::byte> bytes, std::size_t at,
                                    std::size_t count) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < count; ++i) {
        number |= std::to_integer<std::uint32_t>(bytes[at + i]) << (8 * i);
    }
    return number;
}

inline std::string inQuotes(std::string_view text) {
    return '"' + std::string(text) + '"';
}

inline std::string_view asText(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::string_view withoutByteOrderMark(std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

} // namespace talus::io
