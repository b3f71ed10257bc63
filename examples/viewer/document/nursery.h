#pragma once

#include "program/values.h"

#include <talus/foliage.h>

namespace talus::examples {

/// Foliage that needs no files. Each throws a Failure.
using MakePlant = FoliageLayer (*)(const Hooks& hooks);
std::span<const Choice<MakePlant>> builtInPlants();

/// With a density and the like that suit the size of the first mesh.
FoliageLayer foliageOf(const std::string& name, const std::vector<FoliageMesh>& meshes);

} // namespace talus::examples
