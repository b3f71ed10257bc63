#pragma once

#include "render/atlas.h"
#include "render/page_content.h"
#include "render/tables.h"

#include <tuple>
#include <unordered_map>

namespace talus {

/// A pyramid of tiles as the GPU has it: the pages that the views want, and a cache of those that
/// they wanted lately. The page table lists only the wanted ones, so what a shader reads never
/// depends on where the cameras have been.
class PagedMap {
public:
    struct Source {
        /// Asks for the stored tiles that `fill` could need.
        std::function<void(int level, IVec2 tile, Fetcher& fetcher)> fetch;
        std::function<void(int level, IVec2 tile, PageContent& content)> fill;
    };

    enum class Readiness {
        Ready,
        Waiting, ///< For a stored tile, or for the page above it.
        Lost,    ///< A stored tile cannot be loaded, so a coarser page stands in for good.
    };

    /// A wrong shape is worse than a blurred surface, so it is served first.
    enum class Rank { Shape, Surface };

    /// Why a page is asked for.
    enum class Need {
        Edit,  ///< It is being drawn, and an edit has changed it.
        Other, ///< It is missing, or out of date like all of its map.
    };

    /// A page that is wanted, and missing or out of date. It holds until the frame ends.
    struct Request {
        PagedMap* map = nullptr;
        std::size_t page = 0;
        bool canWait = true; ///< The coarsest page cannot, as all else falls back on it.
        Rank rank = Rank::Shape;
        std::uint64_t editedIn = 0; ///< Older edits go first, so that a long stroke starves none.
        int depth = 0;              ///< Levels below the coarsest.

        /// The lowest goes first.
        auto urgency() const { return std::tuple(canWait, rank, editedIn, depth); }
    };

    PagedMap(Tables& tables, Atlas& atlas, const MapGrid& grid, Rank rank, Source source);
    /// Has the pages of `other`, which is not of weights, and shares their slots until they change.
    PagedMap(const PagedMap& other, Source source);

    const MapGrid& grid() const { return grid_; }
    Atlas& atlas() const { return atlas_; }
    int levelCount() const { return levelCount_; }
    std::size_t slotBytes() const { return atlas_.slotBytes(); }
    std::size_t residentPages() const { return resident_; }
    bool isDrawable() const { return pages_.front().entry != 0; }

    /// `anchorUv` is from 0 to 1 across the terrain, which is `extent` metres in size.
    gpu::TalusMap record(const DVec2& anchorUv, const DVec2& extent) const;

    /// Pages are worked out again when they are next wanted, and sent if they have changed. The
    /// first takes texels of level 0 that an edit has changed, and finds all pages that read them.
    void invalidate(const Region& texels);
    void invalidateAll();

    /// The fill only estimates pages from this level up. They stand in for missing ones, but
    /// replace no exact one, and are worked out again once this is lifted.
    void setFirstEstimatedLevel(int level) { firstEstimatedLevel_ = level; }

    /// For weights: the order that gives the layers' indices.
    void setLayerOrder(std::span<const SurfaceLayer> layers);

    /// False if this frame has begun already, for another terrain that shares the map.
    bool beginFrame(std::uint64_t frame);

    /// Wants the pages of a level that hold texels `first` to `last` of level 0, and those above.
    void want(int level, IVec2 first, IVec2 last);

    /// No fewer than the wanted pages take.
    std::size_t wantedSlots() const { return wanted_ * slotsPerPage_; }

    void addRequests(Need need, std::vector<Request>& requests);
    /// Wishes for the page's stored tiles. A page that is missing is asked about before those
    /// under it.
    Readiness prepare(const Request& request, Wishes& wishes);
    void fill(const Request& request, PageContent& content) const; ///< May run within a job.
    Result<> store(const Request& request, const PageContent& content);

    /// Frees the slots of all pages that are not wanted.
    void emptyCache();
    /// The same for those that have a slot from this one on, wanted or not.
    void unloadFrom(int slot);

    /// Brings the page table up to date, and trims the cache.
    void endFrame();

private:
    struct Page {
        int level = 0;
        IVec2 tile{0};
        std::uint64_t wantedIn = 0;
        std::uint64_t waitingIn = 0;
        std::uint32_t entry = 0;  ///< For the page table; 0 while the page is missing.
        std::uint32_t listed = 0; ///< What the table says.
        bool current = false;
        bool estimated = false;
        std::uint64_t editedIn = 0; ///< The first frame that lacked an edit; 0 if none does.
        std::uint64_t hash = 0;     ///< Of the texels in `slots`.
        std::shared_ptr<const Atlas::Slots> slots{}; ///< They are never written twice.
        Tables::Block groups{};
        std::vector<LayerId> layers{};
        bool endsWithWords = false;
    };

    int indexOf(int level, IVec2 tile) const { return gpu::talusPageIndex(tiles_, level, tile); }
    std::uint32_t& numberOf(int level, IVec2 tile) {
        return numbers_[static_cast<std::size_t>(indexOf(level, tile))];
    }
    void wantPage(int level, IVec2 tile);
    std::optional<Need> needOf(const Page& page) const;
    bool lacksOneAbove(const Page& page); ///< For a page that is wanted.
    void unload(Page& page);
    void writeGroups(Page& page);
    void trimCache(std::size_t wanted);

    Tables& tables_;
    Atlas& atlas_;
    MapGrid grid_;
    IVec2 tiles_; ///< At level 0.
    int levelCount_;
    int firstEstimatedLevel_ = maxLodLevels;
    Rank rank_;
    Source source_;
    std::vector<std::uint32_t> numbers_; ///< Like the page table: an index into pages_, plus 1.
    Tables::Block table_;
    std::vector<Page> pages_; ///< The coarsest is always the first.
    std::unordered_map<LayerId, std::uint32_t> layerIndices_;
    std::uint64_t frame_ = 0;
    std::size_t resident_ = 0;
    std::size_t wanted_ = 0;
    std::size_t slotsPerPage_ = 1; ///< No fewer than any has taken.
};

} // namespace talus
