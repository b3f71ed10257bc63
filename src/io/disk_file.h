#pragma once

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

inline DiskFile openOnDisk(const std::filesystem::path& path, const char* mode) {
#ifdef _WIN32
    return DiskFile(_wfopen(path.c_str(), std::filesystem::path(mode).c_str()));
#else
    return DiskFile(std::fopen(path.c_str(), mode));
#endif
}

inline bool seek(std::FILE* file, std::uint64_t offset) {
#ifdef _WIN32
    return _fseeki64(file, static_cast<long long>(offset), SEEK_SET) == 0;
#else
    return fseeko(file, static_cast<off_t>(offset), SEEK_SET) == 0;
#endif
}

inline std::error_code lastError() {
    return {errno, std::generic_category()};
}

} // namespace talus::io
