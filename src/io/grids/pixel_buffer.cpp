#include "io/grids/pixel_buffer.h"

#include "io/grids/size_checks.h"

#include <new>

namespace talus::io {

Result<PixelBuffer> PixelBuffer::create(const ImageDesc& desc, const Hooks& hooks) {
    const std::size_t size = desc.totalBytes();
    std::pmr::memory_resource* memory = hooks.memory;
    void* pixels = memory ? memory->allocate(size) : ::operator new(size, std::nothrow);
    if (!pixels) {
        return Error{ErrorCode::OutOfMemory,
                     "there is not enough memory for " + describe(desc.size) + " pixels"};
    }
    PixelBuffer buffer;
    buffer.desc_ = desc;
    buffer.pixels_.reset(static_cast<std::byte*>(pixels), [memory, size](std::byte* block) {
        memory ? memory->deallocate(block, size) : ::operator delete(block);
    });
    return buffer;
}

} // namespace talus::io
