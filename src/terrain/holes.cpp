#include "terrain/terrain_state.h"

namespace talus {

Result<> Terrain::setHoles(const Mask& solid) {
    const LoadWatch watch;
    return changeState(data_, [&](TerrainState& state) {
        const IVec2 cells = state.map().cells();
        state.cutHoles = BitGrid(cells);
        if (!solid.empty()) {
            const Raster& raster = *Internals::of(solid);
            const auto texelOf = [&](IVec2 cell) { return holeTexel(cell, cells, raster.size()); };
            forEachIn({IVec2(0), state.cutHoles.tiles()}, [&](IVec2 tile) {
                const Rect part =
                    intersection({tile * tileCells, IVec2(tileCells)}, {IVec2(0), cells});
                const Rect texels = spanning(texelOf(part.corner), texelOf(lastOf(part)));
                if (raster.boundsOfRead(0, texels).low < 0.5f)
                    state.cutHoles.assign(
                        part, [&](IVec2 cell) { return raster.at(texelOf(cell)) < 0.5f; },
                        *state.hooks);
            });
        }
        state.uniteAllHoles();
        return solid.empty() ? Result<>() : watch.check(*Internals::of(solid));
    });
}

Result<> Terrain::cutHoles(const Rect& cells) {
    return editState(data_, [&](TerrainState& state) {
        state.cutHoles.assign(cells, [](IVec2) { return true; }, *state.hooks);
        state.uniteHoles(cells);
        return Result<>();
    });
}

Result<> Terrain::closeHoles(const Rect& cells) {
    return editState(data_, [&](TerrainState& state) {
        for (BitGrid* holes : {&state.cutHoles, &state.controlHoles})
            holes->assign(cells, [](IVec2) { return false; }, *state.hooks);
        state.uniteHoles(cells);
        return Result<>();
    });
}

bool Terrain::isHole(IVec2 cell) const {
    return data_->holes[cell];
}

} // namespace talus
