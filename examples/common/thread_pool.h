#pragma once

#include <talus/hooks.h>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace talus::examples {

/// Stands in for an engine's job system.
class ThreadPool {
public:
    using Job = std::function<void(std::size_t)>;

    /// `threads` counts the calling thread, which works too.
    explicit ThreadPool(unsigned threads = std::thread::hardware_concurrency());
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    /// Runs job(0) to job(count - 1), and returns when all are done. Callers take turns.
    void parallelFor(std::size_t count, const Job& job);

    /// Hooks that run jobs here, and write messages and progress to standard error.
    Hooks hooks();

private:
    void serve();
    void runWaitingJobs(std::unique_lock<std::mutex>& lock);

    std::mutex turn_;
    std::mutex mutex_; ///< Guards the fields from job_ to stopping_.
    std::condition_variable workArrived_;
    std::condition_variable workDone_;
    const Job* job_ = nullptr;
    std::size_t count_ = 0;
    std::size_t started_ = 0;
    std::size_t finished_ = 0;
    bool stopping_ = false;
    std::vector<std::thread> workers_;
};

} // namespace talus::examples
