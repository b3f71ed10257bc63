#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <vector>

namespace talus::examples {

using Clock = std::chrono::steady_clock;

struct Notice {
    enum class Kind { Note, Warning, Error };

    Kind kind = Kind::Note;
    std::string text;
    Clock::time_point time{};
};

/// The messages that the window shows. Any thread may add one.
class Notices {
public:
    /// It also goes to standard error, unless it repeats the last.
    void add(Notice::Kind kind, std::string_view text);

    /// The latest few, oldest first. All but errors go by themselves after a while.
    std::vector<Notice> current(Clock::time_point now = Clock::now());
    void dismiss();

private:
    std::mutex mutex_;
    std::vector<Notice> notices_;
};

} // namespace talus::examples
