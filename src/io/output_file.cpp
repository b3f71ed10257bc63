#include "io/output_file.h"

#include "base/errors.h"
#include "base/hash.h"
#include "io/paths.h"

namespace talus::io {
namespace {

namespace fs = std::filesystem;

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

Result<> writeAndRename(const fs::path& path, const WriteContent& write) {
    // The same name each time, so that what a killed program has left is taken over.
    const std::string name = toUtf8(path.filename());
    fs::path temporary = path;
    temporary.replace_filename(sentence(".talus-", hashOf(std::as_bytes(std::span(name))), ".tmp"));
    const DiskFile file = openAlone(temporary);
    if (!file) {
        return errno == EBUSY ? beingSaved() : cannotWrite();
    }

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
    if (written) {
        inherit(fs::perms::none);
        written = renameOver(file.get(), temporary, path) ? Result<>() : cannotWrite();
    }
    if (!written) {
        inherit(fs::perms::owner_write); // Windows removes nothing that is read-only.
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
        const DiskFile file = openToWrite(path);
        return file ? writeAll(file.get(), write) : cannotWrite();
    }
    const fs::path target = fs::is_symlink(path, error) ? fs::canonical(path, error) : path;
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
