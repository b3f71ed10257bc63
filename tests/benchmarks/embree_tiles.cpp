// Embree as it is set up for ground that changes: a scene for each tile, under a dynamic one.

#include "benchmarks/peers.h"
#include "peers/embree_scene.h"

#include <glm/common.hpp>

namespace talus::bench {
namespace {

constexpr int tileCells = 64;
constexpr unsigned short tileSide = tileCells + 1;

class EmbreeTiles final : public EditPeer {
public:
    explicit EmbreeTiles(const Elevation& elevation) : across_((elevation.side - 1) / tileCells) {
        rtcSetSceneFlags(top_.get(), RTC_SCENE_FLAG_DYNAMIC);
        rtcSetSceneBuildQuality(top_.get(), RTC_BUILD_QUALITY_LOW);
        for (int index = 0; index < across_ * across_; ++index)
            addTile(elevation, IVec2(index % across_, index / across_) * tileCells);
        rtcCommitScene(top_.get());
    }

    void write(const Rect& samples, std::span<const float> heights) override {
        const IVec2 end = samples.corner + samples.size;
        const IVec2 first = glm::max(samples.corner - 1, 0) / tileCells;
        const IVec2 last = glm::min((end - 1) / tileCells, across_ - 1);
        for (IVec2 at = first; at.y <= last.y; ++at.y) {
            for (at.x = first.x; at.x <= last.x; ++at.x) {
                const Tile& tile = tiles_[at.y * across_ + at.x];
                const IVec2 from = glm::max(samples.corner, at * tileCells);
                const IVec2 to = glm::min(end, at * tileCells + int{tileSide});
                for (IVec2 sample = from; sample.y < to.y; ++sample.y)
                    for (sample.x = from.x; sample.x < to.x; ++sample.x)
                        tile.vertex(sample - at * tileCells).y =
                            heights[(sample.y - samples.corner.y) * samples.size.x + sample.x -
                                    samples.corner.x];
                tile.commit();
            }
        }
        rtcCommitScene(top_.get());
    }

    double heightAt(const DVec3& point) const override {
        constexpr double above = 1000;
        RTCRayHit query = test::FloatRay({{point.x, above, point.z}, {0, -1, 0}}).query();
        RTCIntersectContext context;
        rtcInitIntersectContext(&context);
        rtcIntersect1(top_.get(), &context, &query);
        return above - query.ray.tfar;
    }

private:
    /// The scenes above them keep these alive.
    struct Tile {
        RTCGeometry grid;
        RTCScene scene;
        RTCGeometry instance;
        Vec3* vertices;

        /// Embree splits its cells the other way, so each row lies backwards.
        Vec3& vertex(IVec2 sample) const {
            return vertices[sample.y * tileSide + tileCells - sample.x];
        }

        void commit() const {
            rtcUpdateGeometryBuffer(grid, RTC_BUFFER_TYPE_VERTEX, 0);
            rtcCommitGeometry(grid);
            rtcCommitScene(scene);
            rtcCommitGeometry(instance);
        }
    };

    void addTile(const Elevation& elevation, IVec2 corner) {
        Tile tile{rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_GRID), rtcNewScene(device_.get()),
                  rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE), nullptr};
        *static_cast<RTCGrid*>(rtcSetNewGeometryBuffer(tile.grid, RTC_BUFFER_TYPE_GRID, 0,
                                                       RTC_FORMAT_GRID, sizeof(RTCGrid),
                                                       1)) = {0, tileSide, tileSide, tileSide};
        tile.vertices = static_cast<Vec3*>(
            rtcSetNewGeometryBuffer(tile.grid, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                    sizeof(Vec3), tileSide * tileSide));
        for (int index = 0; index < tileSide * tileSide; ++index) {
            const IVec2 sample(index % tileSide, index / tileSide);
            tile.vertex(sample) = elevation.vertex(corner.x + sample.x, corner.y + sample.y);
        }
        rtcAttachGeometry(tile.scene, tile.grid);
        rtcSetGeometryInstancedScene(tile.instance, tile.scene);
        tile.commit();
        rtcAttachGeometry(top_.get(), tile.instance);
        rtcReleaseGeometry(tile.grid);
        rtcReleaseScene(tile.scene);
        rtcReleaseGeometry(tile.instance);
        tiles_.push_back(tile);
    }

    int across_;
    std::unique_ptr<RTCDeviceTy, void (*)(RTCDevice)> device_{rtcNewDevice("threads=1"),
                                                              rtcReleaseDevice};
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> top_{rtcNewScene(device_.get()),
                                                         rtcReleaseScene};
    std::vector<Tile> tiles_;
};

} // namespace

std::unique_ptr<EditPeer> embreeTiles(const Elevation& elevation) {
    return std::make_unique<EmbreeTiles>(elevation);
}

} // namespace talus::bench
