#pragma once

// What both uses of Ogre share. It has one Root and one log for the whole process, so only one of
// them can exist at a time.

#include "common/failure.h"
#include "peers/elevation.h"

#include <OgreLogManager.h>
#include <OgreTerrain.h>

namespace talus::bench {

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

/// `input` has all but the heights and their extent.
inline void prepareTerrain(Ogre::Terrain& terrain, const test::Elevation& elevation,
                           Ogre::Terrain::ImportData input) {
    // Ogre's rows run along -Z.
    std::vector<float> heights;
    heights.reserve(elevation.samples.size());
    for (int row = elevation.side - 1; row >= 0; --row)
        for (int column = 0; column < elevation.side; ++column)
            heights.push_back(static_cast<float>(elevation.vertex(column, row).y));

    input.terrainSize = static_cast<Ogre::uint16>(elevation.side);
    input.worldSize = static_cast<Ogre::Real>(elevation.width());
    input.inputFloat = heights.data();
    if (!terrain.prepare(input))
        throw examples::Failure("Ogre could not prepare the terrain");
}

} // namespace talus::bench
