#include "program/paths.h"

#include "common/failure.h"

#include <algorithm>
#include <cctype>

namespace talus::examples {

namespace fs = std::filesystem;

fs::path toPath(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

std::string toText(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::string fileNameOf(std::string_view path) {
    const fs::path whole = toPath(path);
    return toText(whole.has_filename() ? whole.filename() : whole.parent_path().filename());
}

std::string stemOf(std::string_view path) {
    return toText(toPath(fileNameOf(path)).stem());
}

bool hasEnding(std::string_view path, std::string_view ending) {
    const auto sameLetter = [](unsigned char given, char lower) {
        return std::tolower(given) == lower;
    };
    return path.size() >= ending.size() &&
           std::ranges::equal(path.substr(path.size() - ending.size()), ending, sameLetter);
}

bool isFolder(std::string_view path) {
    std::error_code error;
    return fs::is_directory(toPath(path), error);
}

bool isOnDisk(std::string_view path) {
    std::error_code error;
    return fs::exists(toPath(path), error);
}

bool isSameFile(std::string_view first, std::string_view second) {
    std::error_code error;
    const auto resolve = [&](std::string_view path) {
        return fs::weakly_canonical(fs::absolute(toPath(path), error), error);
    };
    return !first.empty() && !second.empty() && resolve(first) == resolve(second) && !error;
}

std::string folderFor(const std::string& path) {
    std::error_code ignored;
    const fs::path file = fs::absolute(toPath(path), ignored);
    if (fs::is_directory(file, ignored)) {
        throw Failure(path + ": cannot write it: it is a folder");
    }
    if (!fs::is_directory(file.parent_path(), ignored)) {
        throw Failure(path + ": cannot write it: its folder does not exist");
    }
    return toText(file.parent_path());
}

} // namespace talus::examples
