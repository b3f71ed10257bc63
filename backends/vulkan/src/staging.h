#pragma once

#include "allocator.h"
#include "frame_clock.h"

namespace talus::vulkan {

/// Host-visible memory for one frame's copies, in chunks that come free when their frame has ended.
class Staging {
public:
    struct Place {
        VkBuffer buffer = VK_NULL_HANDLE;
        VkDeviceSize offset = 0;
    };

    Staging(const Allocator& allocator, const FrameClock& clock)
        : allocator_(allocator), clock_(clock) {}

    Result<Place> put(std::span<const std::byte> bytes);

    /// Flushes what this frame has put, and frees the chunks that have long been idle.
    Result<> endFrame();

    std::size_t bytes() const;

private:
    struct Chunk {
        Allocated<VkBuffer> buffer;
        VkDeviceSize size = 0;
        VkDeviceSize used = 0;
        std::uint64_t frame = 0; ///< The last to use it.
    };

    const Allocator& allocator_;
    const FrameClock& clock_;
    std::vector<Chunk> chunks_;
};

} // namespace talus::vulkan
