#include "grid/raster.h"

namespace talus {

Raster Raster::blank(IVec2 size, float value, Reduction reduction) {
    Raster raster;
    raster.levels_ = {size};
    raster.reduction_ = reduction;
    raster.blank_ = std::make_shared<RasterTile>(RasterTile{
        std::pmr::vector<float>(1, value, std::pmr::new_delete_resource()), {value, value}});
    for (int level = 0; level < raster.levels_.count(); ++level)
        raster.trees_.emplace_back(raster.levels_.tilesAt(level));
    return raster;
}

Raster Raster::unfilled(IVec2 size, float blank, Reduction reduction) {
    Raster raster = Raster::blank(size, blank, reduction);
    raster.origin_ = std::make_shared<std::byte>();
    return raster;
}

Result<Raster> Raster::over(std::shared_ptr<const StoredMap> stored, float blank,
                            Reduction reduction) {
    TALUS_TRY(stored->pinCoarsest());
    Raster raster = unfilled(stored->levels().size, blank, reduction);
    raster.stored_ = std::move(stored);
    return raster;
}

void Raster::fetch(int level, const Rect& rect, Fetcher& fetcher) const {
    if (stored_)
        forEachIn(levels_.tilesCovering(level, rect), [&](IVec2 position) {
            if (isOnlyStored({level, position}))
                fetcher.fetch(*stored_, {level, position});
        });
}

bool Raster::isKinOf(const Raster& other) const {
    if (origin_ || other.origin_)
        return origin_ == other.origin_;
    return levels_ == other.levels_ && blank_->bounds.low == other.blank_->bounds.low;
}

void Raster::read(int level, const Rect& rect, std::span<float> values) const {
    assert(!isEmpty(rect) && values.size() == area(rect.size));
    gather(level, rect, values.data(), [](auto sample) { return valueOf(sample); });
}

float Raster::at(IVec2 position) const {
    float value = 0;
    read(0, {position, IVec2(1)}, {&value, 1});
    return value;
}

Interval Raster::boundsOfRead(int level, const Rect& rect) const {
    Interval result;
    forEachIn(levels_.tilesCovering(level, rect),
              [&](IVec2 position) { result.include(tile(level, position)->bounds); });
    return result;
}

} // namespace talus
