#pragma once

#include <map>
#include <utility>

namespace talus {

/// Hands out runs of whole numbers, the lowest that fit first. It must outlive them.
class RangePool {
public:
    /// Gives itself back when it is destroyed.
    class Range {
    public:
        Range() = default;
        Range(Range&& other) noexcept { *this = std::move(other); }
        Range& operator=(Range&& other) noexcept {
            std::swap(pool_, other.pool_);
            std::swap(first_, other.first_);
            std::swap(count_, other.count_);
            return *this;
        }
        ~Range() {
            if (count_ > 0)
                pool_->giveBack(first_, count_);
        }

        int first() const { return first_; }
        int count() const { return count_; }
        int end() const { return first_ + count_; }

    private:
        friend class RangePool;
        RangePool* pool_ = nullptr;
        int first_ = 0;
        int count_ = 0;
    };

    RangePool() = default;
    RangePool(const RangePool&) = delete;
    RangePool& operator=(const RangePool&) = delete;
    ~RangePool() = default;

    Range take(int count);

    /// All numbers from here on are free.
    int end() const { return end_; }

private:
    void giveBack(int first, int count);

    std::map<int, int> gaps_; ///< From the first number to the count. No two touch.
    int end_ = 0;
};

} // namespace talus
