#include "benchmarks/peers.h"
#include "common/failure.h"

#include <OgreLogManager.h>
#include <OgreRoot.h>
#include <OgreTerrain.h>

#include <algorithm>

namespace talus::bench {
namespace {

/// Without one, Ogre logs to standard output.
class SilentLog {
public:
    SilentLog() {
        manager_.createLog("", /*defaultLog=*/true, /*debuggerOutput=*/false,
                           /*suppressFileOutput=*/true);
    }

private:
    Ogre::LogManager manager_;
};

/// Prepared but not loaded, which needs no render system.
class OgrePeer final : public HeightPeer {
public:
    explicit OgrePeer(const Elevation& elevation)
        : root_("", "", ""), terrain_(root_.createSceneManager()) {
        // Ogre's rows run along -Z.
        std::vector<float> heights;
        heights.reserve(elevation.samples.size());
        for (int row = elevation.side - 1; row >= 0; --row)
            for (int column = 0; column < elevation.side; ++column)
                heights.push_back(static_cast<float>(elevation.vertex(column, row).y));

        Ogre::Terrain::ImportData input;
        input.terrainSize = static_cast<Ogre::uint16>(elevation.side);
        input.worldSize = static_cast<Ogre::Real>(elevation.width());
        input.inputFloat = heights.data();
        // The fewest levels of detail: each is slow to prepare, and queries use none of them.
        input.minBatchSize = input.maxBatchSize = 65;
        if (!terrain_.prepare(input))
            throw examples::Failure("Ogre could not prepare the terrain");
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
