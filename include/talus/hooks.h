#pragma once

#include <talus/packing_check.h>

#include <cstddef>
#include <functional>
#include <memory_resource>
#include <string_view>

namespace talus {

enum class LogLevel { Info, Warning };

/// The services that Talus borrows from its host. Each may be left empty. Objects that are made
/// with hooks keep a copy, so whatever the hooks refer to must outlive those objects.
struct Hooks {
    /// Hears of what was assumed or corrected. Errors are returned, not logged.
    std::function<void(LogLevel level, std::string_view message)> log{};

    /// Runs job(0) to job(count - 1), on any threads and in any order, and returns when all are
    /// done. Jobs never call it again. Empty: the calling thread runs them.
    std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>
        parallelFor{};

    /// Gives out tiles and pixels, also from within jobs. Null: operator new.
    std::pmr::memory_resource* memory = nullptr;

    /// Told, on the calling thread, how far a long task has come (0 to 1). Returning false ends
    /// the task with ErrorCode::Cancelled.
    std::function<bool(std::string_view task, float fraction)> progress{};

    /// False keeps to the portable code, which gives the same results as the vector code.
    bool vectorCode = true;
};

} // namespace talus
