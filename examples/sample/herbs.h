#pragma once

// Small plants of a few cut-out cards.

#include <talus/foliage.h>

namespace talus::examples {

enum class Herb { Grass, Tussock, Reeds, Buttercups, Lupins, Fern };

Result<std::vector<FoliageMesh>> makeHerb(Herb herb, const Hooks& hooks);

} // namespace talus::examples
