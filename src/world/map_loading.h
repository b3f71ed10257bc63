#pragma once

#include "world/allowance.h"
#include "world/packed_map.h"

namespace talus {

/// Reads all the tiles that the file has of a map, over a copy of `base`. That is of the same
/// shape, and there just if the record names one.
Result<AnyMap> loadMap(const PackedMap& packed, const AnyMap* base, Allowance& allowance,
                       const Hooks& hooks);

/// Reads only what a streamed map starts with.
Result<AnyMap> streamMap(const std::shared_ptr<const PackedMap>& packed, const AnyMap* base);

} // namespace talus
