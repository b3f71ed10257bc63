#include "benchmarks/ogre_input.h"
#include "benchmarks/peers.h"

#include <OgreRoot.h>

#include <algorithm>

namespace talus::bench {
namespace {

/// Prepared but not loaded, which needs no render system.
class OgrePeer final : public HeightPeer {
public:
    explicit OgrePeer(const Elevation& elevation)
        : root_("", "", ""), terrain_(root_.createSceneManager()) {
        Ogre::Terrain::ImportData input;
        // The fewest levels of detail: each is slow to prepare, and queries use none of them.
        input.minBatchSize = input.maxBatchSize = 65;
        prepareTerrain(terrain_, elevation, input);
    }

    Pass pass(std::span<const DVec3> points) const override {
        std::vector<Ogre::Vector3> positions;
        for (const DVec3& point : points)
            positions.emplace_back(point.x, point.y, point.z);
        return [this, positions = std::move(positions)](std::span<double> answers) {
            std::ranges::transform(positions, answers.begin(), [&](const Ogre::Vector3& position) {
                return terrain_.getHeightAtWorldPosition(position);
            });
        };
    }

private:
    SilentLog log_;
    Ogre::Root root_;
    Ogre::TerrainGlobalOptions options_;
    Ogre::Terrain terrain_;
};

} // namespace

std::unique_ptr<HeightPeer> ogreTerrain(const Elevation& elevation) {
    return std::make_unique<OgrePeer>(elevation);
}

} // namespace talus::bench
