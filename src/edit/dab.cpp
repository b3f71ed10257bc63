#include "edit/painting.h"
#include "edit/sculpting.h"

namespace talus {

Result<> dab(Terrain& terrain, const Brush& brush, const Tool& tool, const DVec3& center) {
    std::shared_ptr<const TerrainState> state = Internals::of(terrain);
    const Result<Footprint> footprint = Footprint::create(*state, brush, center);
    if (!footprint)
        return footprint.error();
    TALUS_TRY(changeState(state, [&](TerrainState& changed) {
        return std::visit([&](const auto& one) { return talus::apply(one, *footprint, changed); },
                          tool);
    }));
    // An idle dab comes this far so that a bad tool is refused wherever it is used.
    if (!footprint->isIdle())
        terrain = Internals::wrap<Terrain>(std::move(state));
    return {};
}

} // namespace talus
