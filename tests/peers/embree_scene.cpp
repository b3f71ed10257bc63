#include "peers/embree_scene.h"

#include "common/failure.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace talus::test {
namespace {

template <class Element>
Element* addBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, std::size_t count) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Element), count);
    if (buffer == nullptr)
        throw examples::Failure("Embree could not make a buffer");
    return static_cast<Element*>(buffer);
}

bool countBytes(void* total, ssize_t change, bool) {
    *static_cast<std::atomic<std::ptrdiff_t>*>(total) += change;
    return true;
}

} // namespace

FloatRay::FloatRay(const Ray& ray)
    : origin(ray.origin),
      direction(glm::normalize(ray.direction)),
      maxDistance(static_cast<float>(ray.maxDistance)) {}

EmbreeScene::EmbreeScene(RTCSceneFlags flags)
    : device_(rtcNewDevice("threads=1"), rtcReleaseDevice),
      scene_(rtcNewScene(device_.get()), rtcReleaseScene) {
    rtcSetDeviceMemoryMonitorFunction(device_.get(), countBytes, &bytes_);
    rtcSetSceneFlags(scene_.get(), flags);
}

EmbreeScene::EmbreeScene(const Elevation& elevation, RTCSceneFlags flags) : EmbreeScene(flags) {
    RTCGeometry grid = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_GRID);
    const auto side = static_cast<unsigned short>(elevation.side);
    *addBuffer<RTCGrid>(grid, RTC_BUFFER_TYPE_GRID, RTC_FORMAT_GRID, 1) = {0, side, side, side};

    // Embree splits its cells the other way, so each row goes in backwards.
    Vec3* vertex =
        addBuffer<Vec3>(grid, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, elevation.samples.size());
    for (int row = 0; row < side; ++row)
        for (int column = side - 1; column >= 0; --column)
            *vertex++ = elevation.vertex(column, row);
    build(grid);
}

EmbreeScene::EmbreeScene(const TriangleMesh& mesh) : EmbreeScene(RTC_SCENE_FLAG_NONE) {
    const TriangleMeshDesc& desc = mesh.desc();
    RTCGeometry triangles = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
    std::ranges::transform(desc.positions,
                           addBuffer<Vec3>(triangles, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3,
                                           desc.positions.size()),
                           [&](const Vec3& position) { return desc.origin + DVec3(position); });
    std::ranges::transform(desc.faces,
                           addBuffer<decltype(Face::vertices)>(triangles, RTC_BUFFER_TYPE_INDEX,
                                                               RTC_FORMAT_UINT3, desc.faces.size()),
                           &Face::vertices);
    // This allows spatial splits, which Embree has for triangles but not for grids.
    rtcSetSceneBuildQuality(scene_.get(), RTC_BUILD_QUALITY_HIGH);
    build(triangles);
}

void EmbreeScene::build(RTCGeometry geometry) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene_.get());
    if (const RTCError error = rtcGetDeviceError(device_.get()); error != RTC_ERROR_NONE)
        throw examples::Failure("Embree failed with error " + std::to_string(error));
}

} // namespace talus::test
