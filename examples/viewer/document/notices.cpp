#include "viewer/document/notices.h"

#include "common/console.h"

#include <array>

namespace talus::examples {

void Notices::add(Notice::Kind kind, std::string_view text) {
    constexpr std::size_t mostShown = 4;
    constexpr std::array labels{"note", "warning", "error"};
    const std::scoped_lock lock(mutex_);
    if (!notices_.empty() && notices_.back().text == text) {
        notices_.pop_back();
    } else {
        printMessage(labels.at(static_cast<std::size_t>(kind)), text);
    }
    notices_.push_back({kind, std::string(text), Clock::now()});
    if (notices_.size() > mostShown) {
        notices_.erase(notices_.begin());
    }
}

std::vector<Notice> Notices::current(Clock::time_point now) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(notices_, [&](const Notice& notice) {
        const std::chrono::seconds shownFor(notice.kind == Notice::Kind::Note ? 8 : 30);
        return notice.kind != Notice::Kind::Error && now - notice.time > shownFor;
    });
    return notices_;
}

void Notices::dismiss() {
    const std::scoped_lock lock(mutex_);
    notices_.clear();
}

} // namespace talus::examples
