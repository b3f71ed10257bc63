#include "benchmarks/peers.h"
#include "peers/embree_scene.h"

#include <algorithm>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace talus::bench {
namespace {

using test::FloatRay;

/// Runs `work` with denormals flushed to zero, as Embree's manual advises.
template <class Work>
void withoutDenormals(const Work& work) {
#ifdef __SSE2__
    constexpr unsigned denormalsAreZero = 0x40;
    const unsigned before = _mm_getcsr();
    _mm_setcsr(before | _MM_FLUSH_ZERO_ON | denormalsAreZero);
    work();
    _mm_setcsr(before);
#else
    work();
#endif
}

double distanceOf(const RTCRayHit& query) {
    return test::isHit(query) ? query.ray.tfar : missed;
}

class EmbreePeer final : public RayPeer {
public:
    EmbreePeer(const Elevation& elevation, RTCSceneFlags flags) : scene_(elevation, flags) {}
    explicit EmbreePeer(const TriangleMesh& mesh) : scene_(mesh) {}

    Pass pass(std::span<const Ray> rays, RayQuery query) const override {
        const auto cast = query == RayQuery::Nearest ? &EmbreePeer::castEach
                          : query == RayQuery::Any   ? &EmbreePeer::castAny
                                                     : &EmbreePeer::castStreams;
        return [this, cast, floatRays = std::vector<FloatRay>(rays.begin(), rays.end())](
                   std::span<double> answers) {
            withoutDenormals([&] { (this->*cast)(floatRays, answers); });
        };
    }

    std::size_t bytes() const override { return scene_.bytes(); }

private:
    void castEach(std::span<const FloatRay> rays, std::span<double> answers) const {
        std::ranges::transform(rays, answers.begin(), [&](const FloatRay& ray) {
            RTCRayHit query = ray.query();
            scene_.intersect(query);
            return distanceOf(query);
        });
    }

    void castStreams(std::span<const FloatRay> rays, std::span<double> answers) const {
        std::array<RTCRayHit, batchSize> queries;
        for (std::size_t first = 0; first < rays.size(); first += batchSize) {
            const std::span stream(queries.data(), std::min(batchSize, rays.size() - first));
            std::ranges::transform(rays.subspan(first, stream.size()), stream.begin(),
                                   &FloatRay::query);
            scene_.intersect(stream);
            std::ranges::transform(stream, &answers[first], distanceOf);
        }
    }

    void castAny(std::span<const FloatRay> rays, std::span<double> answers) const {
        std::ranges::transform(rays, answers.begin(), [&](const FloatRay& ray) {
            return scene_.isOccluded(ray.query().ray) ? 0 : missed;
        });
    }

    test::EmbreeScene scene_;
};

} // namespace

std::unique_ptr<RayPeer> embreeGrid(const Elevation& elevation, GridLayout layout) {
    return std::make_unique<EmbreePeer>(
        elevation, layout == GridLayout::Compact ? RTC_SCENE_FLAG_COMPACT : RTC_SCENE_FLAG_NONE);
}

std::unique_ptr<RayPeer> embreeTriangles(const TriangleMesh& mesh) {
    return std::make_unique<EmbreePeer>(mesh);
}

} // namespace talus::bench
