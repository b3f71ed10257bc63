#include "support/allocations.h"

#include <algorithm>
#include <cstdlib>
#include <new>

namespace {

thread_local std::size_t count = 0;

void* allocate(std::size_t bytes) {
    ++count;
    return std::malloc(std::max<std::size_t>(bytes, 1));
}

void* allocateAligned(std::size_t bytes, std::size_t alignment) {
    ++count;
    alignment = std::max(alignment, alignof(std::max_align_t));
#ifdef _WIN32
    return _aligned_malloc(bytes + 1, alignment);
#else
    return std::aligned_alloc(alignment, (bytes / alignment + 1) * alignment);
#endif
}

void freeAligned(void* memory) {
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}

void* orThrow(void* memory) {
    if (memory == nullptr)
        throw std::bad_alloc();
    return memory;
}

} // namespace

std::size_t talus::test::allocationCount() {
    return count;
}

// The forms for arrays call these.

void* operator new(std::size_t bytes) {
    return orThrow(allocate(bytes));
}
void* operator new(std::size_t bytes, const std::nothrow_t&) noexcept {
    return allocate(bytes);
}
void* operator new(std::size_t bytes, std::align_val_t alignment) {
    return orThrow(allocateAligned(bytes, static_cast<std::size_t>(alignment)));
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::align_val_t) noexcept {
    freeAligned(memory);
}
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
    freeAligned(memory);
}
