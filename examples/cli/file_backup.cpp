#include "cli/file_backup.h"

#include "common/failure.h"
#include "program/paths.h"

#include <utility>

namespace talus::examples {

namespace fs = std::filesystem;

FileBackup::FileBackup(const std::string& path) {
    const fs::path given = toPath(path);
    std::error_code error;
    if (fs::is_other(given, error)) {
        return;
    }
    // io::saveFile writes through a link, unless that leads nowhere.
    file_ = fs::exists(given, error) ? fs::canonical(given, error) : given;
    if (!fs::exists(fs::symlink_status(file_, error))) {
        return;
    }

    // The same name each time, so that what a killed program has left is taken over.
    const std::string name = std::to_string(fs::hash_value(file_.filename()));
    kept_ = file_.parent_path() / (".talus-" + name + ".old");
    fs::remove(kept_, error);
    fs::create_hard_link(file_, kept_, error);
    if (error) { // Not every file system has them.
        fs::copy(file_, kept_, fs::copy_options::copy_symlinks, error);
    }
    if (error) {
        const std::string cause = error.message();
        fs::remove(kept_, error);
        throw Failure(path + ": cannot be written: " + cause);
    }
}

FileBackup::~FileBackup() {
    if (std::error_code ignored; !kept_.empty()) {
        fs::remove(kept_, ignored);
    }
}

void FileBackup::restore() {
    std::error_code error;
    if (const fs::path kept = std::exchange(kept_, {}); !kept.empty()) {
        fs::rename(kept, file_, error);
        if (error) {
            throw Failure(toText(file_) + ": cannot be put back: " + error.message() +
                          "; the earlier file is now " + toText(kept));
        }
    } else if (!file_.empty()) {
        fs::remove(file_, error);
    }
}

} // namespace talus::examples
