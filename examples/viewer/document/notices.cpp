#include "viewer/document/notices.h"

#include "common/console.h"

#include <algorithm>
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
        // The oldest of the least grave.
        notices_.erase(
            std::ranges::min_element(notices_.begin(), notices_.end() - 1, {}, &Notice::kind));
    }
}

std::vector<Notice> Notices::current(Clock::time_point now) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(notices_, [&](const Notice& notice) {
        const std::chrono::seconds shownFor(notice.kind == Notice::Kind::Note ? 8 : 15);
        return notice.kind != Notice::Kind::Error && now - notice.time > shownFor;
    });
    return notices_;
}

void Notices::dismiss() {
    const std::scoped_lock lock(mutex_);
    notices_.clear();
}

} // namespace talus::examples
