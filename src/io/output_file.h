#pragma once

#include "io/disk_file.h"

#include <talus/io/file.h>

namespace talus::io {

/// A file that is being written. Its errors do not name it.
class OutputFile {
public:
    explicit OutputFile(std::FILE* file) : file_(file) {}

    std::uint64_t offset() const { return offset_; }
    Result<> write(std::span<const std::byte> bytes);
    /// A pipe cannot.
    Result<> moveTo(std::uint64_t offset);

private:
    std::FILE* file_;
    std::uint64_t offset_ = 0;
};

using WriteContent = std::function<Result<>(OutputFile& file)>;

/// As saveFile, for content that comes in pieces. Its error, too, leaves an earlier file as it was.
Result<> saveWith(std::string_view path, const WriteContent& write);

} // namespace talus::io
