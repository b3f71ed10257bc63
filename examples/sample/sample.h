#pragma once

// Ground that needs no files: what the programs show when they are given none, and the look that
// they give to a bare height map.

#include <talus/mesh_terrain.h>
#include <talus/terrain.h>

namespace talus::examples {

/// Generates 8 km of eroded mountains around a lake, with forests, meadows, scree, snow and a road.
/// The result is the same for any number of threads. Fewer `cells` along a side, down to 128 by
/// halves, give the same country sooner and coarser.
Result<Terrain> makeSample(const Hooks& hooks, int cells = 2048);

/// Cuts a hole into a hillside of the sample, and gives the cave that is set into it.
Result<MeshTerrain> digCave(Terrain& sample);

struct SampleViewpoint {
    DVec3 eye{0};
    DVec3 target{0};
};

/// A view up the sample's main valley from high over it, for a vertical field of about 50 degrees.
SampleViewpoint sampleViewpoint();

enum class SampleView { Hillside, Air, Shore, Meadow, Forest, Cave };

/// More such views, which keep their height above the ground. `sample` is as makeSample gave it.
SampleViewpoint sampleViewpoint(SampleView view, const Terrain& sample);

/// Gives a terrain with no layers the sample's materials, by slope and altitude: grass and rock
/// always, and woods, snow and sea where its relief calls for them. Set its scale first. Of a
/// large map it reads only a few thousand samples. A call that fails changes nothing.
Result<> addBuiltInLayers(Terrain& terrain, const Hooks& hooks);

} // namespace talus::examples
