#pragma once

#include "base/errors.h"
#include "render/range_pool.h"
#include "render/uploader.h"

namespace talus {

/// A texture array that is cut into slots, a page to each. It grows as slots are taken.
class Atlas {
public:
    using Slots = RangePool::Range;

    static constexpr int across = gpu::talusAtlasSide / tileSide;
    static constexpr int slotsPerLayer = across * across;

    Atlas(Uploader& uploader, int binding) : uploader_(uploader), binding_(binding) {}

    static std::uint32_t codeOf(int slot) {
        return gpu::talusSlotCode(slot % across, slot / across % across, slot / across / across);
    }

    std::size_t slotBytes() const { return tileSamples * uploader_.texelBytesOf(binding_); }

    /// With none, it is a single texel.
    std::size_t bytesOf(int layers) const {
        return std::max<std::size_t>(area({layers * gpu::talusAtlasSide, gpu::talusAtlasSide}), 1) *
               uploader_.texelBytesOf(binding_);
    }

    int layers() const { return isMade_ ? uploader_.layersOf(binding_) : 0; }

    /// The layers that it must have for so many slots to be taken.
    int layersFor(std::size_t slots) const {
        // A page is replaced before it is freed.
        const std::size_t room = slots + slots / 16 + wasted_;
        return std::max(static_cast<int>((room + slotsPerLayer - 1) / slotsPerLayer),
                        isMade_ ? 1 : 0);
    }

    /// No slot past the limit is taken any more.
    Result<> limitLayers(int limit) {
        layerLimit_ = limit;
        return limit < layers() ? uploader_.dropLayers(binding_, limit) : Result<>();
    }

    Result<Slots> take(int count) {
        Slots slots = pool_.take(count);
        if (count == 0)
            return slots;
        const int layers = gpu::talusSlotCorner(codeOf(slots.end() - 1)).z + 1;
        overLimit_ = layers > layerLimit_ ? count : 0;
        if (overLimit_ > 0)
            return overLimit("the page budget is spent");
        TALUS_TRY(uploader_.reserve(binding_, IVec2(gpu::talusAtlasSide), layers,
                                    Compression::Uncompressed, layerLimit_));
        isMade_ = true;
        return slots;
    }

    /// Whether the last `take` failed for the limit. If so, `layersFor` allows more from now on.
    bool noteIfOverBudget() {
        wasted_ += static_cast<std::size_t>(overLimit_);
        return std::exchange(overLimit_, 0) > 0;
    }

    Result<> write(const Slots& slots, std::span<const std::byte> texels) {
        for (int slot = slots.first(); slot < slots.end(); ++slot) {
            const glm::ivec3 corner = gpu::talusSlotCorner(codeOf(slot));
            TALUS_TRY(uploader_.write(binding_, {{IVec2(corner), IVec2(tileSide)}, corner.z},
                                      texels.first(slotBytes())));
            texels = texels.subspan(slotBytes());
        }
        return {};
    }

private:
    Uploader& uploader_;
    int binding_;
    RangePool pool_;
    bool isMade_ = false;
    int layerLimit_ = std::numeric_limits<int>::max();
    int overLimit_ = 0;
    std::size_t wasted_ = 0; ///< Slots in gaps that were too small for a page.
};

} // namespace talus
