#include "world/map_record.h"

#include "heights/height_map_data.h"

namespace talus {

MapRecord shapeOf(const AnyMap& map) {
    MapRecord record{static_cast<MapKind>(map.index()),
                     std::visit([](const auto& any) { return any.size(); }, map)};
    if (const auto* heights = std::get_if<HeightTree>(&map))
        record.encoding = heights->encoding();
    if (const auto* words = std::get_if<WordGrid>(&map))
        record.blank = words->blank();
    if (const auto* raster = std::get_if<Raster>(&map)) {
        record.blank = std::bit_cast<std::uint32_t>(raster->blankValue());
        record.reduction = raster->reduction();
    }
    if (const auto* bits = std::get_if<BitGrid>(&map); bits && bits->levels() == BitLevels::All)
        record.kind = MapKind::BitLevels;
    return record;
}

bool haveOneShape(const MapRecord& a, const MapRecord& b) {
    return a.kind == b.kind && a.size == b.size && a.encoding == b.encoding && a.blank == b.blank &&
           a.reduction == b.reduction;
}

Result<> checkMapRecord(const MapRecord& map) {
    const int shortestSide = map.kind == MapKind::Heights ? 2 : 1;
    if (std::min(map.size.x, map.size.y) < shortestSide ||
        std::max(map.size.x, map.size.y) > maxSide)
        return damaged("it claims a size of ", map.size);
    // Only some of the range need be used, and so within the limit for heights.
    constexpr double widestEncoding = 1e30;
    if (!(std::abs(map.encoding.low) + std::abs(map.encoding.span) <= widestEncoding))
        return damaged("its heights are out of range");
    if (map.kind == MapKind::Raster && map.blank > std::bit_cast<std::uint32_t>(1.0f))
        return damaged("its blank value is not from 0 to 1");

    const GroupRecord* last = nullptr;
    for (const GroupRecord& group : map.groups) {
        if (!contains(shiftUp(map.tilesAt(group.address.level), groupShift),
                      group.address.position) ||
            (last != nullptr && (sortKeyOf(group.address) <= sortKeyOf(last->address) ||
                                 group.page.offset <= last->page.offset)))
            return damaged("its index is out of order");
        last = &group;
    }
    return {};
}

} // namespace talus
