#pragma once

#include <talus/hooks.h>
#include <talus/vectors.h>

#include <glm/common.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace talus::examples {

/// Values in rows from the top: heights, masks or texels while they are being made.
template <class T>
class Grid {
public:
    explicit Grid(IVec2 size, const T& value = {})
        : size_(size), values_(static_cast<std::size_t>(size.x) * size.y, value) {}

    IVec2 size() const { return size_; }
    std::span<T> values() { return values_; }
    std::span<const T> values() const { return values_; }

    int index(IVec2 at) const { return at.y * size_.x + at.x; }
    bool contains(IVec2 at) const {
        return at.x >= 0 && at.y >= 0 && at.x < size_.x && at.y < size_.y;
    }

    T& operator[](int index) { return values_[index]; }
    const T& operator[](int index) const { return values_[index]; }
    T& operator[](IVec2 at) { return values_[index(at)]; }
    const T& operator[](IVec2 at) const { return values_[index(at)]; }

    /// Outside the grid, the nearest border value.
    const T& clamped(IVec2 at) const {
        return (*this)[{std::clamp(at.x, 0, size_.x - 1), std::clamp(at.y, 0, size_.y - 1)}];
    }

    /// The grid as a repeating tile. Its sides must be powers of two.
    T& wrapped(IVec2 at) { return (*this)[at & (size_ - 1)]; }
    const T& wrapped(IVec2 at) const { return (*this)[at & (size_ - 1)]; }

    /// Bilinear, with `place` from (0, 0) at the first value to (1, 1) at the last.
    T sample(Vec2 place) const {
        const Vec2 position = glm::clamp(place, 0.0f, 1.0f) * Vec2(size_ - 1);
        const IVec2 corner = glm::min(IVec2(position), size_ - 2);
        const Vec2 within = position - Vec2(corner);
        const T* top = &(*this)[corner];
        const T* bottom = top + size_.x;
        return glm::mix(glm::mix(top[0], top[1], within.x),
                        glm::mix(bottom[0], bottom[1], within.x), within.y);
    }

    /// Where sample() finds the value that is stored at `at`.
    Vec2 place(IVec2 at) const { return Vec2(at) / Vec2(size_ - 1); }

private:
    IVec2 size_;
    std::vector<T> values_;
};

using Field = Grid<float>;

/// Calls job(0) to job(count - 1), on the host's threads if it lends them.
void forEachJob(std::size_t count, const Hooks& hooks, const std::function<void(std::size_t)>& job);

/// The same for jobs as small as a row of a grid.
void forEachRow(int rows, const Hooks& hooks, const std::function<void(int)>& visit);

/// Calls visit(position) for each position of a grid, in parallel.
template <class Visit>
void forEachPosition(IVec2 size, const Hooks& hooks, const Visit& visit) {
    forEachRow(size.y, hooks, [&](int row) {
        for (int column = 0; column < size.x; ++column)
            visit(IVec2(column, row));
    });
}

/// The grid of valueAt(position), worked out in parallel.
template <class ValueAt>
auto generate(IVec2 size, const Hooks& hooks, const ValueAt& valueAt) {
    Grid<decltype(valueAt(size))> grid(size);
    forEachPosition(size, hooks, [&](IVec2 at) { grid[at] = valueAt(at); });
    return grid;
}

/// The square grid whose sample(place) is near valueAt(place).
template <class ValueAt>
auto tabulate(int cells, const Hooks& hooks, const ValueAt& valueAt) {
    return generate(IVec2(cells + 1), hooks,
                    [&](IVec2 at) { return valueAt(Vec2(at) / static_cast<float>(cells)); });
}

/// The change per cell along columns and along rows, by central differences.
inline Vec2 gradient(const Field& field, IVec2 at) {
    return 0.5f * Vec2(field.clamped(at + IVec2(1, 0)) - field.clamped(at - IVec2(1, 0)),
                       field.clamped(at + IVec2(0, 1)) - field.clamped(at - IVec2(0, 1)));
}

/// Halves the cells, with cubic interpolation between the values.
Field refined(const Field& field, const Hooks& hooks);

/// Each value as a mean of those up to `radius` cells away, the nearer counting for more.
Field blurred(const Field& field, int radius, const Hooks& hooks);

} // namespace talus::examples
