#include "common/thread_pool.h"

#include "common/console.h"

#include <algorithm>

namespace talus::examples {

ThreadPool::ThreadPool(unsigned threads) {
    for (unsigned i = 1; i < threads; ++i) {
        workers_.emplace_back([this] { serve(); });
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    workArrived_.notify_all();
    for (std::thread& worker : workers_) {
        worker.join();
    }
}

void ThreadPool::parallelFor(std::size_t count, const Job& job) {
    const std::scoped_lock turn(turn_);
    std::unique_lock lock(mutex_);
    job_ = &job;
    count_ = count;
    started_ = 0;
    finished_ = 0;
    if (count > 1) {
        workArrived_.notify_all();
    }
    runWaitingJobs(lock);
    workDone_.wait(lock, [this] { return finished_ == count_; });
}

Hooks ThreadPool::hooks() {
    Hooks hooks;
    hooks.log = [](LogLevel level, std::string_view message) {
        printMessage(level == LogLevel::Warning ? "warning" : "note", message);
    };
    hooks.parallelFor = [this](std::size_t count, const Job& job) { parallelFor(count, job); };
    hooks.progress = [](std::string_view task, float fraction) {
        printProgress(task, fraction);
        return true;
    };
    return hooks;
}

void ThreadPool::serve() {
    std::unique_lock lock(mutex_);
    while (!stopping_) {
        workArrived_.wait(lock, [this] { return stopping_ || started_ < count_; });
        runWaitingJobs(lock);
    }
}

void ThreadPool::runWaitingJobs(std::unique_lock<std::mutex>& lock) {
    while (started_ < count_) {
        // Batches shrink as the work runs out: the lock is seldom taken, and all end together.
        const std::size_t share = (count_ - started_) / (4 * (workers_.size() + 1));
        const std::size_t first = started_;
        const std::size_t batch = std::max<std::size_t>(share, 1);
        const Job& job = *job_;
        started_ += batch;

        lock.unlock();
        for (std::size_t index = first; index < first + batch; ++index) {
            job(index);
        }
        lock.lock();

        finished_ += batch;
        if (finished_ == count_) {
            workDone_.notify_one();
        }
    }
}

} // namespace talus::examples
