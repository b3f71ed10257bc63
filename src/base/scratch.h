#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <span>

namespace talus {

/// Working memory that is all given back at once. Small jobs, like a query, never leave the stack.
class Scratch {
public:
    /// The elements are not initialised.
    template <class T>
    std::span<T> take(std::size_t count) {
        return {static_cast<T*>(arena_.allocate(count * sizeof(T), alignof(T))), count};
    }

private:
    std::array<std::byte, 8192> stack_;
    std::pmr::monotonic_buffer_resource arena_{stack_.data(), stack_.size(),
                                               std::pmr::new_delete_resource()};
};

} // namespace talus
