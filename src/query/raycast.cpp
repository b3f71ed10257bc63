// Rays against a set of terrains, singly and in batches. An answer is a Hit where the nearest is
// wanted, and a QueryStatus where any will do. It is improved from terrain to terrain.

#include "query/checked_ray.h"
#include "query/mesh_queries.h"
#include "query/quick_path.h"
#include "query/ray_walk.h"
#include "query/terrain_set.h"

namespace talus {
namespace {

/// What is left to search of a ray.
std::optional<Ray> remainderOf(const Ray& given, const Hit& soFar) {
    return checked({given.origin, given.direction,
                    soFar.status != QueryStatus::Miss ? soFar.distance : given.maxDistance});
}

std::optional<Ray> remainderOf(const Ray& given, QueryStatus soFar) {
    return soFar == QueryStatus::Hit ? std::nullopt : checked(given);
}

bool isNearer(double distance, const Hit& soFar) {
    return soFar.status == QueryStatus::Miss || distance < soFar.distance;
}

struct HeightMapTarget {
    const TerrainState& terrain;
    TerrainIndex index;
    Loading loading;

    TALUS_ALWAYS_INLINE Hit hitAt(const SurfacePoint& point, const DVec3& position,
                                  double distance) const {
        return {.status = QueryStatus::Hit,
                .distance = distance,
                .position = position,
                .normal = terrain.grid.normalFor(point.rise()),
                .face = point.face(index)};
    }

    static void record(const Hit& hit, Hit& answer) {
        if (hit && isNearer(hit.distance, answer))
            answer = hit;
    }

    static void record(const Hit& hit, QueryStatus& answer) { answer = hit ? hit.status : answer; }

    static void recordNotLoaded(double distance, Hit& answer) {
        if (isNearer(distance, answer))
            answer = {.status = QueryStatus::NotLoaded, .distance = distance};
    }

    static void recordNotLoaded(double /*distance*/, QueryStatus& answer) {
        answer = answer == QueryStatus::Hit ? answer : QueryStatus::NotLoaded;
    }

    /// A vertical ray can meet an upright map in only one place.
    Hit verticalHit(const SurfacePoint& point, const Ray& ray) const {
        const GridPlacement& grid = terrain.grid;
        const double from = grid.heightOf(ray.origin);
        const double way = grid.heightOf(ray.direction);
        if (way == 0 || !std::isfinite(way) || !std::isfinite(from))
            return {};
        const double height = grid.toWorldHeight(point.height());
        double distance = way > 0 ? height - from : from - height;
        if (!(distance > 0 && distance <= ray.maxDistance)) [[unlikely]] {
            const double rounding =
                0x1p-44 * (std::abs(from) + std::abs(distance) + std::abs(grid.baseHeight));
            if (!(ray.maxDistance >= 0 && distance >= -rounding &&
                  distance <= ray.maxDistance + rounding))
                return {};
            distance = distance > 0 ? ray.maxDistance : 0;
        }
        return hitAt(point, grid.withHeight(ray.origin, height), distance);
    }

    /// For such a ray. False if that place is not loaded: a walk can tell whether it comes near.
    template <class Answer>
    bool lookUp(const Ray& ray, Answer& answer) const {
        Fetcher fetcher(loading);
        if (const std::optional<SurfacePoint> point =
                surfaceAt(terrain, terrain.grid.under(ray.origin), fetcher))
            record(verticalHit(*point, ray), answer);
        return !fetcher.missedAny();
    }

    /// False if the ray is settled without a walk.
    template <class Answer>
    TALUS_ALWAYS_INLINE bool begin(const Ray& given, RayWalk& walk, Answer& answer) const {
        if (terrain.grid.upright && terrain.grid.flatten(given.direction) == DVec2(0) &&
            lookUp(given, answer))
            return false;
        // `surelyHits` will end by asking whether the ray starts above the ground.
        if constexpr (std::is_same_v<Answer, QueryStatus>)
            prefetchUnder(terrain, given.origin);
        const std::optional<Ray> ray = remainderOf(given, answer);
        if (!ray || !walk.aim(terrain, ray->origin, ray->direction, 0, ray->maxDistance))
            return false;
        if constexpr (std::is_same_v<Answer, QueryStatus>) {
            if (!terrain.isShapeStreamed() && walk.surelyHits()) {
                answer = QueryStatus::Hit;
                return false;
            }
        }
        return true;
    }

