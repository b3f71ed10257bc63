#pragma once

#include "allocator.h"
#include "frame_clock.h"

namespace talus::vulkan {

/// A buffer that stays mapped. The GPU has it until the frame that it was lent in has finished.
class MappedBuffer final : public TransferBuffer {
public:
    static Result<std::unique_ptr<TransferBuffer>> create(const Allocator& allocator,
                                                          const FrameClock& clock,
                                                          Transfer direction, std::size_t size);

    MappedBuffer(const Allocator& allocator, const FrameClock& clock, Allocated<VkBuffer> buffer,
                 std::optional<VkDeviceSize> stampOffset)
        : allocator_(allocator),
          clock_(clock),
          buffer_(std::move(buffer)),
          stampOffset_(stampOffset) {}

    static MappedBuffer& of(const Staged& staged) {
        return static_cast<MappedBuffer&>(staged.buffer);
    }
    const Allocated<VkBuffer>& allocated() const { return buffer_; }

    /// Ends a readback. A lost device's frames look finished too, so a buffer has only returned
    /// once the GPU has written a new number behind its texels.
    void recordStamp(const Device& vk, VkCommandBuffer commands);

    std::byte* data() override { return buffer_.mapped; }
    void lend() override { lentIn_ = clock_.now(); }
    bool hasReturned() override;

private:
    const Allocator& allocator_;
    const FrameClock& clock_;
    Allocated<VkBuffer> buffer_;
    std::optional<VkDeviceSize> stampOffset_; ///< Only for readbacks.
    std::uint32_t stamp_ = 0;
    std::optional<std::uint64_t> lentIn_;
};

} // namespace talus::vulkan
