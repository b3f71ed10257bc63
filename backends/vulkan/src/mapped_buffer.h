#pragma once

#include "allocator.h"
#include "frame_clock.h"

namespace talus::vulkan {

/// A buffer that stays mapped. The GPU has it until the frame that it was lent in has finished.
class MappedBuffer final : public TransferBuffer {
public:
    MappedBuffer(const Allocator& allocator, const FrameClock& clock, Transfer direction,
                 Allocated<VkBuffer> buffer)
        : allocator_(allocator), clock_(clock), direction_(direction), buffer_(std::move(buffer)) {}

    static const Allocated<VkBuffer>& of(const Staged& staged) {
        return static_cast<const MappedBuffer&>(staged.buffer).buffer_;
    }

    std::byte* data() override { return buffer_.mapped; }
    void lend() override { lentIn_ = clock_.now(); }

    bool hasReturned() override {
        if (lentIn_ && clock_.hasFinished(*lentIn_) &&
            (direction_ == Transfer::Upload || allocator_.invalidate(buffer_)))
            lentIn_.reset();
        return !lentIn_;
    }

private:
    const Allocator& allocator_;
    const FrameClock& clock_;
    Transfer direction_;
    Allocated<VkBuffer> buffer_;
    std::optional<std::uint64_t> lentIn_;
};

} // namespace talus::vulkan
