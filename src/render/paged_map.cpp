#include "render/paged_map.h"

#include "base/hash.h"

namespace talus {
namespace {

/// Pages that a map may keep beyond those that are wanted, however few those are.
constexpr std::size_t smallestCache = 256;

} // namespace

PagedMap::PagedMap(Tables& tables, Atlas& atlas, const MapGrid& grid, Rank rank, Source source)
    : tables_(tables),
      atlas_(atlas),
      grid_(grid),
      tiles_(grid.levels.tilesAt(0)),
      levelCount_(grid.levels.count()),
      rank_(rank),
      source_(std::move(source)),
      numbers_(static_cast<std::size_t>(indexOf(levelCount_ - 1, IVec2(0)) + 1)),
      table_(tables.allocateWords(static_cast<int>(numbers_.size()))) {
    wantPage(levelCount_ - 1, IVec2(0));
}

PagedMap::PagedMap(const PagedMap& other, Source source)
    : PagedMap(other.tables_, other.atlas_, other.grid_, other.rank_, std::move(source)) {
    assert(other.layerIndices_.empty());
    numbers_ = other.numbers_;
    frame_ = other.frame_;
    resident_ = other.resident_;
    slotsPerPage_ = other.slotsPerPage_;
    pages_.clear();
    for (const Page& page : other.pages_)
        pages_.push_back({.level = page.level,
                          .tile = page.tile,
                          .wantedIn = page.wantedIn,
                          .entry = page.entry,
                          .current = page.current,
                          .editedIn = page.editedIn,
                          .hash = page.hash,
                          .slots = page.slots});
}

gpu::TalusMap PagedMap::record(const DVec2& anchorUv, const DVec2& extent) const {
    // The anchor is a sample, so on the samples' own grid rounding only undoes a division.
    const DVec2 anchor = grid_.toTexel(anchorUv);
    const DVec2 whole = glm::round(anchor);
    return {.grid = {grid_.size(), whole},
            .mapping = {grid_.texelsAcross() / extent, grid_.onSamples ? DVec2(0) : anchor - whole},
            .table = {table_.first(), levelCount_, tiles_}};
}

void PagedMap::invalidate(const Region& texels) {
    const auto invalidatePage = [&](int level, IVec2 tile) {
        const std::uint32_t number = numberOf(level, tile);
        if (number == 0)
            return;
        Page& page = pages_[number - 1];
        page.current = false;
        if (page.entry != 0 && page.editedIn == 0)
            page.editedIn = frame_ + 1;
    };
    for (const Rect& rect : texels)
        for (int level = 0; level < levelCount_; ++level)
            forEachIn(grid_.levels.tilesHolding(reachAt(grid_.levels, level, rect), level),
                      [&](IVec2 tile) { invalidatePage(level, tile); });
}

void PagedMap::invalidateAll() {
    for (Page& page : pages_)
        page.current = false;
}

void PagedMap::setLayerOrder(std::span<const SurfaceLayer> layers) {
    layerIndices_.clear();
    for (const SurfaceLayer& layer : layers)
        layerIndices_.emplace(layer.id, static_cast<std::uint32_t>(layerIndices_.size()));
    for (Page& page : pages_)
        writeGroups(page);
}

bool PagedMap::beginFrame(std::uint64_t frame) {
    if (std::exchange(frame_, frame) == frame)
        return false;
    pages_.front().wantedIn = frame;
    wanted_ = 1;
    return true;
}

void PagedMap::want(int level, IVec2 first, IVec2 last) {
    level = std::min(level, levelCount_ - 1);
    const auto tileOf = [&](IVec2 texel) {
        return glm::max(glm::min(texel, grid_.size() - 2), 0) >> (level + tileShift);
    };
    forEachIn(spanning(tileOf(first), tileOf(last)), [&](IVec2 tile) { wantPage(level, tile); });
}

void PagedMap::wantPage(int level, IVec2 tile) {
    for (; level < levelCount_; ++level, tile >>= 1) {
        std::uint32_t& number = numberOf(level, tile);
        if (number == 0) {
            pages_.push_back({.level = level, .tile = tile});
            number = static_cast<std::uint32_t>(pages_.size());
        }
        if (std::exchange(pages_[number - 1].wantedIn, frame_) == frame_)
            return;
        ++wanted_;
    }
}

std::optional<PagedMap::Need> PagedMap::needOf(const Page& page) const {
    if (page.wantedIn != frame_)
        return std::nullopt;
    if (page.level >= firstEstimatedLevel_) {
        const bool worthEstimating = page.entry == 0 || (page.estimated && !page.current);
        return worthEstimating ? std::optional(Need::Other) : std::nullopt;
    }
    if (page.current && !page.estimated)
        return std::nullopt;
    return page.editedIn != 0 ? Need::Edit : Need::Other;
}

void PagedMap::addRequests(Need need, std::vector<Request>& requests) {
    for (std::size_t index = 0; index < pages_.size(); ++index)
        if (const Page& page = pages_[index]; needOf(page) == need)
            requests.push_back({.map = this,
                                .page = index,
                                .canWait = index != 0 || isDrawable(),
                                .rank = rank_,
                                .editedIn = page.editedIn,
                                .depth = levelCount_ - 1 - page.level});
}

PagedMap::Readiness PagedMap::prepare(const Request& request, Wishes& wishes) {
    Page& page = pages_[request.page];
    const float dueIn =
        (rank_ == Rank::Shape ? 0.5f : 1.0f) + 0.01f * static_cast<float>(request.depth);
    Fetcher fetcher(wishes, dueIn);
    source_.fetch(page.level, page.tile, fetcher);

    // It could not be shown before the page above it.
    const bool outrunsParent =
        page.entry == 0 && page.level + 1 < levelCount_ &&
        pages_[numberOf(page.level + 1, page.tile >> 1) - 1].waitingIn == frame_;
    if (!fetcher.awaitsAny() && !outrunsParent)
        return fetcher.missedAny() && request.canWait ? Readiness::Lost : Readiness::Ready;
    page.waitingIn = page.entry == 0 ? frame_ : 0;
    return Readiness::Waiting;
}

void PagedMap::fill(const Request& request, PageContent& content) const {
    content.texels.clear();
    content.layers.clear();
    content.endsWithWords = false;
    source_.fill(pages_[request.page].level, pages_[request.page].tile, content);
}

Result<> PagedMap::store(const Request& request, const PageContent& content) {
    Page& page = pages_[request.page];
    const std::uint64_t hash = hashOf(content.texels);
    slotsPerPage_ = std::max(slotsPerPage_, content.texels.size() / slotBytes());
    if (page.entry == 0 || hash != page.hash) {
        // Into other slots, so that a failure leaves the page as it was.
        Result<Atlas::Slots> slots =
            atlas_.take(static_cast<int>(content.texels.size() / slotBytes()));
        TALUS_TRY(slots);
        TALUS_TRY(atlas_.write(*slots, content.texels));
        page.slots = std::make_shared<Atlas::Slots>(*std::move(slots));
        page.hash = hash;
    }
    resident_ += page.entry == 0 ? 1 : 0;
    page.entry = Atlas::codeOf(page.slots->first());
    page.layers = content.layers;
    page.endsWithWords = content.endsWithWords;
    page.current = true;
    page.estimated = page.level >= firstEstimatedLevel_;
    page.editedIn = 0;
    writeGroups(page);
    return {};
}

void PagedMap::writeGroups(Page& page) {
    const auto count = static_cast<int>((page.layers.size() + 3) / 4);
    if (count == 0)
        return;
    if (page.groups.count() != count)
        page.groups = tables_.allocate(count);
    page.entry = static_cast<std::uint32_t>(page.groups.first());

    // Until the page is worked out again, layer 0 stands in for one that was removed.
    const auto indexAt = [&](int place) {
        const auto at = std::min(static_cast<std::size_t>(place), page.layers.size() - 1);
        const auto found = layerIndices_.find(page.layers[at]);
        return found != layerIndices_.end() ? found->second : 0;
    };
    const std::uint32_t words = page.endsWithWords ? Atlas::codeOf(page.slots->end() - 1) : 0;
    for (int group = 0; group < count; ++group)
        tables_.write(
            page.groups.first() + group,
            gpu::Texel(page.layers.size() > 1 ? Atlas::codeOf(page.slots->first() + group) : 0,
                       indexAt(4 * group) | indexAt(4 * group + 1) << 16U,
                       indexAt(4 * group + 2) | indexAt(4 * group + 3) << 16U,
                       (count - 1 - group) | words << gpu::talusWordsShift));
}

void PagedMap::unload(Page& page) {
    resident_ -= page.entry != 0 ? 1 : 0;
    page = {.level = page.level, .tile = page.tile, .listed = page.listed};
}

void PagedMap::emptyCache() {
    for (Page& page : pages_)
        if (page.wantedIn != frame_)
            unload(page);
}

void PagedMap::unloadFrom(int slot) {
    for (Page& page : pages_)
        if (page.slots && page.slots->end() > slot) {
            const std::uint64_t wantedIn = page.wantedIn;
            unload(page);
            page.wantedIn = wantedIn;
        }
}

bool PagedMap::lacksOneAbove(const Page& page) {
    for (int level = page.level + 1; level < levelCount_; ++level)
        if (pages_[numberOf(level, page.tile >> (level - page.level)) - 1].entry == 0)
            return true;
    return false;
}

void PagedMap::endFrame() {
    const auto isMissing = [&](const Page& page) {
        return page.wantedIn == frame_ && page.entry == 0;
    };
    const bool shapeHasGaps = rank_ == Rank::Shape && std::ranges::any_of(pages_, isMissing);
    for (Page& page : pages_) {
        // Should the view come back, coarser ground is a better stand-in than ground that is gone.
        if (page.editedIn != 0 && page.wantedIn != frame_)
            unload(page);
        // Vertices that are read from a missing page above it would stand out as spikes.
        const bool isShown = page.wantedIn == frame_ && !(shapeHasGaps && lacksOneAbove(page));
        const std::uint32_t entry = isShown ? page.entry : 0;
        if (std::exchange(page.listed, entry) != entry)
            tables_.writeWord(table_, indexOf(page.level, page.tile), entry);
    }
    trimCache(wanted_);
}

void PagedMap::trimCache(std::size_t wanted) {
    // Trimming by half once the cache is full makes it rare.
    const std::size_t allowed = std::max(wanted, smallestCache);
    if (pages_.size() - wanted <= allowed)
        return;
    const auto end = pages_.begin() + static_cast<std::ptrdiff_t>(wanted + allowed / 2);
    std::ranges::nth_element(pages_.begin() + 1, end, pages_.end(), std::greater{},
                             &Page::wantedIn);
    for (Page& page : std::span(end, pages_.end())) {
        unload(page);
        numberOf(page.level, page.tile) = 0;
    }
    pages_.erase(end, pages_.end());
    for (std::size_t index = 0; index < pages_.size(); ++index)
        numberOf(pages_[index].level, pages_[index].tile) = static_cast<std::uint32_t>(index + 1);
}

} // namespace talus
