#pragma once

#include "common/thread_pool.h"
#include "viewer/document/notices.h"

#include <atomic>
#include <future>

namespace talus::examples {

/// Runs long work, one task at a time, on a thread of its own.
class Background {
public:
    /// What a task leaves to be done on the main thread.
    using Finish = std::function<void()>;

    struct Task {
        std::string title;
        std::function<Finish()> work;
        /// Whether it writes a file. Such a task is finished even if a wish to cancel came late.
        bool writes = false;
        /// On the main thread, in place of throwing what `work` threw.
        std::function<void(const std::string& message)> failed{};
    };

    struct Status {
        std::string title;
        std::string step; ///< Empty until the task tells of any progress.
        float fraction = 0;
    };

    /// The calling thread is the main one.
    explicit Background(Notices& notices);
    /// Cancels the task, and waits for it.
    ~Background();
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    /// For all that is loaded or made, on any thread. A terrain keeps them, so they look at who is
    /// calling: only a task has its progress shown, and its jobs never hold up the main thread's.
    const Hooks& hooks() const { return hooks_; }

    bool isBusy() const { return outcome_.valid(); }
    bool isWriting() const { return isBusy() && task_.writes; }
    Status status() const;

    /// Only while it is not busy.
    void start(Task task);
    void cancel() { cancelled_ = true; }

    /// Finishes the task if it is done. It throws what that threw, unless it was cancelled.
    void poll();

private:
    bool report(std::string_view step, float fraction);

    Notices& notices_;
    std::thread::id mainThread_ = std::this_thread::get_id();
    ThreadPool mainJobs_;
    ThreadPool taskJobs_;
    Hooks hooks_;

    Task task_;
    std::atomic<bool> cancelled_ = false;
    mutable std::mutex mutex_; ///< Guards status_.
    Status status_;
    std::future<Finish> outcome_;
};

} // namespace talus::examples
