#pragma once

#include "allocator.h"
#include "frame_clock.h"

namespace talus::vulkan {

/// Copies of the host's images on their way to the CPU, in buffers that are used again.
class Readbacks {
public:
    Readbacks(const Device& device, const Allocator& allocator, const FrameClock& clock,
              const Planner& planner)
        : device_(device), allocator_(allocator), clock_(clock), planner_(planner) {}

    /// As Renderer::readBack. It records nothing if it fails.
    Result<> record(VkCommandBuffer commands, const ImageRegion& source, std::size_t terrain,
                    const MapEdit& edit);

    /// As Renderer::applyReadbacks.
    Result<std::size_t> apply(std::span<Terrain> terrains,
                              std::optional<std::uint64_t> finishedFrame);

    /// Frees the buffers that have long been idle.
    void trim();

    std::size_t bytes() const;

private:
    struct Buffer {
        Allocated<VkBuffer> allocated;
        std::size_t size = 0;
        std::uint64_t frame = 0; ///< The last to use it.
    };

    Result<Buffer> takeBuffer(std::size_t size);

    const Device& device_;
    const Allocator& allocator_;
    const FrameClock& clock_;
    const Planner& planner_;

    std::vector<Readback> waiting_; ///< Oldest first.
    std::vector<Buffer> busy_;      ///< One for each of those.
    std::vector<Buffer> idle_;
};

} // namespace talus::vulkan
