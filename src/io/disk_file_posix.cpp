#include "io/disk_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace talus::io {
namespace {

DiskFile openWith(const std::filesystem::path& path, int flags, const char* mode) {
    const int descriptor = open(path.c_str(), flags | O_CLOEXEC, 0666);
    DiskFile file(descriptor >= 0 ? fdopen(descriptor, mode) : nullptr);
    if (!file && descriptor >= 0) {
        close(descriptor);
    }
    return file;
}

DiskFile failing(DiskFile file, int cause) {
    file.reset();
    errno = cause;
    return file;
}

} // namespace

DiskFile openToRead(const std::filesystem::path& path) {
    return openWith(path, O_RDONLY, "rb");
}

DiskFile openToWrite(const std::filesystem::path& path) {
    return openWith(path, O_WRONLY, "wb");
}

DiskFile openAlone(const std::filesystem::path& path) {
    DiskFile file = openWith(path, O_WRONLY | O_CREAT | O_NOFOLLOW, "wb");
    if (!file) {
        return file;
    }
    // The other writer may have renamed it between the opening and the locking.
    const int descriptor = fileno(file.get());
    struct stat opened{};
    struct stat named{};
    if ((flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        fstat(descriptor, &opened) != 0 || stat(path.c_str(), &named) != 0 ||
        opened.st_ino != named.st_ino) {
        return failing(std::move(file), EBUSY);
    }
    return ftruncate(descriptor, 0) == 0 ? std::move(file) : failing(std::move(file), errno);
}

DiskFile openTemporary(const std::filesystem::path& path) {
    DiskFile file = openWith(path, O_RDWR | O_CREAT | O_EXCL, "w+b");
    if (file) {
        unlink(path.c_str());
    }
    return file;
}

bool seek(std::FILE* file, std::uint64_t offset) {
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
}

bool reachDisk(std::FILE* file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems cannot.
}

bool renameOver(std::FILE*, const std::filesystem::path& from, const std::filesystem::path& to) {
    return std::rename(from.c_str(), to.c_str()) == 0;
}

} // namespace talus::io
