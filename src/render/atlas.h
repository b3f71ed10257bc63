#pragma once

#include "base/errors.h"
#include "render/range_pool.h"
#include "render/uploader.h"

namespace talus {

/// A texture array that is cut into slots, a page to each. It grows as slots are taken.
class Atlas {
public:
    using Slots = RangePool::Range;

    Atlas(Uploader& uploader, int binding) : uploader_(uploader), binding_(binding) {}

    static std::uint32_t codeOf(int slot) {
        constexpr int across = gpu::talusAtlasSide / tileSide;
        return gpu::talusSlotCode(slot % across, slot / across % across, slot / across / across);
    }

    std::size_t slotBytes() const { return tileSamples * uploader_.texelBytesOf(binding_); }

    Result<Slots> take(int count) {
        Slots slots = pool_.take(count);
        if (count > 0)
            TALUS_TRY(uploader_.reserve(binding_, IVec2(gpu::talusAtlasSide),
                                        gpu::talusSlotCorner(codeOf(slots.end() - 1)).z + 1));
        return slots;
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
};

} // namespace talus
