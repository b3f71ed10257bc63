#pragma once

// Ground that needs no files: what the programs show when they are given none, and the look that
// they give to a bare height map.

#include <talus/terrain.h>

namespace talus::examples {

/// Generates 8 km of eroded mountains around a river valley, with grass, sand, rock and snow. The
/// result is the same for any number of threads.
Result<Terrain> makeSample(const Hooks& hooks);

struct SampleViewpoint {
    DVec3 eye{0};
    DVec3 target{0};
};

/// A view up the sample's main valley, for a vertical field of about 50 degrees.
SampleViewpoint sampleViewpoint();

/// Appends layers of the sample's materials, with slope and altitude rules that suit the terrain's
/// size and relief. Give the terrain its scale first. A call that fails changes nothing.
Result<> addBuiltInLayers(Terrain& terrain, const Hooks& hooks);

} // namespace talus::examples
