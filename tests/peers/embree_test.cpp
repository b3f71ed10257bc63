#include "peers/embree_scene.h"
#include "peers/exact_hit.h"
#include "peers/ray_sets.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace talus::test {
namespace {

struct Tolerance {
    double distance;
    double normal;
};

bool agree(const Hit& hit, const std::optional<ExactHit>& other, const Tolerance& tolerance) {
    if (!other)
        return hit.status == QueryStatus::Miss;
    return hit && std::abs(hit.distance - other->distance) <= tolerance.distance &&
           glm::distance(hit.normal, other->normal) <= tolerance.normal;
}

bool areIdentical(const Hit& a, const Hit& b) {
    return a.status == b.status && a.distance == b.distance && a.position == b.position &&
           a.normal == b.normal && a.face == b.face;
}

std::optional<ExactHit> embreesHit(const EmbreeScene& scene, const Ray& ray) {
    RTCRayHit query = FloatRay(ray).query();
    scene.intersect(query);
    if (!isHit(query))
        return std::nullopt;
    const DVec3 normal = glm::normalize(DVec3(query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z));
    return ExactHit{query.ray.tfar, normal.y > 0 ? normal : -normal};
}

/// One map, in Talus and in Embree.
class Comparison {
public:
    explicit Comparison(Elevation elevation)
        : elevation_(std::move(elevation)), terrain_(elevation_.terrain()), embree_(elevation_) {}

    void expectAgreement(RaySet* makeRays, std::size_t count) const {
        const std::vector<Ray> rays = makeRays(terrain_, elevation_.width(), count);
        std::vector<Hit> hits(count);
        std::vector<QueryStatus> statuses(count);
        raycast(terrain_, rays, hits);
        raycastAny(terrain_, rays, statuses);

        std::size_t disputed = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Ray& ray = rays[i];
            const Hit hit = raycast(terrain_, ray);
            ASSERT_TRUE(areIdentical(hits[i], hit)) << "ray " << i << ", in a batch";
            ASSERT_EQ(raycastAny(terrain_, ray), hit.status) << "ray " << i;
            ASSERT_EQ(statuses[i], hit.status) << "ray " << i << ", in a batch";
            if (!embreeAgrees(ray, hit)) {
                ++disputed;
                ASSERT_TRUE(doublesAgree(ray, hit)) << "ray " << i << ", at " << hit.distance;
            }
        }
        // More would mean that Embree has other triangles, and so confirms nothing.
        EXPECT_LT(disputed, count / 100);
    }

private:
    /// Within what floats can hold of the map's coordinates.
    bool embreeAgrees(const Ray& ray, const Hit& hit) const {
        return agree(hit, embreesHit(embree_, ray), {2e-6 * elevation_.width(), 1e-4});
    }

    /// Floats take a few rays past the wrong side of a ridge or an edge.
    bool doublesAgree(const Ray& ray, const Hit& hit) const {
        return agree(hit, exactHit(elevation_, ray), {1e-6, 1e-9});
    }

    Elevation elevation_;
    Terrain terrain_;
    EmbreeScene embree_;
};

void expectHalfAMillionRaysToAgree(Elevation (*load)()) {
    if (!hasRealElevation())
        GTEST_SKIP() << "TALUS_TEST_DATA is not set";
    const Comparison comparison(load());
    comparison.expectAgreement(pickingRays, 225'000);
    comparison.expectAgreement(sightRays, 225'000);
    comparison.expectAgreement(verticalRays, 50'000);
}

TEST(Embree, AgreesOnHalfAMillionRaysOverPugetSound) {
    expectHalfAMillionRaysToAgree(pugetSound);
}

TEST(Embree, AgreesOnHalfAMillionRaysOverMountFuji) {
    expectHalfAMillionRaysToAgree(mountFuji);
}

} // namespace
} // namespace talus::test
