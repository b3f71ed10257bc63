#include "benchmarks/peers.h"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace talus::bench {
namespace {

/// The part of a ray that Bullet is given, in the shape's own space.
struct Segment {
    btVector3 from;
    btVector3 to;
    double start; ///< Metres along the ray.
    double length;
};

class NearestTriangle final : public btTriangleRaycastCallback {
public:
    using btTriangleRaycastCallback::btTriangleRaycastCallback;

    btScalar reportHit(const btVector3&, btScalar fraction, int, int) override { return fraction; }
};

/// The shape is asked directly, which saves Bullet its world and its broad phase.
class HeightField {
public:
    explicit HeightField(const Elevation& elevation)
        : samples_(signedSamples(elevation)),
          middle_(32768 * elevation.metersPerUnit()),
          halfSize_(elevation.width() / 2, middle_ + 1, elevation.width() / 2),
          shape_(elevation.side, elevation.side, samples_.data(),
                 static_cast<btScalar>(elevation.metersPerUnit()), static_cast<btScalar>(-middle_),
                 static_cast<btScalar>(middle_), /*upAxis=*/1, /*flipQuadEdges=*/true) {
        shape_.setLocalScaling(toBullet({elevation.spacing, 1, elevation.spacing}));
        shape_.buildAccelerator();
    }

    /// Bullet walks all of a segment, even outside the map, so it gets only what is in the box.
    Segment clip(const Ray& ray) const {
        const DVec3 origin = ray.origin - DVec3(0, middle_, 0);
        const DVec3 direction = glm::normalize(ray.direction);
        double enter = 0;
        double leave = ray.maxDistance;
        for (int axis = 0; axis < 3; ++axis) {
            const double low = (-halfSize_[axis] - origin[axis]) / direction[axis];
            const double high = (halfSize_[axis] - origin[axis]) / direction[axis];
            enter = std::max(enter, std::min(low, high));
            leave = std::min(leave, std::max(low, high));
        }
        return {toBullet(origin + enter * direction), toBullet(origin + leave * direction), enter,
                leave - enter};
    }

    double cast(const Segment& segment) const {
        NearestTriangle nearest(segment.from, segment.to);
        shape_.performRaycast(&nearest, segment.from, segment.to);
        return nearest.m_hitFraction < 1 ? segment.start + nearest.m_hitFraction * segment.length
                                         : missed;
    }

private:
    static std::vector<short> signedSamples(const Elevation& elevation) {
        std::vector<short> samples(elevation.samples.size());
        std::ranges::transform(elevation.samples, samples.begin(),
                               [](int sample) { return static_cast<short>(sample - 32768); });
        return samples;
    }

    static btVector3 toBullet(const DVec3& vector) {
        const glm::vec<3, btScalar> rounded(vector);
        return {rounded.x, rounded.y, rounded.z};
    }

    std::vector<short> samples_;
    double middle_; ///< The height on which the shape is centred.
    DVec3 halfSize_;
    btHeightfieldTerrainShape shape_;
};

} // namespace

Pass bulletRays(const Elevation& elevation, std::span<const Ray> rays) {
    const auto field = std::make_shared<const HeightField>(elevation);
    std::vector<Segment> segments;
    for (const Ray& ray : rays)
        segments.push_back(field->clip(ray));
    return [field, segments = std::move(segments)](std::span<double> answers) {
        std::ranges::transform(segments, answers.begin(),
                               [&](const Segment& segment) { return field->cast(segment); });
    };
}

} // namespace talus::bench
