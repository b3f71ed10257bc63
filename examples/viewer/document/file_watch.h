#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace talus::examples {

/// Notices when files change on disk, by their times and sizes.
class FileWatch {
public:
    /// From how it is now. It need not exist.
    void add(std::string_view path);

    /// True once for each change, when the files have stayed the same since the last call: so not
    /// while another program is still writing.
    bool hasChanged();

private:
    struct Stamp {
        std::filesystem::file_time_type time{};
        std::uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };
    static Stamp stampOf(const std::string& path);

    std::map<std::string, Stamp> stamps_;
    bool isChanging_ = false;
};

} // namespace talus::examples
