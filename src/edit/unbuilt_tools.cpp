// Stands in for the tools that are not written yet.

#include "edit/painting.h"

namespace talus {

[[gnu::weak]] Result<> apply(const tool::Raise&, const Footprint&, TerrainState&) {
    return invalid("this tool is not built yet");
}

[[gnu::weak]] Result<> apply(const tool::Paint&, const Footprint&, TerrainState&) {
    return invalid("this tool is not built yet");
}

[[gnu::weak]] Result<> apply(const tool::Erase&, const Footprint&, TerrainState&) {
    return invalid("this tool is not built yet");
}

[[gnu::weak]] Result<> apply(const tool::PaintColor&, const Footprint&, TerrainState&) {
    return invalid("this tool is not built yet");
}

[[gnu::weak]] Result<> apply(const tool::CutHoles&, const Footprint&, TerrainState&) {
    return invalid("this tool is not built yet");
}

[[gnu::weak]] Result<> apply(const tool::CloseHoles&, const Footprint&, TerrainState&) {
    return invalid("this tool is not built yet");
}

} // namespace talus
