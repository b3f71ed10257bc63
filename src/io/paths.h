#pragma once

#include <talus/io/file.h>

#include <filesystem>
#include <set>
#include <string>

namespace talus::io {

std::filesystem::path fromUtf8(std::string_view path);
std::string toUtf8(const std::filesystem::path& path);

/// From the name's last dot, in lower case: ".png".
std::string endingOf(std::string_view path);

/// The path of the file that the one at `namer` calls `name`, with either kind of slash.
std::string pathNamedIn(std::string_view namer, std::string name, const ReadOptions& options);

/// Sorted, and without hidden ones, such as the ._ files that macOS leaves beside others.
Result<std::set<std::string>> namesIn(const std::filesystem::path& folder);

/// The same error, with its message starting at the file's name.
Error inFile(std::string_view path, const Error& error);

template <class T>
Result<T> inFile(std::string_view path, Result<T> result) {
    if (!result) {
        return inFile(path, result.error());
    }
    return result;
}

} // namespace talus::io
