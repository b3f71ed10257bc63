#pragma once

#include <filesystem>
#include <string>

namespace talus::examples {

/// Keeps what is at a path while that is saved over, for a command that writes several files. Pipes
/// and devices have nothing to keep.
class FileBackup {
public:
    /// Throws a Failure if it cannot.
    explicit FileBackup(const std::string& path);
    ~FileBackup();
    FileBackup(const FileBackup&) = delete;
    FileBackup& operator=(const FileBackup&) = delete;

    /// Puts the earlier file back or, if there was none, removes the new one. If that fails, it
    /// throws a Failure that says where the earlier one is.
    void restore();

private:
    std::filesystem::path file_; ///< Empty for a pipe or a device.
    std::filesystem::path kept_; ///< Empty if there was no file.
};

} // namespace talus::examples
