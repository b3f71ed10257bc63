#pragma once

// The host's hooks, with the defaults for those that it left empty.

#include "base/errors.h"

#include <talus/hooks.h>

#include <memory>

namespace talus {

template <class... Parts>
void warn(const Hooks& hooks, const Parts&... parts) {
    if (hooks.log)
        hooks.log(LogLevel::Warning, sentence(parts...));
}

template <class Job>
void parallelFor(const Hooks& hooks, int count, const Job& job) {
    if (hooks.parallelFor && count > 1) {
        hooks.parallelFor(static_cast<std::size_t>(count),
                          [&job](std::size_t index) { job(static_cast<int>(index)); });
        return;
    }
    for (int index = 0; index < count; ++index)
        job(index);
}

inline Result<> reportProgress(const Hooks& hooks, std::string_view task, float fraction) {
    if (hooks.progress && !hooks.progress(task, fraction))
        return Error{ErrorCode::Cancelled, sentence(task, " was cancelled")};
    return {};
}

inline std::pmr::memory_resource* bulkMemory(const Hooks& hooks) {
    return hooks.memory != nullptr ? hooks.memory : std::pmr::new_delete_resource();
}

/// A shared object in the host's bulk memory.
template <class T, class... Arguments>
std::shared_ptr<T> makeBulk(const Hooks& hooks, Arguments&&... arguments) {
    return std::allocate_shared<T>(std::pmr::polymorphic_allocator<T>(bulkMemory(hooks)),
                                   std::forward<Arguments>(arguments)...);
}

/// The same, with its plain members left uninitialised.
template <class T>
std::shared_ptr<T> makeBulkUnfilled(const Hooks& hooks) {
    struct Unfilled : T {
        Unfilled() {} // NOLINT(modernize-use-equals-default): that one would fill it with zeros.
    };
    return makeBulk<Unfilled>(hooks);
}

/// Uninitialised bytes in the host's bulk memory. By default they are aligned for any sample type.
inline std::shared_ptr<std::byte> allocateBulk(const Hooks& hooks, std::size_t bytes,
                                               std::size_t alignment = alignof(std::max_align_t)) {
    std::pmr::memory_resource* memory = bulkMemory(hooks);
    return {static_cast<std::byte*>(memory->allocate(bytes, alignment)),
            [=](std::byte* block) { memory->deallocate(block, bytes, alignment); }};
}

} // namespace talus
