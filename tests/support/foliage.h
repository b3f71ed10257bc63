#pragma once

// Foliage layers that need no mesh, and their instances as plain lists.

#include "support/fields.h"

#include <talus/scatter.h>

#include <algorithm>

namespace talus::test {

using Instances = std::vector<FoliageInstance>;

inline constexpr Box everywhere{DVec3(-HUGE_VAL), DVec3(HUGE_VAL)};

inline FoliageLayer listedFoliage(float density) {
    return {.density = density, .drawn = false};
}

/// Ordered by id.
inline Instances instancesOf(const Terrain& terrain, FoliageId layer,
                             const Box& area = everywhere) {
    Instances instances;
    unwrap(scatter(terrain, layer, area, instances, Loading::Wait));
    std::ranges::sort(instances, {}, &FoliageInstance::id);
    return instances;
}

/// Those of the first list that the second does not have alike. Both are ordered by id.
inline Instances onlyIn(const Instances& these, const Instances& those) {
    Instances rest;
    for (const FoliageInstance& one : these) {
        const auto twin = std::ranges::lower_bound(those, one.id, {}, &FoliageInstance::id);
        if (twin == those.end() || *twin != one)
            rest.push_back(one);
    }
    return rest;
}

template <class Test>
Instances those(Instances instances, const Test& test) {
    std::erase_if(instances, [&](const FoliageInstance& one) { return !test(one.position); });
    return instances;
}

} // namespace talus::test
