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
    const IVec2 lastTile = levels_.tilesAt(level) - 1;
    const IVec2 first = glm::clamp(rect.corner >> tileShift, IVec2(0), lastTile);
    const IVec2 last = glm::clamp((lastOf(rect) - 1) >> tileShift, first, lastTile);
    Interval result;
    forEachIn(spanning(first, last),
              [&](IVec2 position) { result.include(tile(level, position).bounds); });
    return result;
}

} // namespace talus
