#include "world/packed_map.h"

#include "world/tile_coding.h"

namespace talus {
namespace {

/// Enough for the tiles around a view or two, at every level.
constexpr std::size_t mostKeptPages = 48;
constexpr std::uint64_t pageBytes =
    sizeof(PerGroup<std::uint32_t>) + sizeof(PerGroup<std::uint64_t>);

} // namespace

std::pair<Bytes, std::uint64_t> packPage(const PerGroup<FramePlace>& places) {
    const auto first = std::ranges::find_if(places, &FramePlace::size);
    PerGroup<std::uint32_t> sizes{};
    PerGroup<std::uint64_t> gaps{};
    std::uint64_t end = first->offset;
    for (std::size_t i = 0; i < places.size(); ++i) {
        sizes[i] = static_cast<std::uint32_t>(places[i].size);
        if (sizes[i] > 0)
            gaps[i] = places[i].offset - std::exchange(end, places[i].offset + sizes[i]);
    }
    ByteWriter page;
    page(sizes, gaps);
    return {std::move(page.bytes), first->offset};
}

PackedMap::PackedMap(MapRecord record, std::shared_ptr<const WorldInput> input,
                     const std::string& name, std::shared_ptr<const PackedMap> base,
                     const std::shared_ptr<TileCache>& cache, const Hooks& hooks)
    : StoredMap(record.size, name, cache, record.holdsBits() ? largestBitPage : usualLargestTile),
      record_(std::move(record)),
      input_(std::move(input)),
      base_(std::move(base)),
      hooks_{.memory = hooks.memory} {}

const GroupRecord* PackedMap::findGroup(const TileAddress& tile) const {
    const auto found =
        std::ranges::lower_bound(record_.groups, sortKeyOf(groupOf(tile)), {},
                                 [](auto& group) { return sortKeyOf(group.address); });
    return found != record_.groups.end() && found->address == groupOf(tile) ? &*found : nullptr;
}

bool PackedMap::isBlank(const TileAddress& address) const {
    return record_.kind != MapKind::Heights && findGroup(address) == nullptr &&
           (!base_ || base_->isBlank(address));
}

Result<PackedMap::Page> PackedMap::readPage(const GroupRecord& group) const {
    const Result<Bytes> content = readContent(*input_, group.page, pageBytes);
    TALUS_TRY(content);
    PerGroup<std::uint32_t> sizes{};
    PerGroup<std::uint64_t> gaps{};
    ByteReader reader(*content);
    reader(sizes, gaps);
    TALUS_TRY(reader.finish());

    Page page{&group};
    std::uint64_t end = group.start;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        page.places[i] = {end + gaps[i], sizes[i]};
        end += gaps[i] + sizes[i];
    }
    return page;
}

Result<FramePlace> PackedMap::locate(const TileAddress& address) const {
    const GroupRecord* group = findGroup(address);
    if (group == nullptr)
        return FramePlace{};
    const std::size_t index = indexInGroup(address.position);
    {
        const std::scoped_lock lock(paging_);
        if (const auto kept = std::ranges::find(pages_, group, &Page::group);
            kept != pages_.end()) {
            std::rotate(kept, kept + 1, pages_.end());
            return pages_.back().places[index];
        }
    }
    const Result<Page> page = readPage(*group);
    if (!page)
        return Error{page.error().code, "its index: " + page.error().message};
    const std::scoped_lock lock(paging_);
    if (pages_.size() == mostKeptPages)
        pages_.erase(pages_.begin());
    pages_.push_back(*page);
    return page->places[index];
}

Result<const PackedMap*> PackedMap::holderOf(const TileAddress& address) const {
    const Result<FramePlace> place = locate(address);
    TALUS_TRY(place);
    if (place->size > 0)
        return this;
    return base_ ? base_->holderOf(address) : nullptr;
}

Result<Bytes> PackedMap::frameOf(const TileAddress& address) const {
    const Result<FramePlace> place = locate(address);
    TALUS_TRY(place);
    if (place->size == 0 && base_)
        return base_->frameOf(address);
    if (place->size == 0 && record_.kind != MapKind::Heights)
        return Bytes();
    return readFrame(*input_, *place, mostTileBytes);
}

Result<> PackedMap::checkFrame(std::span<const std::byte> frame) const {
    if (!frame.empty())
        TALUS_TRY(input_->codec.decompress(frame, mostTileBytes));
    return {};
}

Result<MadeTile> PackedMap::read(const TileAddress& address) const {
    const Result<Bytes> frame = frameOf(address);
    TALUS_TRY(frame);
    if (frame->empty())
        return blankTile(record_, hooks_);
    const Result<Bytes> content = input_->codec.decompress(*frame, mostTileBytes);
    TALUS_TRY(content);
    return unpackTile(record_, address, *content, hooks_);
}

} // namespace talus
