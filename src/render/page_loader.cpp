#include "render/page_loader.h"

namespace talus {
namespace {

/// Beyond these, pages are not even asked about: no queue of reads would get to them in time.
constexpr std::size_t mostUnready = 256;

Result<> store(const PagedMap::Request& request, const PageContent& content,
               std::span<PagedMap* const> maps) {
    if (request.map->store(request, content))
        return {};
    for (PagedMap* map : maps)
        if (&map->atlas() == &request.map->atlas())
            map->emptyCache();
    return request.map->store(request, content);
}

} // namespace

void PageLoader::keepReady(Wishes& wishes) {
    using enum PagedMap::Readiness;
    unready_ = 0;
    std::size_t kept = 0;
    for (const PagedMap::Request& request : requests_) {
        const PagedMap::Readiness readiness =
            unready_ < mostUnready ? request.map->prepare(request, wishes) : Waiting;
        unready_ += readiness == Waiting ? 1 : 0;
        if (readiness == Ready)
            requests_[kept++] = request;
    }
    requests_.resize(kept);
}

std::size_t PageLoader::nextBatch(const Uploader& uploader) const {
    std::size_t count = 0;
    std::size_t largest = 0;
    for (; count < std::min(batch_.size(), waiting()); ++count) {
        const PagedMap::Request& request = requests_[served_ + count];
        largest = std::max(largest, request.map->slotBytes());
        if (request.canWait && uploader.affordable(largest) <= count)
            break;
    }
    return count;
}

void PageLoader::refuseAllFor(const Atlas& atlas) {
    const auto refused = std::ranges::remove(
        requests_.begin() + static_cast<std::ptrdiff_t>(served_), requests_.end(), &atlas,
        [](const PagedMap::Request& it) { return &it.map->atlas(); });
    refused_ += refused.size();
    requests_.erase(refused.begin(), refused.end());
}

Result<> PageLoader::load(PagedMap::Need need, std::span<PagedMap* const> maps, Uploader& uploader,
                          Wishes& wishes, const Hooks& hooks) {
    requests_.clear();
    served_ = 0;
    refused_ = 0;
    for (PagedMap* map : maps)
        map->addRequests(need, requests_);
    std::ranges::sort(requests_, {}, &PagedMap::Request::urgency);
    keepReady(wishes);

    FirstError failure;
    while (const std::size_t count = nextBatch(uploader)) {
        const std::span requests = std::span(requests_).subspan(served_, count);
        parallelFor(hooks, static_cast<int>(count), [&](int job) {
            const auto i = static_cast<std::size_t>(job);
            requests[i].map->fill(requests[i], batch_[i]);
        });
        for (std::size_t i = 0; i < count; ++i, ++served_) {
            // A page that sends nothing has still taken its time, which the budget also bounds.
            const std::size_t cost =
                std::max(batch_[i].texels.size(), requests[i].map->slotBytes());
            if (requests[i].canWait && uploader.affordable(cost) == 0)
                return failure.result;
            if (Result<> stored = store(requests[i], batch_[i], maps); !stored) {
                // What the page budget refuses is made room for in the next frame.
                if (!requests[i].map->atlas().noteIfOverBudget())
                    failure.note(std::move(stored));
                refuseAllFor(requests[i].map->atlas());
                break;
            }
            uploader.spend(cost);
        }
    }
    return failure.result;
}

} // namespace talus
