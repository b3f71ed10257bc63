#pragma once

#include "io/models/model_parts.h"

namespace talus::io {

/// A layer for each of `names`, from the MTL files that an OBJ file names. Images are loaded only
/// for those materials. One that no file defines is white.
Result<std::vector<MeshLayer>> loadMaterials(const ModelSource& obj,
                                             std::span<const std::string> libraries,
                                             std::span<const std::string> names);

} // namespace talus::io
