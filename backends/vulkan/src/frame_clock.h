#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

namespace talus::vulkan {

/// Knows which frames the GPU has finished, and keeps what the others may still use.
class FrameClock {
public:
    explicit FrameClock(std::uint32_t framesInFlight) : framesInFlight_(framesInFlight) {}

    std::uint64_t now() const { return now_; }
    bool hasFinished(std::uint64_t frame) const {
        return now_ - frame >= framesInFlight_ || (vouchedFor_ && frame <= *vouchedFor_);
    }

    /// The host's word that the frames up to this one have finished too, until it is taken back.
    void vouchFor(std::optional<std::uint64_t> frame) { vouchedFor_ = frame; }

    void advanceTo(std::uint64_t frame) {
        now_ = frame;
        std::erase_if(retired_, [&](const Retired& it) { return hasFinished(it.frame); });
    }

    /// Destroys `object` once the current frame has finished.
    template <class T>
    void retire(T object) {
        retired_.push_back({now_, std::make_shared<T>(std::move(object))});
    }

    /// Holds a share of `object` until then.
    void keep(const std::shared_ptr<void>& object) {
        if (std::ranges::none_of(retired_, [&](const Retired& it) {
                return it.frame == now_ && it.object == object;
            }))
            retired_.push_back({now_, object});
    }

private:
    struct Retired {
        std::uint64_t frame = 0;
        std::shared_ptr<void> object;
    };

    std::uint32_t framesInFlight_;
    std::uint64_t now_ = 0;
    std::optional<std::uint64_t> vouchedFor_;
    std::vector<Retired> retired_;
};

} // namespace talus::vulkan
