#include "file_access.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace talus::io {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

File open(const fs::path& path, const char* mode) {
#ifdef _WIN32
    return File(_wfopen(path.c_str(), fs::path(mode).c_str()));
#else
    return File(std::fopen(path.c_str(), mode));
#endif
}

bool reachDisk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0;
#else
    return fsync(fileno(file)) == 0 || errno == EINVAL; // Some file systems cannot.
#endif
}

std::error_code lastError() {
    return {errno, std::generic_category()};
}

Error cannotRead(const std::error_code& cause) {
    return {ErrorCode::FileAccess, "cannot be read: " + cause.message()};
}

Result<std::vector<std::byte>> readFromDisk(const fs::path& path, const Limits& limits) {
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        return cannotRead(error);
    }
    if (const Result<> checked = checkFileSize(size, limits); !checked) {
        return checked.error();
    }
    const File file = open(path, "rb");
    if (!file) {
        return cannotRead(lastError());
    }
    std::vector<std::byte> content(size);
    if (std::fread(content.data(), 1, content.size(), file.get()) != content.size()) {
        return cannotRead(std::make_error_code(std::errc::io_error));
    }
    return content;
}

bool write(std::FILE* file, std::span<const std::byte> content) {
    return content.empty() ||
           (std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
            std::fflush(file) == 0);
}

std::error_code writeInPlace(const fs::path& path, std::span<const std::byte> content) {
    const File file = open(path, "wb");
    return file && write(file.get(), content) ? std::error_code{} : lastError();
}

std::error_code writeAndRename(const fs::path& path, std::span<const std::byte> content) {
    fs::path temporary = path;
    File file;
    for (int attempt = 0; !file; ++attempt) {
        temporary.replace_filename(".talus-" + std::to_string(attempt) + ".tmp");
        file = open(temporary, "wbx"); // "x" keeps two writers from taking the same name.
        if (!file && errno != EEXIST) {
            return lastError();
        }
    }

    std::error_code ignored;
    if (const fs::file_status earlier = fs::status(path, ignored); fs::exists(earlier)) {
        fs::permissions(temporary, earlier.permissions(), ignored);
    }
    std::error_code error;
    if (!write(file.get(), content) || !reachDisk(file.get())) {
        error = lastError();
    }
    file.reset();
    if (!error) {
        fs::rename(temporary, path, error);
    }
    if (error) {
        fs::remove(temporary, ignored);
    }
    return error;
}

std::error_code save(const fs::path& path, std::span<const std::byte> content) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!fs::exists(status)) {
        return writeAndRename(path, content);
    }
    // Renaming would put a plain file in the place of a pipe, a device or a link.
    if (!fs::is_regular_file(status)) {
        return writeInPlace(path, content);
    }
    const fs::path target = fs::canonical(path, error);
    return error ? error : writeAndRename(target, content);
}

} // namespace

fs::path fromUtf8(std::string_view path) {
    return std::u8string(path.begin(), path.end());
}

std::string toUtf8(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string endingOf(std::string_view path) {
    std::string ending = toUtf8(fromUtf8(path).extension());
    for (char& letter : ending) {
        if (letter >= 'A' && letter <= 'Z') { // std::tolower would depend on the locale.
            letter += 'a' - 'A';
        }
    }
    return ending;
}

std::string pathNamedIn(std::string_view namer, std::string name, const ReadOptions& options) {
    std::ranges::replace(name, '\\', '/');
    const fs::path path = fromUtf8(namer).parent_path() / fromUtf8(name);
    // An archive does not know "..", but on disk it may lead out of a linked folder.
    const bool keepAsGiven = !options.readFile && toUtf8(path).find("..") != std::string::npos;
    return toUtf8(keepAsGiven ? path : path.lexically_normal());
}

Error inFile(std::string_view path, const Error& error) {
    return {error.code, std::string(path) + ": " + error.message};
}

Result<> checkFileSize(std::uint64_t size, const Limits& limits) {
    if (size == 0) {
        return Error{ErrorCode::DamagedData, "the file is empty"};
    }
    if (size > limits.bytes) {
        return Error{ErrorCode::LimitExceeded, "the file has " + std::to_string(size) +
                                                   " bytes, and the limit is " +
                                                   std::to_string(limits.bytes)};
    }
    return {};
}

Result<std::vector<std::byte>> readFile(std::string_view path, const ReadOptions& options) {
    if (!options.readFile) {
        return readFromDisk(fromUtf8(path), options.limits);
    }
    Result<std::vector<std::byte>> content = options.readFile(path);
    if (content) {
        if (const Result<> checked = checkFileSize(content->size(), options.limits); !checked) {
            return checked.error();
        }
    }
    return content;
}

Result<> saveFile(std::string_view path, std::span<const std::byte> content) {
    if (const std::error_code error = save(fromUtf8(path), content)) {
        return inFile(path, {ErrorCode::FileAccess, "cannot be written: " + error.message()});
    }
    return {};
}

} // namespace talus::io
