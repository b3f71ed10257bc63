#pragma once

#include <talus/io/tile_set.h>
#include <talus/terrain.h>

namespace talus::examples {

/// Paints a terrain that has no layers with the sets that were exported beside its heights. After a
/// base layer, each grey set weights a layer, and so does each channel of a colour set. A set that
/// is named as a colour map becomes that, and one named as normals or heights is left out.
///
/// If no set is of use, the terrain stays as it was.
void paintWithTiles(Terrain& terrain, std::span<const io::TileSet> sets,
                    const io::ReadOptions& options);

} // namespace talus::examples
