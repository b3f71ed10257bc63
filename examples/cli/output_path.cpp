#include "cli/output_path.h"

#include "common/failure.h"

#include <filesystem>

namespace talus::examples {
namespace {

namespace fs = std::filesystem;

fs::path absolutePath(const std::string& utf8, std::error_code& error) {
    return fs::absolute(std::u8string(utf8.begin(), utf8.end()), error);
}

} // namespace

bool isSameFile(const std::string& first, const std::string& second) {
    std::error_code error;
    const auto resolve = [&](const std::string& path) {
        return fs::weakly_canonical(absolutePath(path, error), error);
    };
    return !first.empty() && !second.empty() && resolve(first) == resolve(second) && !error;
}

std::string folderFor(const std::string& path) {
    std::error_code ignored;
    const fs::path file = absolutePath(path, ignored);
    if (fs::is_directory(file, ignored)) {
        throw Failure(path + ": cannot write it: it is a folder");
    }
    if (!fs::is_directory(file.parent_path(), ignored)) {
        throw Failure(path + ": cannot write it: its folder does not exist");
    }
    const std::u8string folder = file.parent_path().u8string();
    return {folder.begin(), folder.end()};
}

} // namespace talus::examples
