#pragma once

// Paths are kept as UTF-8 text, as the library and Dear ImGui take them.

#include <filesystem>
#include <string>

namespace talus::examples {

inline std::filesystem::path toPath(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

inline std::string toText(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

/// The last part, also of a folder that ends in a slash.
inline std::string fileNameOf(std::string_view path) {
    const std::filesystem::path whole = toPath(path);
    return toText(whole.has_filename() ? whole.filename() : whole.parent_path().filename());
}

inline std::string stemOf(std::string_view path) {
    return toText(toPath(fileNameOf(path)).stem());
}

inline bool isFolder(std::string_view path) {
    std::error_code error;
    return std::filesystem::is_directory(toPath(path), error);
}

inline bool isOnDisk(std::string_view path) {
    std::error_code error;
    return std::filesystem::exists(toPath(path), error);
}

inline bool areOneFile(std::string_view a, std::string_view b) {
    std::error_code error;
    return std::filesystem::equivalent(toPath(a), toPath(b), error);
}

} // namespace talus::examples
