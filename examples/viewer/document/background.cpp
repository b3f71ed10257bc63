#include "viewer/document/background.h"

#include <utility>

namespace talus::examples {

Background::Background(Notices& notices) : notices_(notices) {
    const auto isMain = [this] { return std::this_thread::get_id() == mainThread_; };
    hooks_.log = [this](LogLevel level, std::string_view message) {
        notices_.add(level == LogLevel::Warning ? Notice::Kind::Warning : Notice::Kind::Note,
                     message);
    };
    hooks_.parallelFor = [this, isMain](std::size_t count, const ThreadPool::Job& job) {
        (isMain() ? mainJobs_ : taskJobs_).parallelFor(count, job);
    };
    hooks_.progress = [this, isMain](std::string_view step, float fraction) {
        return isMain() || report(step, fraction);
    };
}

Background::~Background() {
    if (isBusy()) {
        cancel();
        outcome_.wait();
    }
}

Background::Status Background::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

void Background::start(Task task) {
    task_ = std::move(task);
    cancelled_ = false;
    status_ = {task_.title, {}};
    outcome_ = std::async(std::launch::async, std::move(task_.work));
}

void Background::poll() {
    if (!isBusy() || outcome_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return;
    }
    const Task task = std::exchange(task_, {});
    Finish finish;
    try {
        finish = outcome_.get();
    } catch (const std::exception& failure) {
        if (!cancelled_ && !task.failed) {
            throw;
        }
        if (!cancelled_) {
            task.failed(failure.what());
            return;
        }
    }
    if (finish && (task.writes || !cancelled_)) {
        finish();
    } else if (cancelled_) {
        notices_.add(Notice::Kind::Note, task.title + ": cancelled");
    }
}

bool Background::report(std::string_view step, float fraction) {
    const std::scoped_lock lock(mutex_);
    status_.step = step;
    status_.fraction = fraction;
    return !cancelled_;
}

} // namespace talus::examples
