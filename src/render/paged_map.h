#pragma once

#include "render/atlas.h"
#include "render/page_content.h"
#include "render/tables.h"

#include <unordered_map>

namespace talus {

/// A pyramid of tiles as the GPU has it: the pages that the views want, and a cache of those that
/// they wanted lately. The page table lists only the wanted ones, so what a shader reads never
/// depends on where the cameras have been.
class PagedMap {
public:
    using Fill = std::function<void(int level, IVec2 tile, PageContent& content)>;

    /// A page that is wanted, and missing or out of date. It holds until the frame ends.
    struct Request {
        PagedMap* map = nullptr;
        std::size_t page = 0;
        int urgency = 0; ///< The lowest goes first.
    };
    /// The coarsest page is what all else falls back on, so it cannot wait.
    static constexpr int cannotWait = -1;

    /// Maps of a lower `rank` are served first.
    PagedMap(Tables& tables, Atlas& atlas, const MapGrid& grid, int rank, Fill fill);

    const MapGrid& grid() const { return grid_; }
    int levelCount() const { return levelCount_; }
    std::size_t slotBytes() const { return atlas_.slotBytes(); }
    std::size_t residentPages() const { return resident_; }
    bool isDrawable() const { return pages_.front().entry != 0; }

    /// `anchorUv` is from 0 to 1 across the terrain, which is `extent` metres in size.
    gpu::TalusMap record(const DVec2& anchorUv, const DVec2& extent) const;

    /// Every page is worked out again when it is next wanted, and sent if it has changed.
    void setFill(Fill fill);

    /// The fill only estimates pages from this level up. They stand in for missing ones, but
    /// replace none, and are worked out again once this is lifted.
    void setFirstEstimatedLevel(int level) { firstEstimatedLevel_ = level; }

    /// For weights: the order that gives the layers' indices.
    void setLayerOrder(std::span<const SurfaceLayer> layers);

    /// False if this frame has begun already, for another terrain that shares the map.
    bool beginFrame(std::uint64_t frame);

    /// Wants the pages of a level that hold texels `first` to `last` of level 0, and those above.
    void want(int level, IVec2 first, IVec2 last);

    void addRequests(std::vector<Request>& requests);
    void fill(const Request& request, PageContent& content) const; ///< May run within a job.
    Result<> store(const Request& request, const PageContent& content);

    /// Frees the slots of all pages that are not wanted.
    void emptyCache();

    /// Brings the page table up to date, and trims the cache.
    void endFrame();

private:
    struct Page {
        int level = 0;
        IVec2 tile{0};
        std::uint64_t wantedIn = 0;
        std::uint32_t entry = 0;  ///< For the page table; 0 while the page is missing.
        std::uint32_t listed = 0; ///< What the table says.
        bool current = false;
        std::uint64_t hash = 0; ///< Of the texels in `slots`.
        Atlas::Slots slots{};
        Tables::Block groups{};
        std::vector<LayerId> layers{};
        bool endsWithWords = false;
    };

    int indexOf(int level, IVec2 tile) const { return gpu::talusPageIndex(tiles_, level, tile); }
    std::uint32_t& numberOf(int level, IVec2 tile) {
        return numbers_[static_cast<std::size_t>(indexOf(level, tile))];
    }
    void wantPage(int level, IVec2 tile);
    void unload(Page& page);
    void writeGroups(Page& page);
    void trimCache(std::size_t wanted);

    Tables& tables_;
    Atlas& atlas_;
    MapGrid grid_;
    IVec2 tiles_; ///< At level 0.
    int levelCount_;
    int firstEstimatedLevel_ = maxLodLevels;
    int rank_;
    Fill fill_;
    std::vector<std::uint32_t> numbers_; ///< Like the page table: an index into pages_, plus 1.
    Tables::Block table_;
    std::vector<Page> pages_; ///< The coarsest is always the first.
    std::unordered_map<LayerId, std::uint32_t> layerIndices_;
    std::uint64_t frame_ = 0;
    std::size_t resident_ = 0;
};

} // namespace talus
