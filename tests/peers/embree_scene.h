#pragma once

#include "peers/elevation.h"

#include <talus/triangle_mesh.h>

#include <embree3/rtcore.h>

#include <atomic>

namespace talus::test {

/// A ray in Embree's precision.
struct FloatRay {
    Vec3 origin;
    Vec3 direction; ///< A unit vector, so that hits are in metres.
    float maxDistance;

    explicit FloatRay(const Ray& ray);

    /// The form that Embree fills in.
    RTCRayHit query() const {
        return {.ray = {.org_x = origin.x,
                        .org_y = origin.y,
                        .org_z = origin.z,
                        .dir_x = direction.x,
                        .dir_y = direction.y,
                        .dir_z = direction.z,
                        .tfar = maxDistance,
                        .mask = ~0U},
                .hit = {.geomID = RTC_INVALID_GEOMETRY_ID}};
    }
};

inline bool isHit(const RTCRayHit& query) {
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}

/// The same triangles as Talus has, in an Embree device of their own that builds on one thread.
class EmbreeScene {
public:
    /// As one grid geometry.
    explicit EmbreeScene(const Elevation& elevation, RTCSceneFlags flags = RTC_SCENE_FLAG_NONE);
    explicit EmbreeScene(const TriangleMesh& mesh);

    /// What the device holds: the vertices and the hierarchy.
    std::size_t bytes() const { return static_cast<std::size_t>(bytes_.load()); }

    void intersect(RTCRayHit& query) const {
        RTCIntersectContext context = incoherent();
        rtcIntersect1(scene_.get(), &context, &query);
    }

    void intersect(std::span<RTCRayHit> stream) const {
        RTCIntersectContext context = incoherent();
        rtcIntersect1M(scene_.get(), &context, stream.data(), static_cast<unsigned>(stream.size()),
                       sizeof(RTCRayHit));
    }

    bool isOccluded(RTCRay ray) const {
        RTCIntersectContext context = incoherent();
        rtcOccluded1(scene_.get(), &context, &ray);
        return ray.tfar < 0;
    }

private:
    explicit EmbreeScene(RTCSceneFlags flags);

    /// Takes over `geometry`.
    void build(RTCGeometry geometry);

    static RTCIntersectContext incoherent() {
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        return context;
    }

    std::atomic<std::ptrdiff_t> bytes_ = 0;
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_;
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
};

} // namespace talus::test
