#include "render/range_pool.h"

#include <algorithm>

namespace talus {

RangePool::Range RangePool::take(int count) {
    Range range;
    if (count == 0)
        return range;
    range.pool_ = this;
    range.count_ = count;
    const auto gap = std::ranges::find_if(gaps_, [&](auto& it) { return it.second >= count; });
    if (gap == gaps_.end()) {
        range.first_ = std::exchange(end_, end_ + count);
        return range;
    }
    range.first_ = gap->first;
    auto rest = gaps_.extract(gap);
    rest.key() += count;
    rest.mapped() -= count;
    if (rest.mapped() > 0)
        gaps_.insert(std::move(rest));
    return range;
}

void RangePool::giveBack(int first, int count) {
    auto next = gaps_.lower_bound(first);
    if (next != gaps_.end() && next->first == first + count) {
        count += next->second;
        next = gaps_.erase(next);
    }
    if (next != gaps_.begin()) {
        if (const auto before = std::prev(next); before->first + before->second == first) {
            first = before->first;
            count += before->second;
            gaps_.erase(before);
        }
    }
    if (first + count == end_)
        end_ = first;
    else
        gaps_.emplace(first, count);
}

} // namespace talus
