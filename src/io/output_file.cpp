#include "io/output_file.h"

#include "base/errors.h"
#include "io/paths.h"

#ifdef _WIN32
#include <io.h>
#else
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

Result<> writeAndRename(const fs::path& path, const WriteContent& write) {
    fs::path temporary = path;
    DiskFile file;
    for (int attempt = 0; !file; ++attempt) {
        temporary.replace_filename(".talus-" + std::to_string(attempt) + ".tmp");
        file = openOnDisk(temporary, "wbx"); // "x" keeps two writers from taking the same name.
        if (!file && errno != EEXIST) {
            return cannotWrite();
        }
    }

    std::error_code error;
    if (const fs::file_status earlier = fs::status(path, error); fs::exists(earlier)) {
        fs::permissions(temporary, earlier.permissions(), error);
    }
    Result<> written = writeAll(file.get(), write);
    if (written && !reachDisk(file.get())) {
        written = cannotWrite();
    }
    file.reset();
    if (written) {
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
