#pragma once

#include <talus/io/file.h>

#include <filesystem>
#include <string>

namespace talus::io {

std::filesystem::path fromUtf8(std::string_view path);
std::string toUtf8(const std::filesystem::path& path);

/// From the name's last dot, in lower case: ".png".
std::string endingOf(std::string_view path);

/// The path of the file that the one at `namer` calls `name`, with either kind of slash.
std::string pathNamedIn(std::string_view namer, std::string name, const ReadOptions& options);

/// The same error, with its message starting at the file's name.
Error inFile(std::string_view path, const Error& error);

template <class T>
Result<T> inFile(std::string_view path, Result<T> result) {
    if (!result) {
        return inFile(path, result.error());
    }
    return result;
}

/// Refuses a file that is empty or past the limit.
Result<> checkFileSize(std::uint64_t size, const Limits& limits);

/// A whole file of a size that passes, by the host's hook or from the file system. Errors do not
/// name the file.
Result<std::vector<std::byte>> readFile(std::string_view path, const ReadOptions& options);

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
