#include "staging.h"

#include <algorithm>
#include <cstring>

namespace talus::vulkan {
namespace {

constexpr VkDeviceSize chunkSize = VkDeviceSize{2} << 20U;
constexpr VkDeviceSize alignment = 256; // The most that any device may ask for.
constexpr std::uint64_t idleFrames = 120;

} // namespace

Result<Staging::Place> Staging::put(std::span<const std::byte> bytes) {
    const VkDeviceSize size = (bytes.size() + alignment - 1) / alignment * alignment;
    auto chunk = std::ranges::find_if(chunks_, [&](const Chunk& it) {
        return it.frame == clock_.now() ? it.used + size <= it.size
                                        : clock_.hasFinished(it.frame) && size <= it.size;
    });
    if (chunk == chunks_.end()) {
        const VkDeviceSize capacity = std::max(size, chunkSize);
        auto buffer =
            allocator_.createBuffer(capacity, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, "staging buffer");
        if (!buffer)
            return buffer.error();
        chunk = chunks_.insert(chunk, {*std::move(buffer), capacity});
    }
    if (std::exchange(chunk->frame, clock_.now()) != clock_.now())
        chunk->used = 0;
    std::memcpy(chunk->buffer.mapped + chunk->used, bytes.data(), bytes.size());
    return Place{chunk->buffer.handle, std::exchange(chunk->used, chunk->used + size)};
}

Result<> Staging::endFrame() {
    std::erase_if(chunks_, [&](const Chunk& it) {
        return clock_.hasFinished(it.frame) && clock_.now() - it.frame > idleFrames;
    });
    for (const Chunk& chunk : chunks_)
        if (chunk.frame == clock_.now())
            TALUS_TRY(allocator_.flush(chunk.buffer, chunk.used));
    return {};
}

std::size_t Staging::bytes() const {
    VkDeviceSize total = 0;
    for (const Chunk& chunk : chunks_)
        total += chunk.size;
    return static_cast<std::size_t>(total);
}

} // namespace talus::vulkan
