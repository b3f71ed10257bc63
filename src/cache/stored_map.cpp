#include "cache/stored_map.h"

#include "base/errors.h"
#include "cache/tile_cache.h"

namespace talus {

StoredMap::~StoredMap() {
    if (cache_)
        cache_->forget(*this);
}

Result<MadeTile> StoredMap::make(const TileAddress& address) const {
    Result<MadeTile> made = read(address);
    return made ? made : atPlace(address, made.error());
}

Error StoredMap::atPlace(const TileAddress& address, const Error& error) const {
    const Rect under = samplesUnder(address);
    return {error.code,
            sentence(name_, ", tile (", address.position.x, ", ", address.position.y, ") of level ",
                     address.level, " (columns ", under.corner.x, " to ", lastOf(under).x,
                     ", rows ", under.corner.y, " to ", lastOf(under).y, "): ", error.message)};
}

HeldTile StoredMap::need(const TileAddress& address) const {
    Result<HeldTile> tile = cache_->load({this, address});
    if (tile)
        return *std::move(tile);
    const std::scoped_lock lock(failing_);
    lastNeed_ = tile.error();
    failedAt_ = Clock::now();
    return nullptr;
}

Result<> StoredMap::checkSince(Clock::time_point time) const {
    const std::scoped_lock lock(failing_);
    return failedAt_ >= time ? lastNeed_ : Result<>();
}

Result<> StoredMap::pinCoarsest() const {
    FirstError failure;
    for (int level = std::max(levels_.count() - 2, 0); level < levels_.count(); ++level)
        forEachIn({IVec2(0), levels_.tilesAt(level)}, [&](IVec2 position) {
            if (!isBlank({level, position}))
                failure.note(cache_->pin({this, {level, position}}));
        });
    return failure.result;
}

} // namespace talus
