#pragma once

#include "render/paged_map.h"

namespace talus {

/// Works out and sends the pages that the maps want, most urgent first, within the budget.
class PageLoader {
public:
    /// When an atlas can take no more, the others are still served.
    Result<> load(PagedMap::Need need, std::span<PagedMap* const> maps, Uploader& uploader,
                  Wishes& wishes, const Hooks& hooks);

    /// The pages that had to wait in the last call.
    std::size_t pending() const { return waiting() + refused_ + unready_; }

private:
    std::size_t waiting() const { return requests_.size() - served_; }
    void keepReady(Wishes& wishes);
    std::size_t nextBatch(const Uploader& uploader) const;
    void refuseAllFor(const Atlas& atlas);

    std::vector<PagedMap::Request> requests_;
    std::size_t served_ = 0;
    std::size_t refused_ = 0;
    std::size_t unready_ = 0;
    std::array<PageContent, 32> batch_;
};

} // namespace talus
