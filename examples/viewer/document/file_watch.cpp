#include "viewer/document/file_watch.h"

#include "program/paths.h"

#include <utility>

namespace talus::examples {

void FileWatch::add(std::string_view path) {
    const std::string text(path);
    stamps_.try_emplace(text, stampOf(text));
}

bool FileWatch::hasChanged() {
    bool differs = false;
    for (auto& [path, stamp] : stamps_) {
        const Stamp now = stampOf(path);
        differs = std::exchange(stamp, now) != now || differs;
    }
    return std::exchange(isChanging_, differs) && !differs;
}

FileWatch::Stamp FileWatch::stampOf(const std::string& path) {
    // On an error both give one fixed value.
    std::error_code error;
    return {std::filesystem::last_write_time(toPath(path), error),
            std::filesystem::file_size(toPath(path), error)};
}

} // namespace talus::examples
