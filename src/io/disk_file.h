#pragma once

// What the C library cannot do with files, or not in the same way everywhere. There is one source
// for POSIX and one for Windows. Whatever fails here says why in errno.

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace talus::io {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using DiskFile = std::unique_ptr<std::FILE, FileCloser>;

/// The file may be replaced or removed meanwhile, and stays readable as it was.
DiskFile openToRead(const std::filesystem::path& path);

/// For a pipe or a device.
DiskFile openToWrite(const std::filesystem::path& path);

/// Opens a file empty, for writing. EBUSY: another writer has it open in this way.
DiskFile openAlone(const std::filesystem::path& path);

/// Makes a file to write and read, which is gone once it is closed, even by a kill. EEXIST: the
/// name is taken.
DiskFile openTemporary(const std::filesystem::path& path);

bool seek(std::FILE* file, std::uint64_t offset);

/// Waits until what was flushed is on the disk.
bool reachDisk(std::FILE* file);

/// Renames the file that openAlone gave for `from`. It replaces one at `to`, even while that is
/// read.
bool renameOver(std::FILE* file, const std::filesystem::path& from,
                const std::filesystem::path& to);

inline std::error_code lastError() {
    return {errno, std::generic_category()};
}

} // namespace talus::io
