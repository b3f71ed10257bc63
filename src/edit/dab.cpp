#include "edit/painting.h"
#include "edit/sculpting.h"

namespace talus {

Result<> dab(Terrain& terrain, const Brush& brush, const Tool& tool, const DVec3& center) {
    std::shared_ptr<const TerrainState> state = Internals::of(terrain);
    const Result<Footprint> footprint = Footprint::create(*state, brush, center);
    TALUS_TRY(footprint);
    TALUS_TRY(editState(state, [&](TerrainState& changed) {
        return std::visit([&](const auto& one) { return talus::apply(one, *footprint, changed); },
                          tool);
    }));
    terrain = Internals::wrap<Terrain>(std::move(state));
    return {};
}

} // namespace talus
