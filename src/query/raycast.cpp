// Rays against a set of terrains, singly and in batches.

#include "query/checked_ray.h"
#include "query/mesh_queries.h"
#include "query/ray_walk.h"
#include "query/terrain_set.h"

namespace talus {
namespace {

/// The search for the nearest hit, from terrain to terrain.
struct Nearest {
    using Answer = Hit;
    static constexpr bool anyWillDo = false;

    /// What is left to search of a ray.
    static std::optional<Ray> remainder(const Ray& given, const Hit& soFar) {
        std::optional<Ray> ray = checked(given);
        if (ray && soFar)
            ray->maxDistance = soFar.distance;
        return ray;
    }

    static void take(const TerrainState& terrain, TerrainIndex index, const SurfacePoint& point,
                     const Ray& ray, double distance, Hit& soFar) {
        if (soFar && soFar.distance <= distance)
            return;
        soFar.status = QueryStatus::Hit;
        soFar.distance = std::min(distance, ray.maxDistance);
        soFar.position = terrain.grid.toWorld({point.place().x, point.height(), point.place().y});
        soFar.normal = terrain.grid.normalFor(point.triangle.rise);
        soFar.face = point.face();
        soFar.face.terrain = index;
    }

    static void cast(const MeshTerrainState& terrain, TerrainIndex index, const Ray& ray,
                     Hit& soFar) {
        if (const Hit hit = castRay(terrain, ray);
            hit && (!soFar || hit.distance < soFar.distance)) {
            soFar = hit;
            soFar.face.terrain = index;
        }
    }

    static void clear(Hit& hit) { hit = {}; }
};

/// The search for any hit.
struct Any {
    using Answer = QueryStatus;
    static constexpr bool anyWillDo = true;

    static std::optional<Ray> remainder(const Ray& given, QueryStatus soFar) {
        return soFar == QueryStatus::Hit ? std::nullopt : checked(given);
    }

    static void take(const TerrainState& /*terrain*/, TerrainIndex /*index*/,
                     const SurfacePoint& /*point*/, const Ray& /*ray*/, double /*distance*/,
                     QueryStatus& soFar) {
        soFar = QueryStatus::Hit;
    }

    static void cast(const MeshTerrainState& terrain, TerrainIndex /*index*/, const Ray& ray,
                     QueryStatus& soFar) {
        if (isBlocked(terrain, ray))
            soFar = QueryStatus::Hit;
    }

    static void clear(QueryStatus& status) { status = QueryStatus::Miss; }
};

/// One ray at a time on its way over one height map.
template <class Search>
class Cast {
public:
    using Answer = typename Search::Answer;

    Cast(const TerrainState& terrain, TerrainIndex index)
        : terrain_(terrain), index_(index), walk_(terrain) {}

    /// False if the ray is settled without a walk.
    bool begin(const Ray& given, Answer& answer) {
        const std::optional<Ray> ray = Search::remainder(given, answer);
        if (!ray)
            return false;
        ray_ = *ray;
        answer_ = &answer;
        if (terrain_.grid.upright && terrain_.grid.flatten(ray_.direction) == DVec2(0)) {
            lookUp();
            return false;
        }
        if (!walk_.aim(ray_.origin, ray_.direction, 0, ray_.maxDistance))
            return false;
        if constexpr (Search::anyWillDo) {
            if (walk_.surelyHits()) {
                answer = QueryStatus::Hit;
                return false;
            }
        }
        return true;
    }

    RayWalk& walk() { return walk_; }

    void end() {
        if (walk_.hit())
            Search::take(terrain_, index_, *walk_.hit(), ray_, walk_.distance(), *answer_);
    }

private:
    /// A vertical ray can meet the ground in only one place.
    void lookUp() {
        const GridPlacement& grid = terrain_.grid;
        const std::optional<SurfacePoint> point = surfaceAt(terrain_, grid.under(ray_.origin));
        if (!point)
            return;
        const double height = grid.toWorldHeight(point->height());
        const double distance =
            (height - grid.heightOf(ray_.origin)) * grid.heightOf(ray_.direction);
        const double rounding = 0x1p-44 * (std::abs(height) + std::abs(grid.baseHeight));
        if (distance >= -rounding && distance <= ray_.maxDistance + rounding)
            Search::take(terrain_, index_, *point, ray_, std::max(0.0, distance), *answer_);
    }

    const TerrainState& terrain_;
    TerrainIndex index_;
    RayWalk walk_;
    Ray ray_;
    Answer* answer_ = nullptr;
};

template <class Search>
void castOne(const TerrainState& terrain, TerrainIndex index, const Ray& ray,
             typename Search::Answer& answer) {
    if (Cast<Search> cast(terrain, index); cast.begin(ray, answer)) {
        cast.walk().finish();
        cast.end();
    }
}

template <class Search>
void castOne(const MeshTerrainState& terrain, TerrainIndex index, const Ray& given,
             typename Search::Answer& answer) {
    if (const std::optional<Ray> ray = Search::remainder(given, answer))
        Search::cast(terrain, index, *ray, answer);
}

/// Steps a few rays in turn, so that each finds its memory ready.
template <class Search>
void castMany(const TerrainState& terrain, TerrainIndex index, std::span<const Ray> rays,
              std::span<typename Search::Answer> answers) {
    const Cast<Search> idle(terrain, index);
    std::array casts{idle, idle, idle, idle};
    std::size_t next = 0;
    const auto beginNext = [&](Cast<Search>& cast) {
        for (; next < rays.size(); ++next) {
            if (cast.begin(rays[next], answers[next])) {
                ++next;
                return true;
            }
        }
        return false;
    };

    std::array<Cast<Search>*, casts.size()> busy{};
    std::size_t count = 0;
    for (; count < casts.size() && beginNext(casts[count]); ++count)
        busy[count] = &casts[count];
    while (count > 0) {
        for (std::size_t i = 0; i < count; ++i) {
            if (busy[i]->walk().step())
                continue;
            busy[i]->end();
            if (!beginNext(*busy[i]))
                busy[i] = busy[--count];
        }
    }
}

template <class Search>
void castMany(const MeshTerrainState& terrain, TerrainIndex index, std::span<const Ray> rays,
              std::span<typename Search::Answer> answers) {
    for (std::size_t i = 0; i < rays.size(); ++i)
        castOne<Search>(terrain, index, rays[i], answers[i]);
}

template <class Search>
typename Search::Answer search(const TerrainSet& set, const Ray& ray) {
    typename Search::Answer answer;
    Search::clear(answer);
    forEachTerrain(set, [&](const auto& terrain, TerrainIndex index) {
        castOne<Search>(terrain, index, ray, answer);
    });
    return answer;
}

template <class Search>
void search(const TerrainSet& set, std::span<const Ray> rays,
            std::span<typename Search::Answer> answers) {
    assert(answers.size() >= rays.size());
    std::ranges::for_each(answers.first(rays.size()), Search::clear);
    forEachTerrain(set, [&](const auto& terrain, TerrainIndex index) {
        castMany<Search>(terrain, index, rays, answers);
    });
}

} // namespace

Hit raycast(const TerrainSet& set, const Ray& ray) {
    return search<Nearest>(set, ray);
}

void raycast(const TerrainSet& set, std::span<const Ray> rays, std::span<Hit> hits) {
    search<Nearest>(set, rays, hits);
}

QueryStatus raycastAny(const TerrainSet& set, const Ray& ray) {
    return search<Any>(set, ray);
}

void raycastAny(const TerrainSet& set, std::span<const Ray> rays, std::span<QueryStatus> statuses) {
    search<Any>(set, rays, statuses);
}

} // namespace talus
