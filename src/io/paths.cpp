#include "io/paths.h"

#include "io/plain_text.h"

#include <algorithm>

namespace talus::io {

std::filesystem::path fromUtf8(std::string_view path) {
    return std::u8string(path.begin(), path.end());
}

std::string toUtf8(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string endingOf(std::string_view path) {
    return inLowerCase(toUtf8(fromUtf8(path).extension()));
}

std::string pathNamedIn(std::string_view namer, std::string name, const ReadOptions& options) {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path path = fromUtf8(namer).parent_path() / fromUtf8(name);
    // An archive does not know "..", but on disk it may lead out of a linked folder.
    const bool keepAsGiven = !options.openFile && toUtf8(path).find("..") != std::string::npos;
    return toUtf8(keepAsGiven ? path : path.lexically_normal());
}

Result<std::set<std::string>> namesIn(const std::filesystem::path& folder) {
    std::set<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
        if (std::string name = toUtf8(entry->path().filename()); !name.starts_with('.')) {
            names.insert(std::move(name));
        }
    }
    if (error) {
        return Error{ErrorCode::FileAccess, "the folder cannot be read: " + error.message()};
    }
    return names;
}

Error inFile(std::string_view path, const Error& error) {
    return path.empty() ? error : Error{error.code, std::string(path) + ": " + error.message};
}

} // namespace talus::io
