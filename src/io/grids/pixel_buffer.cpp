#include "io/grids/pixel_buffer.h"

#include <algorithm>
#include <new>

namespace talus::io {

std::string describe(IVec2 size) {
    return std::to_string(size.x) + " x " + std::to_string(size.y);
}

Result<> checkLimits(const ImageDesc& desc, const Limits& limits) {
    const auto exceeds = [&](std::uint64_t limit, const char* unit) {
        return overLimit(describe(desc.size), " pixels are more than the limit of ", limit, unit);
    };
    if (desc.size.x > maxSide || desc.size.y > maxSide) {
        return exceeds(maxSide, " a side");
    }
    const std::uint64_t pixels = static_cast<std::uint64_t>(desc.size.x) * desc.size.y;
    if (pixels > limits.pixels) {
        return exceeds(limits.pixels, " pixels");
    }
    const std::uint64_t byteLimit = std::min<std::uint64_t>(limits.bytes, PTRDIFF_MAX);
    if (pixels * desc.pixelBytes() > byteLimit) {
        return exceeds(byteLimit, " bytes");
    }
    return {};
}

Error claimsTooMuch(IVec2 size, std::size_t fileBytes) {
    return {ErrorCode::DamagedData, "the file is cut short or damaged: its " +
                                        std::to_string(fileBytes) + " bytes cannot hold the " +
                                        describe(size) + " pixels that it claims"};
}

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
