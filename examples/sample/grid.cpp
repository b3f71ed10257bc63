#include "sample/grid.h"

#include <cstdlib>

namespace talus::examples {
namespace {

/// Doubles the cells along `axis`, which is (1, 0) or (0, 1).
Field refinedAlong(const Field& field, IVec2 axis, const Hooks& hooks) {
    return generate(field.size() + axis * (field.size() - 1), hooks, [&](IVec2 at) {
        const IVec2 before = at >> axis;
        if (before << axis == at)
            return field[before];
        const float inner = field[before] + field[before + axis];
        const float outer = field.clamped(before - axis) + field.clamped(before + 2 * axis);
        return (9 * inner - outer) / 16;
    });
}

Field blurredAlong(const Field& field, IVec2 axis, int radius, const Hooks& hooks) {
    return generate(field.size(), hooks, [&](IVec2 at) {
        float sum = 0;
        for (int step = -radius; step <= radius; ++step)
            sum +=
                static_cast<float>(radius + 1 - std::abs(step)) * field.clamped(at + step * axis);
        return sum / static_cast<float>((radius + 1) * (radius + 1));
    });
}

} // namespace

void runJobs(std::size_t count, const Hooks& hooks, const std::function<void(std::size_t)>& job) {
    if (hooks.parallelFor) {
        hooks.parallelFor(count, job);
        return;
    }
    for (std::size_t index = 0; index < count; ++index)
        job(index);
}

Field refined(const Field& field, const Hooks& hooks) {
    return refinedAlong(refinedAlong(field, {1, 0}, hooks), {0, 1}, hooks);
}

Field blurred(const Field& field, int radius, const Hooks& hooks) {
    return blurredAlong(blurredAlong(field, {1, 0}, radius, hooks), {0, 1}, radius, hooks);
}

} // namespace talus::examples
