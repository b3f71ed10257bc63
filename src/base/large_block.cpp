#include "base/large_block.h"

#include "base/prefetch.h"
#include "base/services.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace talus {

std::shared_ptr<std::byte> allocateLargeBlock(const Hooks& hooks, std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t hugePage = std::size_t{2} << 20U;
    if (hooks.memory == nullptr && bytes >= hugePage) {
        std::shared_ptr<std::byte> block = allocateBulk(hooks, bytes, hugePage);
        madvise(block.get(), bytes, MADV_HUGEPAGE); // Only advice, so failing does no harm.
        return block;
    }
#endif
    return allocateBulk(hooks, bytes, cacheLine);
}

} // namespace talus