    template <class Answer>
    void end(const Ray& ray, const RayWalk& walk, Answer& answer) const {
        if (const std::optional<SurfacePoint>& point = walk.hit()) {
            const DVec3 inGrid(point->place().x, point->height(), point->place().y);
            record(hitAt(*point, terrain.grid.toWorld(inGrid),
                         std::min(walk.distance(), ray.maxDistance)),
                   answer);
        }
    }
};

template <class Answer>
void cast(const TerrainState& terrain, TerrainIndex index, Loading loading, const Ray& ray,
          Answer& answer) {
    const HeightMapTarget target{terrain, index, loading};
    if (RayWalk walk; target.begin(ray, walk, answer)) {
        Fetcher fetcher(loading);
        walk.finish(fetcher);
        if (fetcher.missedAny())
            target.recordNotLoaded(walk.distance(), answer);
        target.end(ray, walk, answer);
    }
}

void cast(const MeshTerrainState& terrain, TerrainIndex index, Loading /*loading*/,
          const Ray& given, Hit& answer) {
    const std::optional<Ray> ray = remainderOf(given, answer);
    const Hit hit = ray ? castRay(terrain, *ray) : Hit{};
    if (hit && isNearer(hit.distance, answer)) {
        answer = hit;
        answer.face.terrain = index;
    }
}

void cast(const MeshTerrainState& terrain, TerrainIndex /*index*/, Loading /*loading*/,
          const Ray& given, QueryStatus& answer) {
    if (const std::optional<Ray> ray = remainderOf(given, answer); ray && isBlocked(terrain, *ray))
        answer = QueryStatus::Hit;
}

/// Steps a few rays in turn, so that each finds its memory ready.
template <class Answer>
void castInterleaved(const HeightMapTarget& target, std::span<const Ray> rays,
                     std::span<Answer> answers) {
    struct Lane {
        RayWalk walk;
        std::size_t ray;
    };
    std::size_t next = 0;
    const auto beginNext = [&](Lane& lane) {
        while (next < rays.size()) {
            lane.ray = next++;
            if (target.begin(rays[lane.ray], lane.walk, answers[lane.ray])) {
                lane.walk.beginSteps();
                return true;
            }
        }
        return false;
    };

    std::array<Lane, 8> lanes;
    std::size_t busy = 0;
    while (busy < lanes.size() && beginNext(lanes[busy]))
        ++busy;
    while (busy > 0) {
        for (std::size_t i = 0; i < busy; ++i) {
            Lane& lane = lanes[i];
            if (lane.walk.step())
                continue;
            target.end(rays[lane.ray], lane.walk, answers[lane.ray]);
            if (!beginNext(lane))
                lane = lanes[--busy];
        }
    }
}

template <class State, class Answer>
void castAll(const State& terrain, TerrainIndex index, Loading loading, std::span<const Ray> rays,
             std::span<Answer> answers) {
    if constexpr (std::is_same_v<State, TerrainState>)
        if (!terrain.isShapeStreamed())
            return castInterleaved({terrain, index, loading}, rays, answers);
    for (std::size_t i = 0; i < rays.size(); ++i)
        cast(terrain, index, loading, rays[i], answers[i]);
}

template <class Answer>
void search(const TerrainSet& set, const Ray& ray, Answer& answer) {
    forEachTerrain(set, [&](const auto& terrain, TerrainIndex index) {
        cast(terrain, index, set.loading, ray, answer);
    });
}

template <class Answer>
void search(const TerrainSet& set, std::span<const Ray> rays, std::span<Answer> answers,
            const Answer& miss) {
    assert(answers.size() >= rays.size());
    std::fill_n(answers.begin(), rays.size(), miss);
    forEachTerrain(set, [&](const auto& terrain, TerrainIndex index) {
        castAll(terrain, index, set.loading, rays, answers);
    });
}

TALUS_OUT_OF_LINE Hit nearestHit(const TerrainSet& set, const Ray& ray) {
    Hit hit;
    search(set, ray, hit);
    return hit;
}

} // namespace

TALUS_QUICK_PATH Hit raycast(const TerrainSet& set, const Ray& ray) {
    const TerrainState* terrain = soleUprightMap(set);
    if (terrain == nullptr || terrain->grid.flatten(ray.direction) != DVec2(0))
        return nearestHit(set, ray);
    const DVec2 place = terrain->grid.under(ray.origin);
    const TileRef tile = plainTileAt(*terrain, place);
    if (!tile)
        return nearestHit(set, ray);
    return HeightMapTarget{*terrain, {}, set.loading}.verticalHit(surfaceIn(tile, *terrain, place),
                                                                  ray);
}

void raycast(const TerrainSet& set, std::span<const Ray> rays, std::span<Hit> hits) {
    search(set, rays, hits, Hit{});
}

QueryStatus raycastAny(const TerrainSet& set, const Ray& ray) {
    QueryStatus status = QueryStatus::Miss;
    search(set, ray, status);
    return status;
}

void raycastAny(const TerrainSet& set, std::span<const Ray> rays, std::span<QueryStatus> statuses) {
    search(set, rays, statuses, QueryStatus::Miss);
}

} // namespace talus
