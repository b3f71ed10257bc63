#include "sample/grid.h"

#include <cstdlib>

namespace talus::examples {
namespace {

/// Doubles the cells along `axis`, which is (1, 0) or (0, 1).
Field refinedAlong(const Field& field, IVec2 axis, const Hooks& hooks) {
    return generate(field.size() + axis * (field.size() - 1), hooks, [&](IVec2 at) {
        const IVec2 before = at >> axis;
        if ((before << axis) == at)
            return field[before];
        const float inner = field[before] + field[before + axis];
        const float outer = field.clamped(before - axis) + field.clamped(before + 2 * axis);
        return (9 * inner - outer) / 16;
    });
}

/// Adds to `sums` the rows rowAt(-radius) to rowAt(radius), with weights that make a triangle.
template <class RowAt>
void addBlurred(std::span<float> sums, int radius, const RowAt& rowAt) {
    const auto peak = static_cast<float>(radius + 1);
    for (int step = -radius; step <= radius; ++step) {
        const float weight = (peak - static_cast<float>(std::abs(step))) / (peak * peak);
        const float* row = rowAt(step);
        for (std::size_t column = 0; column < sums.size(); ++column)
            sums[column] += weight * row[column];
    }
}

} // namespace

void forEachJob(std::size_t count, const Hooks& hooks,
                const std::function<void(std::size_t)>& job) {
    if (hooks.parallelFor) {
        hooks.parallelFor(count, job);
        return;
    }
    for (std::size_t index = 0; index < count; ++index)
        job(index);
}

void forEachRow(int rows, const Hooks& hooks, const std::function<void(int)>& visit) {
    constexpr int rowsPerJob = 32;
    forEachJob((rows + rowsPerJob - 1) / rowsPerJob, hooks, [&](std::size_t job) {
        const int first = static_cast<int>(job) * rowsPerJob;
        for (int row = first; row < std::min(first + rowsPerJob, rows); ++row)
            visit(row);
    });
}

Field refined(const Field& field, const Hooks& hooks) {
    return refinedAlong(refinedAlong(field, {1, 0}, hooks), {0, 1}, hooks);
}

Field blurred(const Field& field, int radius, const Hooks& hooks) {
    Field result(field.size());
    const std::size_t columns = field.size().x;
    forEachRow(field.size().y, hooks, [&](int row) {
        // Blurs down the columns into a row with margins, and then along that row.
        std::vector<float> padded(columns + 2 * radius);
        const std::span<float> inner = std::span(padded).subspan(radius, columns);
        addBlurred(inner, radius, [&](int step) { return &field.clamped({0, row + step}); });
        std::fill_n(padded.begin(), radius, inner.front());
        std::fill_n(padded.rbegin(), radius, inner.back());
        addBlurred({&result[IVec2(0, row)], columns}, radius,
                   [&](int step) { return inner.data() + step; });
    });
    return result;
}

} // namespace talus::examples
