#pragma once

#include <filesystem>
#include <random>
#include <string>

namespace talus::bench {

class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directory(root_); }
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(root_, ignored);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    std::string operator/(const std::string& name) const { return (root_ / name).string(); }

private:
    std::filesystem::path root_ = std::filesystem::temp_directory_path() /
                                  ("talus-bench-" + std::to_string(std::random_device{}()));
};

} // namespace talus::bench
