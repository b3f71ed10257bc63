// Stands in for the tools that are not written yet.

#include "edit/painting.h"

namespace talus {

[[gnu::weak]] Result<> apply(const tool::Raise&, const Footprint&, TerrainState&) {
    return invalid("this tool is not built yet");
}

} // namespace talus
