#pragma once

#include <sys/types.h>

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace talus::test {

struct Outcome {
    int status = 0; ///< 128 plus its number, for a signal.
    std::string output{};
    std::string errors{};
};

/// A running program. One that stays silent for minutes makes its reader throw.
class Process {
public:
    /// `arguments` is split at spaces. `environment` holds NAME=value, on top of our own.
    Process(const std::filesystem::path& folder, const std::string& program,
            const std::string& arguments, const std::vector<std::string>& environment = {});
    /// Ends the program, if it still runs.
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    void write(std::string_view text) const;
    std::string readLine();

    /// Closes its input, and waits for its end.
    Outcome finish();

private:
    bool readMore();

    pid_t id_ = 0;
    int input_ = -1;
    int output_ = -1;
    std::FILE* errors_ = std::tmpfile();
    std::string unread_;
};

} // namespace talus::test
