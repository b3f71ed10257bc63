#include "io/file_access.h"

#include "io/disk_file.h"

#include <algorithm>
#include <mutex>

namespace talus::io {
namespace {

Error cannotRead(const std::error_code& cause) {
    return {ErrorCode::FileAccess, "cannot be read: " + cause.message()};
}

Result<OpenFile> openFromDisk(const std::filesystem::path& path) {
    struct Shared {
        DiskFile file;
        std::mutex position;
    };
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    if (error) {
        return cannotRead(error);
    }
    const auto shared = std::make_shared<Shared>();
    shared->file = openToRead(path);
    if (!shared->file) {
        return cannotRead(lastError());
    }
    return OpenFile{size, [shared](std::uint64_t offset, std::span<std::byte> into) -> Result<> {
                        const std::scoped_lock lock(shared->position);
                        std::FILE* file = shared->file.get();
                        if (!seek(file, offset) ||
                            std::fread(into.data(), 1, into.size(), file) != into.size()) {
                            return cannotRead(std::make_error_code(std::errc::io_error));
                        }
                        return {};
                    }};
}

OpenFile viewing(std::span<const std::byte> content, std::shared_ptr<const void> owner = {}) {
    return {content.size(),
            [content, kept = std::move(owner)](std::uint64_t offset, std::span<std::byte> into) {
                std::ranges::copy(content.subspan(offset, into.size()), into.begin());
                return Result<>();
            }};
}

/// So that no parser can make a host's function read outside its file.
OpenFile guarded(OpenFile file) {
    const std::uint64_t size = file.size;
    return {size,
            [size, read = std::move(file.read)](std::uint64_t offset,
                                                std::span<std::byte> into) -> Result<> {
                if (offset > size || into.size() > size - offset) {
                    return damaged("the file is cut short");
                }
                return into.empty() ? Result<>() : read(offset, into);
            }};
}

} // namespace

OpenFile OpenFile::holding(std::vector<std::byte> content) {
    const auto owner = std::make_shared<const std::vector<std::byte>>(std::move(content));
    return viewing(*owner, owner);
}

Result<OpenFile> openSource(const Source& source, const ReadOptions& options) {
    if (options.beforeOpening && !source.content) {
        options.beforeOpening(source.path);
    }
    Result<OpenFile> file = source.content     ? viewing(*source.content)
                            : options.openFile ? options.openFile(source.path)
                                               : openFromDisk(fromUtf8(source.path));
    if (!file) {
        return file;
    }
    if (file->size == 0) {
        return damaged("the file is empty");
    }
    if (file->size > options.limits.bytes) {
        return overLimit("the file has ", file->size, " bytes, and the limit is ",
                         options.limits.bytes);
    }
    if (!file->read) {
        return invalid("the host opened the file, but gave no function to read it");
    }
    return guarded(*std::move(file));
}

Result<std::vector<std::byte>> readWhole(const OpenFile& file) {
    std::vector<std::byte> content(file.size);
    TALUS_TRY(file.read(0, content));
    return content;
}

Result<std::vector<std::byte>> readFile(const Source& source, const ReadOptions& options) {
    const Result<OpenFile> file = openSource(source, options);
    return file ? readWhole(*file) : file.error();
}

Result<> FileCursor::read(std::span<std::byte> into) {
    while (!into.empty()) {
        const Result<std::span<const std::byte>> some = readSome();
        TALUS_TRY(some);
        if (some->empty()) {
            return damaged("the file is cut short");
        }
        const std::size_t count = std::min(some->size(), into.size());
        std::ranges::copy(some->first(count), into.begin());
        into = into.subspan(count);
        unread_ = some->subspan(count);
    }
    return {};
}

Result<std::span<const std::byte>> FileCursor::readSome() {
    if (unread_.empty() && next_ < file_.size) {
        buffer_.resize(std::min<std::uint64_t>(file_.size - next_, 1U << 16U));
        TALUS_TRY(file_.read(next_, buffer_));
        next_ += buffer_.size();
        unread_ = buffer_;
    }
    return std::exchange(unread_, {});
}

} // namespace talus::io
