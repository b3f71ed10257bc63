#include "io/paths.h"

#include "io/plain_text.h"

#include <algorithm>

#ifdef _WIN32
#include <windows.h>
#endif

namespace talus::io {

#ifdef _WIN32
// The standard library would throw at a malformed name, such as a Latin-1 one in an old model.
// These put U+FFFD in.

std::filesystem::path fromUtf8(std::string_view path) {
    const auto length = static_cast<int>(path.size());
    std::wstring wide(path.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), length, wide.data(), length));
    return wide;
}

std::string toUtf8(const std::filesystem::path& path) {
    const std::wstring& wide = path.native();
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()),
                                    text.data(), static_cast<int>(text.size()), nullptr, nullptr));
    std::ranges::replace(text, '\\', '/');
    return text;
}
#else
std::filesystem::path fromUtf8(std::string_view path) {
    return path;
}

std::string toUtf8(const std::filesystem::path& path) {
    return path.generic_string();
}
#endif

std::string endingOf(std::string_view path) {
    return inLowerCase(toUtf8(fromUtf8(path).extension()));
}

std::string pathNamedIn(std::string_view namer, std::string name, const ReadOptions& options) {
    std::ranges::replace(name, '\\', '/');
    const std::filesystem::path path = fromUtf8(namer).parent_path() / fromUtf8(name);
    // An archive does not know "..", but on disk it may lead out of a linked folder. And MinGW
    // would drop a slash of "//server".
    const std::string given = toUtf8(path);
    const bool keepAsGiven = given.find("..") != std::string::npos || given.starts_with("//");
    return keepAsGiven && !options.openFile ? given : toUtf8(path.lexically_normal());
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
