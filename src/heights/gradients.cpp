#include "heights/gradients.h"

namespace talus {
namespace {

/// The heights of a rectangle and of one more sample all round.
struct Neighbourhood {
    const HeightMapData& map;
    int level;
    Rect rect;
    std::span<float> heights;
    std::span<bool> missing;

    const float& operator[](IVec2 sample) const {
        return heights[offsetOf(sample - rect.corner, rect.size.x)];
    }

    int fine(int axis, int index) const {
        return map.heights.levels().finePosition(axis, index, level);
    }

    /// One over the metres between two columns or rows; 0 if they are the same.
    float inverseDistance(int axis, int from, int to) const {
        const int samples = fine(axis, to) - fine(axis, from);
        return samples == 0 ? 0 : static_cast<float>(1 / (samples * map.spacing[axis]));
    }

    float gradientAvoidingVoids(IVec2 sample, int axis) const {
        const auto neighbour = [&](int step) {
            IVec2 next = sample;
            next[axis] += step;
            return missing[offsetOf(next - rect.corner, rect.size.x)] ? sample : next;
        };
        const IVec2 from = neighbour(-1);
        const IVec2 to = neighbour(1);
        return ((*this)[to] - (*this)[from]) * inverseDistance(axis, from[axis], to[axis]);
    }
};

void repeatEdges(std::span<float> values, IVec2 filled, IVec2 size) {
    for (int y = 0; y < size.y; ++y) {
        float* row = &values[offsetOf({0, y}, size.x)];
        if (y < filled.y)
            std::fill(row + filled.x, row + size.x, row[filled.x - 1]);
        else
            std::copy_n(row - size.x, size.x, row);
    }
}

} // namespace

Gradients readGradients(const HeightMapData& map, int level, const Rect& rect, Scratch& scratch) {
    const Rect inside = intersection(rect, {IVec2(0), map.heights.levels().sizeAt(level)});
    assert(inside.corner == rect.corner && !isEmpty(inside));
    const Rect padded{inside.corner - 1, inside.size + 2};
    const Neighbourhood around{map, level, padded, scratch.take<float>(area(padded.size)),
                               scratch.take<bool>(area(padded.size))};
    map.heights.read(level, padded, around.heights);

    const Gradients result{scratch.take<float>(area(rect.size)),
                           scratch.take<float>(area(rect.size))};
    if (!map.missing.empty() && map.missing.read(level, padded, around.missing)) {
        forEachIn(inside, [&](IVec2 sample) {
            const std::size_t index = offsetOf(sample - rect.corner, rect.size.x);
            result.x[index] = around.gradientAvoidingVoids(sample, 0);
            result.z[index] = around.gradientAvoidingVoids(sample, 1);
        });
    } else {
        float* perColumn = scratch.take<float>(static_cast<std::size_t>(inside.size.x)).data();
        for (int x = 0; x < inside.size.x; ++x)
            perColumn[x] = around.inverseDistance(0, rect.corner.x + x - 1, rect.corner.x + x + 1);
        for (int y = 0; y < inside.size.y; ++y) {
            const IVec2 first = rect.corner + IVec2(0, y);
            const float perRow = around.inverseDistance(1, first.y - 1, first.y + 1);
            const float* center = &around[first];
            float* alongX = &result.x[offsetOf({0, y}, rect.size.x)];
            float* alongZ = &result.z[offsetOf({0, y}, rect.size.x)];
            for (int x = 0; x < inside.size.x; ++x) {
                alongX[x] = (center[x + 1] - center[x - 1]) * perColumn[x];
                alongZ[x] = (center[x + padded.size.x] - center[x - padded.size.x]) * perRow;
            }
        }
    }
    repeatEdges(result.x, inside.size, rect.size);
    repeatEdges(result.z, inside.size, rect.size);
    return result;
}

} // namespace talus
