#include "io/output_file.h"

#include "base/errors.h"
#include "base/hash.h"
#include "io/paths.h"

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace talus::io {
namespace {

namespace fs = std::filesystem;

bool reachDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems cannot.
#endif
}

Error cannotWrite(const std::error_code& cause = lastError()) {
    return {ErrorCode::FileAccess, "cannot be written: " + cause.message()};
}

Result<> writeAll(std::FILE* file, const WriteContent& write) {
    OutputFile output(file);
    TALUS_TRY(write(output));
    return std::fflush(file) == 0 ? Result<>() : cannotWrite();
}

Error beingSaved() {
    return {ErrorCode::FileAccess, "cannot be written: another save of it is under way"};
}

/// Opens a file empty, unless another writer has it open in this way.
Result<DiskFile> openAlone(const fs::path& path) {
#ifdef _WIN32
    DiskFile file(_wfsopen(path.c_str(), L"wb", _SH_DENYRW));
    if (std::error_code error; !file && errno == EACCES && fs::exists(path, error)) {
        return beingSaved();
    }
#else
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    DiskFile file(descriptor >= 0 ? fdopen(descriptor, "wb") : nullptr);
    if (!file) {
        return cannotWrite();
    }
    // The other writer may have renamed it between the opening and the locking.
    struct stat opened{};
    struct stat named{};
    if ((flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        fstat(descriptor, &opened) != 0 || stat(path.c_str(), &named) != 0 ||
        opened.st_ino != named.st_ino) {
        return beingSaved();
    }
    if (ftruncate(descriptor, 0) != 0) {
        return cannotWrite();
    }
#endif
    return file ? Result(std::move(file)) : cannotWrite();
}

Result<> writeAndRename(const fs::path& path, const WriteContent& write) {
    // The same name each time, so that what a killed program has left is taken over.
    const std::string name = toUtf8(path.filename());
    fs::path temporary = path;
    temporary.replace_filename(sentence(".talus-", hashOf(std::as_bytes(std::span(name))), ".tmp"));
    Result<DiskFile> opened = openAlone(temporary);
    TALUS_TRY(opened);
    DiskFile file = *std::move(opened);

    std::error_code error;
    const fs::file_status earlier = fs::status(path, error);
    const auto inherit = [&](fs::perms more) {
        if (fs::exists(earlier)) {
            fs::permissions(temporary, earlier.permissions() | more, error);
        }
    };
    inherit(fs::perms::owner_write); // Or what a kill leaves could not be taken over.
    Result<> written = writeAll(file.get(), write);
    if (written && !reachDisk(file.get())) {
        written = cannotWrite();
    }
#ifdef _WIN32
    file.reset(); // An open file cannot be renamed there.
#endif
    if (written) {
        inherit(fs::perms::none);
        fs::rename(temporary, path, error);
        written = error ? cannotWrite(error) : Result<>();
    }
    if (!written) {
        fs::remove(temporary, error);
    }
    return written;
}

Result<> save(const fs::path& path, const WriteContent& write) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status)) {
        return writeAndRename(path, write);
    }
    // Renaming would put a plain file in the place of a pipe, a device or a link.
    if (!fs::is_regular_file(status)) {
        const DiskFile file = openOnDisk(path, "wb");
        return file ? writeAll(file.get(), write) : cannotWrite();
    }
    const fs::path target = fs::canonical(path, error);
    return error ? cannotWrite(error) : writeAndRename(target, write);
}

} // namespace

Result<> OutputFile::write(std::span<const std::byte> bytes) {
    if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) {
        return cannotWrite();
    }
    offset_ += bytes.size();
    return {};
}

Result<> OutputFile::moveTo(std::uint64_t offset) {
    if (offset != offset_ && !seek(file_, offset)) {
        return cannotWrite();
    }
    offset_ = offset;
    return {};
}

Result<> saveWith(std::string_view path, const WriteContent& write) {
    return inFile(path, save(fromUtf8(path), write));
}

Result<> saveFile(std::string_view path, std::span<const std::byte> content) {
    return saveWith(path, [&](OutputFile& file) { return file.write(content); });
}

} // namespace talus::io
